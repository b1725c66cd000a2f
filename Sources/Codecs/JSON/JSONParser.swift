import Failures

extension JSON {
    /// Reads RFC 8259 and nothing more. A duplicate key is an error, since two readers could each keep another one.
    public init(parsing bytes: Bytes) throws {
        var parser = JSONParser(bytes: bytes)
        self = try parser.document()
    }
}

struct JSONParser {
    private static let maxKeysComparedInPairs: Int = 16
    private static let usualKeyCount: Int = 8

    let bytes: Bytes
    var position: Int = 0
    private var valueCount: Int = 0
    /// The elements of the array under this key of the outermost object are only located, for `JSONOutline`.
    private let outlinedKey: String?
    private(set) var outlined: [Range<Int>] = []

    init(bytes: Bytes, outlining key: String? = nil) {
        self.bytes = bytes
        outlinedKey = key
    }

    mutating func document() throws -> JSON {
        let json: JSON = try value(depth: 0)
        skipSpace()
        guard position == bytes.count else { throw failure(slip ?? "text follows the end") }
        return json
    }

    mutating func value(depth: Int) throws -> JSON {
        valueCount += 1
        try Limit.values.check(valueCount)
        skipSpace()
        guard position < bytes.count else { throw failure(slip ?? "a value is missing") }
        switch bytes[position] {
        case "{": return .object(try members(depth: depth + 1))
        case "[": return .array(try elements(depth: depth + 1))
        case "\"": return .string(try string())
        case "t": return try literal("true", .bool(true))
        case "f": return try literal("false", .bool(false))
        case "n": return try literal("null", .null)
        default: return .number(try number())
        }
    }

    private mutating func members(depth: Int) throws -> [JSON.Member] {
        try Limit.nesting.check(depth)
        position += 1
        var members: [JSON.Member] = []
        if takeAfterSpace("}") { return members }
        members.reserveCapacity(Self.usualKeyCount)
        repeat {
            skipSpace()
            let key: String = try string()
            guard takeAfterSpace(":") else { throw failure(slip ?? "a colon is missing") }
            let isOutlined: Bool = depth == 1 && outlinedKey?.hasSameBytes(as: key) == true
            members.append(JSON.Member(key, try isOutlined ? outlineArray() : value(depth: depth)))
        } while takeAfterSpace(",")
        guard takeAfterSpace("}") else { throw failure(slip ?? "a comma or } is missing") }
        if let key = repeatedKey(in: members) { throw failure("the key \(key.quoted) is a duplicate") }
        return members
    }

    private func repeatedKey(in members: [JSON.Member]) -> String? {
        guard members.count > Self.maxKeysComparedInPairs else {
            let index: Int? = members.indices.first { index in
                (0..<index).contains { members[$0].key.hasSameBytes(as: members[index].key) }
            }
            return index.map { members[$0].key }
        }
        let keys: [String] = members.map(\.key).sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }
        return zip(keys, keys.dropFirst()).first { $0.hasSameBytes(as: $1) }?.0
    }

    private mutating func elements(depth: Int) throws -> [JSON] {
        try Limit.nesting.check(depth)
        position += 1
        var elements: [JSON] = []
        if takeAfterSpace("]") { return elements }
        repeat {
            elements.append(try value(depth: depth))
        } while takeAfterSpace(",")
        guard takeAfterSpace("]") else { throw failure(slip ?? "a comma or ] is missing") }
        return elements
    }

    private mutating func outlineArray() throws -> JSON {
        guard takeAfterSpace("[") else { throw failure("an array was expected") }
        repeat {
            skipSpace()
            let (end, mostValues) = JSONOutline.skimObject(at: position, in: bytes)
            outlined.append(position..<end)
            position = end
            valueCount += 1 + mostValues
            try Limit.values.check(valueCount)
        } while takeAfterSpace(",")
        guard takeAfterSpace("]") else { throw failure("a comma or ] is missing") }
        return .array([])
    }

    private mutating func string() throws -> String {
        guard take("\"") else { throw failure(slip ?? "a key in straight double quotes is missing") }
        var text: String = try plainRun()
        while !take("\"") {
            guard take("\\") else { throw failure("a string is not closed") }
            text.unicodeScalars.append(try escape())
            text += try plainRun()
        }
        return text
    }

    /// Reads the text up to the next quote, escape or control character.
    private mutating func plainRun() throws -> String {
        let start: Int = position
        skip { $0 >= 0x20 && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") }
        return try bytes.withUnsafeBufferPointer { bytes in
            let run = UnsafeBufferPointer(rebasing: bytes[start..<position])
            guard let text = String(validatingBytes: run) else { throw failure("a string is not UTF-8") }
            return text
        }
    }

    private mutating func escape() throws -> Unicode.Scalar {
        let short: [(Unicode.Scalar, Unicode.Scalar)] = [
            ("\"", "\""), ("\\", "\\"), ("/", "/"), ("b", "\u{8}"), ("f", "\u{c}"), ("n", "\n"), ("r", "\r"),
            ("t", "\t"),
        ]
        for (letter, meaning) in short where take(letter) { return meaning }
        var code: UInt32 = try codeUnit()
        if (0xd800..<0xdc00).contains(code), take("\\") {
            let low: UInt32 = try codeUnit()
            if (0xdc00..<0xe000).contains(low) { code = 0x10000 + (code - 0xd800) << 10 + (low - 0xdc00) }
        }
        guard let scalar = Unicode.Scalar(code) else { throw failure("half of a surrogate pair stands alone") }
        return scalar
    }

    private mutating func codeUnit() throws -> UInt32 {
        guard take("u") else { throw failure("an escape is not valid") }
        let digits: Bytes = bytes[position...].prefix(4).compactMap(Hex.value(of:))
        guard digits.count == 4 else { throw failure("an escape is not valid") }
        position += 4
        return digits.reduce(0) { $0 << 4 | UInt32($1) }
    }

    private mutating func number() throws -> String {
        let start: Int = position
        _ = take("-")
        if !take("0") { try digits() }
        if take(".") { try digits() }
        if take("e") || take("E") {
            _ = take("+") || take("-")
            try digits()
        }
        return String(decoding: bytes[start..<position], as: UTF8.self)
    }

    private mutating func digits() throws {
        let start: Int = position
        skip(while: \.isDigit)
        guard position > start else { throw failure(slip ?? "a value is missing or misspelt") }
    }

    private mutating func literal(_ word: String, _ meaning: JSON) throws -> JSON {
        guard bytes[position...].starts(with: word.utf8) else { throw failure("a value is misspelt") }
        position += word.utf8.count
        return meaning
    }

    private mutating func take(_ character: Unicode.Scalar) -> Bool {
        guard position < bytes.count, character ~= bytes[position] else { return false }
        position += 1
        return true
    }

    private mutating func takeAfterSpace(_ character: Unicode.Scalar) -> Bool {
        skipSpace()
        return take(character)
    }

    private mutating func skipSpace() {
        skip { $0 == 0x20 || $0 == 0x0a || $0 == 0x0d || $0 == 0x09 }
    }

    private mutating func skip(while matches: (UInt8) -> Bool) {
        var end: Int = position
        while end < bytes.count, matches(bytes[end]) { end += 1 }
        position = end
    }

    private var slip: String? { JSON.slip(at: position, in: bytes) }

    private func failure(_ problem: String) -> Failure {
        let line: Int = 1 + bytes[..<position].count { $0 == 0x0a }
        return .malformed("bad JSON on line \(line): \(problem)")
    }
}
