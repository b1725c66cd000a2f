import Codecs
import Ethereum
import Failures

/// The UR registry's `crypto-hdkey`, of any coin. Unknown keys are skipped, as the registry asks.
package struct WireKey: Equatable, Sendable {
    static let tag: UInt64 = 303
    private static let coinInfoTag: UInt64 = 305

    package var key: Bytes
    package var chainCode: Bytes?
    package var coinType: UInt32?
    package var origin: WirePath?
    package var children: WirePath?
    package var parent: Fingerprint?
    package var name: String?
    package var note: String?
}

extension WireKey {
    package init(cbor: CBOR) throws {
        try Self.refusePrivate(cbor)
        key = try cbor.required(3) { try $0.bytes() }
        chainCode = try cbor.optional(4) { try $0.bytes() }
        coinType = try cbor.optional(5) { try $0.untagged(Self.coinInfoTag).optional(1) { try $0.unsigned() } ?? 0 }
        origin = try cbor.optional(6, WirePath.init(cbor:))
        children = try cbor.optional(7, WirePath.init(cbor:))
        parent = try cbor.optional(8, Fingerprint.init(cbor:))
        name = try cbor.optional(9) { try $0.text() }
        note = try cbor.optional(10) { try $0.text() }
    }

    /// Looks inside the script tags and the lists of cosigners that Bitcoin's keys come in.
    static func refusePrivate(within item: CBOR) throws {
        switch item {
        case .tagged(tag, let key): try refusePrivate(key)
        case .tagged(_, let inner): try refusePrivate(within: inner)
        case .array(let items): try items.forEach(refusePrivate(within:))
        case .map(let entries): try entries.values.forEach(refusePrivate(within:))
        default: break
        }
    }

    /// A master key is always a private one.
    private static func refusePrivate(_ key: CBOR) throws {
        for flag: UInt64 in [1, 2] where try key.optional(flag, { try $0.bool() }) == true {
            throw Failure.privateKeyOnline
        }
    }

    var cbor: CBOR {
        .map(omittingNil: [
            2: .bool(false),
            3: .bytes(key),
            4: chainCode.map(CBOR.bytes),
            5: coinType.map { .tagged(Self.coinInfoTag, .map([1: .unsigned(UInt64($0)), 2: .unsigned(0)])) },
            6: origin?.cbor,
            7: children?.cbor,
            8: parent?.cbor,
            9: name.map(CBOR.text),
            10: note.map(CBOR.text),
        ])
    }
}
