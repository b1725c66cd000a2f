import Codecs
import Ethereum

/// Finds the rows whose `address` has the first and last four digits of one of some addresses.
enum LookalikeQuery {
    /// The schema indexes `contacts` and `addresses` by this very expression.
    static let condition: String = "substr(address, 3, 4) || substr(address, 39) IN (SELECT value FROM json_each(?))"

    static func value(for addresses: [Address]) -> JSON {
        addresses.distinct.map { Bytes($0.bytes.prefix(2) + $0.bytes.suffix(2)).hex }.json
    }
}
