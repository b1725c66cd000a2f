import Codecs
import Failures

extension ABIValue {
    /// Reads an elementary value of typed data. A loose spelling is taken only where wallets agree on its meaning.
    init(typed json: JSON, as type: ABIType) throws {
        guard let value = Self.reading(json, as: type) else {
            let text: String =
                if case .string(let text) = json { text } else { String(decoding: json.compact, as: UTF8.self) }
            throw Failure.ambiguousTypedData("\(text.quoted) is not a plain \(type.canonical)")
        }
        self = value
    }

    private static func reading(_ json: JSON, as type: ABIType) -> ABIValue? {
        switch (type, json) {
        case (.uint, .string(let text)), (.int, .string(let text)): ABIValue(integer: text, as: type)
        case (.uint, .number(let text)), (.int, .number(let text)): ABIValue(integer: whole(text), as: type)
        case (.address, .string(let text)):
            Hex.decode(prefixed: text).flatMap(Address.init(exactly:)).map(ABIValue.address)
        case (.bool, .bool(let value)): .bool(value)
        // The string "false" is refused, because some wallets take any text for true.
        case (.bool, .string("true")): .bool(true)
        case (.bool, .number(let text)): Int64(text).map { .bool($0 != 0) }
        case (.string, .string(let text)): .string(Bytes(text.utf8))
        case (.string, .number): bytes(in: json).map(ABIValue.string)
        case (.bytes, .string(let text)) where Hex.digits(afterPrefixOf: text) == nil: .bytes(Bytes(text.utf8))
        case (.bytes, _): bytes(in: json).map(ABIValue.bytes)
        case (.fixedBytes(let count), _):
            bytes(in: json).flatMap {
                $0.count <= count ? .bytes($0 + Bytes(repeating: 0, count: count - $0.count)) : nil
            }
        default: nil
        }
    }

    /// Some tools write 4 as `4.0`. A long number may have been rounded on the way, so it keeps its point.
    private static func whole(_ number: String) -> String {
        number.hasSuffix(".0") && number.utf8.count <= 17 ? String(number.dropLast(2)) : number
    }

    /// Reads hex, with a zero put before an odd number of digits, or the bytes of a number that JavaScript holds
    /// exactly.
    private static func bytes(in json: JSON) -> Bytes? {
        let digits: Substring? =
            switch json {
            case .string(let text): text.hasPrefix("0x") ? Hex.digits(afterPrefixOf: text) : nil
            case .number(let text): UInt64(decimal: text).flatMap { $0 < 1 << 53 ? String($0, radix: 16)[...] : nil }
            default: nil
            }
        return digits.flatMap { Hex.decode($0.utf8.count.isMultiple(of: 2) ? $0 : "0" + $0) }
    }
}

extension JSON {
    /// Typed data is limited in size, because all of it goes on the screen.
    func checkTypedDataSize() throws {
        guard compact.count <= 1 << 20 else { throw Failure.typedDataLimit("1 MiB") }
    }
}

extension Failure {
    static func ambiguousTypedData(_ cause: String) -> Failure {
        Failure(
            .malformed, "\(cause), and wallets differ on what they sign for it",
            next: "Ask the site for well-formed typed data")
    }

    static func typedDataLimit(_ name: String) -> Failure {
        Failure(.limit, "the typed data is over the limit of \(name)", next: "Ask the site for a smaller message")
    }
}
