import AddressBook
import Codecs
import Ethereum

/// The reference of a row that has none. It comes from the content alone, so that sorting the file changes nothing.
enum DerivedReference {
    private static let digits: Int = 12

    /// A priced row has its price in place of its amount, so that its reference is the same at any rate.
    static func content(of transfer: Transfer, price: Money?) -> Bytes {
        let amount: Bytes = price.map { Bytes("\($0.number) \($0.currency)".utf8) } ?? transfer.amount.word
        return transfer.recipient.bytes + (transfer.asset.contract ?? .zero).bytes + amount
    }

    /// Rows that are equal are told apart by their `occurrence`.
    static func make(from content: Bytes, occurrence: UInt64, in batch: String) -> String {
        "\(batch)-\(Hash(keccak: content + occurrence.bigEndianBytes).bytes.hex.prefix(digits))"
    }

    static func matches(_ reference: String, in batch: String) -> Bool {
        NameRule.same(String(reference.dropLast(digits)), batch + "-")
            && reference.suffix(digits).allSatisfy(\.isHexDigit)
    }
}
