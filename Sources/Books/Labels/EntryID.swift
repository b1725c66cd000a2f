import Codecs
import Ethereum

/// Names an entry by its content, and not by its place in the chain, which a reorganisation changes.
package struct EntryID: Hashable, Sendable, CustomStringConvertible, JSONConvertible {
    private static let length: Int = 8

    package let description: String

    init(of parts: Bytes...) {
        description = Bytes(Hash(keccak: parts.flatMap { [UInt8(clamping: $0.count)] + $0 }).bytes[..<Self.length]).hex
    }

    init?(_ text: String) {
        guard text.count == 2 * Self.length, text.allSatisfy(\.isHexDigit) else { return nil }
        description = text.lowercased()
    }

    package var json: JSON { .string(description) }
}

extension Movement {
    package var id: EntryID {
        let origin: Bytes = hash?.bytes ?? block.bigEndianBytes + UInt64(clamping: part).bigEndianBytes
        return EntryID(
            of: origin, address.bytes, counterparty.bytes, [sender == address ? 1 : 0], asset.contract?.bytes ?? [],
            item?.word ?? [], amount.minimalBytes, safeRow?.position.map { UInt64(clamping: $0).bigEndianBytes } ?? [])
    }
}

extension Checkpoint {
    /// The id of its remainder.
    var id: EntryID { EntryID(of: block.bigEndianBytes, holding.address.bytes, holding.asset.contract?.bytes ?? []) }
}
