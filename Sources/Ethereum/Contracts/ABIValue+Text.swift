import Codecs
import Failures

// Values as people type and read them: `42`, `0x…`, `true`, `[1, 2]`, `(0x…, "a text")`.
extension ABIValue {
    /// A string is taken as it is, and needs double quotes only inside a list. `address` may resolve names.
    public init(
        parsing text: String, as type: ABIType, address: (String) throws -> Address = Address.init(parsing:)
    ) throws {
        guard type != .string else {
            self = .string(Bytes(text.utf8))
            return
        }
        var parser = ValueParser(rest: Bytes(text.utf8)[...])
        self = try parser.value(of: type, address: address)
        guard parser.isAtEnd else { throw Failure.badValue(text, as: type) }
    }

    /// Reads decimal or hex, with a minus sign for a signed type. Gives nil if the text is no such number, or does not
    /// fit.
    init?(integer text: String, as type: ABIType) {
        let isNegative: Bool = text.utf8.first == UInt8(ascii: "-")
        guard let magnitude = UInt256(decimalOrHex: String(Substring(text.utf8.dropFirst(isNegative ? 1 : 0)))) else {
            return nil
        }
        if case .uint(let bits) = type, !isNegative, magnitude.fits(bits: bits) {
            self = .uint(magnitude)
        } else if case .int(let bits) = type, let number = Int256(magnitude: magnitude, isNegative: isNegative),
            number.fits(bits: bits)
        {
            self = .int(number)
        } else {
            return nil
        }
    }

    /// The text is safe to print, and is what `init(parsing:as:)` reads inside a list. A string that is not UTF-8 shows
    /// as hex.
    public var text: String {
        switch self {
        case .uint(let number): number.description
        case .int(let number): number.description
        case .address(let address): address.description
        case .bool(let value): value.description
        case .string(let bytes) where String(validating: bytes, as: UTF8.self) != nil:
            String(decoding: json.compact, as: UTF8.self)
        case .bytes(let bytes), .string(let bytes): bytes.prefixedHex
        case .list(let values): "[\(values.map(\.text).joined(separator: ", "))]"
        }
    }
}

extension ABIValue: JSONConvertible {
    /// Numbers are decimal strings, as all amounts are.
    public var json: JSON {
        switch self {
        case .uint, .int, .address, .bytes: .string(text)
        case .bool(let value): .bool(value)
        case .string(let bytes): .string(String(validating: bytes, as: UTF8.self) ?? bytes.prefixedHex)
        case .list(let values): values.json
        }
    }
}

extension ABIFunction {
    /// The calldata for arguments as they were typed.
    public func calldata(parsing arguments: [String], address: (String) throws -> Address = Address.init(parsing:))
        throws -> Bytes
    {
        guard arguments.count == parameters.count else {
            throw Failure(
                .usage, "\(signature) takes \(pluralized(parameters.count, "argument")), not \(arguments.count)",
                next: "Give one for each parameter, and put a list such as \"[1, 2]\" in quotes")
        }
        let values: [ABIValue] = try zip(arguments, parameters).enumerated().map { index, pair in
            try withContext("argument \(index + 1)") {
                try ABIValue(parsing: pair.0, as: pair.1.type, address: address)
            }
        }
        return calldata(values)
    }
}

private struct ValueParser {
    var rest: ArraySlice<UInt8>

    var isAtEnd: Bool { rest.allSatisfy(\.isSpace) }

    mutating func value(of type: ABIType, address: (String) throws -> Address) throws -> ABIValue {
        switch type {
        case .array(let element, let count): return try list(of: type, count: count, address: address) { _ in element }
        case .tuple(let members): return try list(of: type, count: members.count, address: address) { members[$0].type }
        case .address: return .address(try address(word()))
        default:
            let text: String = try word()
            guard let value = Self.atom(text, as: type) else { throw Failure.badValue(text, as: type) }
            return value
        }
    }

    private static func atom(_ text: String, as type: ABIType) -> ABIValue? {
        switch type {
        case .bool: Bool(text.lowercased()).map(ABIValue.bool)
        case .string: .string(Bytes(text.utf8))
        case .bytes: Hex.decode(prefixed: text).map(ABIValue.bytes)
        case .fixedBytes(let count): Hex.decode(prefixed: text).flatMap { $0.count == count ? .bytes($0) : nil }
        default: ABIValue(integer: text, as: type)
        }
    }

    private mutating func list(
        of type: ABIType, count: Int?, address: (String) throws -> Address, memberType: (Int) -> ABIType
    ) throws -> ABIValue {
        let start: ArraySlice<UInt8> = rest
        var failure: Failure { .badValue(String(decoding: start, as: UTF8.self), as: type) }
        guard let closing: Unicode.Scalar = take("[") ? "]" : take("(") ? ")" : nil else { throw failure }
        var values: [ABIValue] = []
        while !take(closing) {
            guard values.count != count, values.isEmpty || take(",") else { throw failure }
            values.append(try value(of: memberType(values.count), address: address))
        }
        guard values.count == count ?? values.count else { throw failure }
        return .list(values)
    }

    /// Reads a JSON string, or else the text up to the next comma or closing bracket.
    private mutating func word() throws -> String {
        rest = rest.drop(while: \.isSpace)
        guard rest.first == UInt8(ascii: "\"") else {
            let bare: ArraySlice<UInt8> = rest.prefix { !",)]".utf8.contains($0) }
            rest = rest.dropFirst(bare.count)
            return String(decoding: bare, as: UTF8.self).trimmed
        }
        var end: Int = rest.startIndex + 1
        while end < rest.endIndex, rest[end] != UInt8(ascii: "\"") { end += rest[end] == UInt8(ascii: "\\") ? 2 : 1 }
        let quoted: ArraySlice<UInt8> = rest.prefix(end + 1 - rest.startIndex)
        rest = rest.dropFirst(quoted.count)
        return try String(json: JSON(parsing: Bytes(quoted)))
    }

    private mutating func take(_ character: Unicode.Scalar) -> Bool {
        rest = rest.drop(while: \.isSpace)
        guard let first = rest.first, character ~= first else { return false }
        rest.removeFirst()
        return true
    }
}

extension Failure {
    fileprivate static func badValue(_ text: String, as type: ABIType) -> Failure {
        let form: String =
            switch type {
            case .uint, .int: "a whole number that fits, in the smallest unit, as digits or as 0x and hex digits"
            case .bool: "true or false"
            case .fixedBytes(let count): "0x and \(2 * count) hex digits"
            case .bytes: "0x and an even number of hex digits"
            case .address, .string: "one value"
            case .array(_, let count): "\(count.map(String.init) ?? "its") values in brackets, as in [1, 2]"
            case .tuple(let members): "\(pluralized(members.count, "value")) in brackets, as in (1, true)"
            }
        return Failure(.malformed, "\(text.quoted) is not of the type \(type.canonical)", next: "Write \(form)")
    }
}
