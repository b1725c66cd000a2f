import AddressBook
import Codecs
import Ethereum

/// The reference of a row that has none. It comes from the content alone, so that sorting the file changes nothing.
enum DerivedReference {
    private static let digits: Int = 12

    /// Rows that are equal are told apart by their `occurrence`.
    static func make(for transfer: Transfer, occurrence: UInt64, in batch: String) -> String {
        let content: Bytes =
            transfer.recipient.bytes + (transfer.asset.contract ?? .zero).bytes + transfer.amount.word
            + occurrence.bigEndianBytes
        return "\(batch)-\(Hash(keccak: content).bytes.hex.prefix(digits))"
    }

    static func matches(_ reference: String, in batch: String) -> Bool {
        NameRule.same(String(reference.dropLast(digits)), batch + "-")
            && reference.suffix(digits).allSatisfy(\.isHexDigit)
    }
}
