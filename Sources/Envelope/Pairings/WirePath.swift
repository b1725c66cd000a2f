import Codecs
import Ethereum
import Failures

/// The UR registry's `crypto-keypath`.
package struct WirePath: Equatable, Sendable {
    private static let tag: UInt64 = 304

    /// A nil step stands for the wildcard `*`.
    package let steps: [UInt32?]
    package let source: Fingerprint?
    package let depth: UInt8?

    init(steps: [UInt32?], source: Fingerprint? = nil, depth: UInt8? = nil) {
        self.steps = steps
        self.source = source
        self.depth = depth
    }

    init(cbor: CBOR) throws {
        let map: CBOR = try cbor.untagged(Self.tag)
        steps = try map.required(1) { try $0.items().chunks(of: 2).map(Self.step) }
        source = try map.optional(2, Fingerprint.init(cbor:))
        depth = try map.optional(3) { try $0.unsigned() }
    }

    var cbor: CBOR {
        let components: [CBOR] = steps.flatMap { step -> [CBOR] in
            guard let step else { return [.array([]), .bool(false)] }
            return [.unsigned(UInt64(step % DerivationPath.hardened)), .bool(step >= DerivationPath.hardened)]
        }
        return .tagged(
            Self.tag,
            .map(omittingNil: [1: .array(components), 2: source?.cbor, 3: depth.map { .unsigned(UInt64($0)) }]))
    }

    package func path() throws -> DerivationPath {
        guard !steps.contains(nil) else { throw Failure.malformed("a key's own path holds a *") }
        return try DerivationPath(checking: steps.compactMap { $0 })
    }

    private static func step(_ pair: [CBOR]) throws -> UInt32? {
        guard pair.count == 2 else { throw Failure.malformed("a step of the path is cut short") }
        let isHardened: Bool = try pair[1].bool()
        if pair[0] == .array([]), !isHardened { return nil }
        let index = UInt32(try pair[0].unsigned() as Int32)
        return isHardened ? index + DerivationPath.hardened : index
    }
}

extension Fingerprint {
    var cbor: CBOR { .unsigned(UInt64(value)) }

    init(cbor: CBOR) throws { self.init(try cbor.unsigned()) }
}
