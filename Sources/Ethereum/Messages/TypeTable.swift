import Codecs
import Failures

/// The structures that EIP-712 data declares.
struct TypeTable {
    struct Field: Equatable {
        let name: String
        /// The type is kept as it was written, which is what gets hashed: `uint` stays `uint`.
        let type: String
    }

    private static let maxTypes: Int = 256
    private static let maxFields: Int = 2048
    private static let maxNameLength: Int = 128

    private(set) var structures: [String: [Field]] = [:]

    init(json: JSON) throws {
        let members: [JSON.Member] = try json.members()
        guard members.count <= Self.maxTypes else { throw Failure.typedDataLimit("\(Self.maxTypes) types") }
        for member in members {
            guard Self.isTypeName(member.key[...]), ABIType(elementary: member.key[...]) == nil else {
                throw Failure.ambiguousTypedData("\(member.key.quoted) cannot be the name of a structure")
            }
            structures[member.key] = try withContext(member.key) { try member.value.elements(Self.field) }
        }
        let fields: [Field] = structures.values.flatMap { $0 }
        guard fields.count <= Self.maxFields else { throw Failure.typedDataLimit("\(Self.maxFields) fields") }
        for member in members { try withContext(member.key) { try check(structures[member.key, default: []]) } }
    }

    mutating func declare(_ name: String, as fields: [Field]) { structures[name] = fields }

    /// EIP-712's `encodeType`: the structure, then all that it refers to in order of name.
    func encoded(_ name: String) -> String {
        var found: Set<String> = [name]
        var pending: [String] = [name]
        while let next = pending.popLast() {
            for field in structures[next, default: []] {
                let base = String(field.type.prefix { $0 != "[" })
                if structures[base] != nil, found.insert(base).inserted { pending.append(base) }
            }
        }
        return ([name] + found.subtracting([name]).sorted()).map { name in
            "\(name)(\(structures[name, default: []].map { "\($0.type) \($0.name)" }.joined(separator: ",")))"
        }.joined()
    }

    /// `Person[3][]` is any number of `Person[3]`. Returns nil if the type is no array, or a misspelt one.
    static func array(_ type: Substring) -> (element: Substring, count: Int?)? {
        guard type.hasSuffix("]"), let opening = type.lastIndex(of: "[") else { return nil }
        let digits: Substring = type[opening...].dropFirst().dropLast()
        guard !digits.isEmpty else { return (type[..<opening], nil) }
        guard digits.first != "0", let count = UInt32(decimal: digits) else { return nil }
        return (type[..<opening], Int(count))
    }

    private func check(_ fields: [Field]) throws {
        guard Set(fields.map(\.name)).count == fields.count else {
            throw Failure.ambiguousTypedData("two fields have the same name")
        }
        for field in fields {
            var base: Substring = field.type[...]
            while let array = Self.array(base) { base = array.element }
            // A colon is refused, because some wallets cut the name of a referenced type there.
            guard Self.isTypeName(base), !base.contains(":"),
                structures[String(base)] != nil || ABIType(elementary: base) != nil
            else { throw Failure.malformed("the type \(field.type.quoted) is unknown") }
        }
    }

    private static func field(_ json: JSON) throws -> Field {
        let field = Field(name: try json.required("name"), type: try json.required("type"))
        guard max(field.name.utf8.count, field.type.utf8.count) <= maxNameLength else {
            throw Failure.typedDataLimit("\(maxNameLength) bytes a name")
        }
        // These characters in a field's name could give one structure the hash of another.
        guard !field.name.isEmpty, !field.name.utf8.contains(where: "(),".utf8.contains) else {
            throw Failure.ambiguousTypedData("\(field.name.quoted) cannot be the name of a field")
        }
        return field
    }

    private static func isTypeName(_ name: Substring) -> Bool {
        (1...maxNameLength).contains(name.utf8.count)
            && name.utf8.allSatisfy { $0.isLetterOrDigit || "_:".utf8.contains($0) }
    }
}
