import Codecs
import Failures

// JSON-RPC's form of a number: 0x and hex digits.
extension UInt256 {
    public init(quantity text: String) throws {
        if let small = Hex.number(prefixed: text) {
            self.init(small)
            return
        }
        guard let digits = Hex.digits(afterPrefixOf: text), !digits.isEmpty,
            digits.utf8.allSatisfy({ Hex.value(of: $0) != nil })
        else {
            throw Failure.malformed("\(text.quoted) is not a number written as 0x and hex digits")
        }
        guard let number = UInt256(digits: digits, radix: 16) else {
            throw Failure.malformed("\(text.quoted) does not fit in 256 bits")
        }
        self = number
    }

    public var quantity: String {
        let digits: Substring = minimalBytes.hex.drop { $0 == "0" }
        return "0x" + (digits.isEmpty ? "0" : digits)
    }

    public func narrowed() throws -> UInt64 {
        guard let small = asUInt64 else { throw Failure.malformed("\(self) does not fit in 64 bits") }
        return small
    }
}

extension UInt64 {
    /// No nonce, block number or amount of gas comes near this bound, and adding to it cannot overflow.
    public static let largestCount: UInt64 = (1 << 53) - 1

    public var quantity: String { "0x" + String(self, radix: 16) }
}

extension JSON {
    public func quantity() throws -> UInt256 { try UInt256(quantity: String(json: self)) }

    /// Reads a hex quantity or a whole JSON number, as other tools write a transaction's fields.
    public func looseQuantity() throws -> UInt256 {
        guard case .number(let text) = self else { return try quantity() }
        return try UInt256(parsing: text)
    }

    public func smallQuantity() throws -> UInt64 { try quantity().narrowed() }
}
