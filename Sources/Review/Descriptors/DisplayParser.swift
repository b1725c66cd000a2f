import Codecs
import Ethereum
import Failures

/// Reads the `display` section of a descriptor.
struct DisplayParser {
    private static let maxFields: Int = 4096

    private let root: JSON
    private var fieldCount: Int = 0

    init(root: JSON) { self.root = root }

    mutating func display(_ json: JSON) throws -> Display {
        let intent: String? = try json.optional("intent") { intent in
            guard case .object(let members) = intent else { return try String(json: intent) }
            return try members.map { "\($0.key): \(try String(json: $0.value))" }.joined(separator: ", ")
        }
        return Display(
            intent: intent, interpolatedIntent: try json.optional("interpolatedIntent"), entries: try entries(of: json))
    }

    private mutating func entries(of json: JSON) throws -> [Display.Entry] {
        try json.optional("fields") { try $0.elements { try entry($0) } } ?? []
    }

    private mutating func entry(_ written: JSON) throws -> Display.Entry {
        fieldCount += 1
        guard fieldCount <= Self.maxFields else {
            throw Failure.badDescriptor("it has over \(Self.maxFields) fields")
        }
        let path: String? = try written.optional("path") { try String(json: resolved($0)) }
        // A group is recognised before any definition is merged in, so that a definition cannot contain itself.
        guard written["fields"] == nil else {
            return .group(try path.map(DataPath.init(parsing:)), try entries(of: written))
        }
        let json: JSON = try written.optional("$ref") { Includes.merge(written, over: try resolved($0)) } ?? written
        let field = Display.Field(
            label: try json.optional("label") ?? path ?? "", path: path,
            source: try path.map { .path(try DataPath(parsing: $0)) }
                ?? json.required("value") { .literal(try resolved($0)) },
            format: try json.optional("format") ?? .raw, parameters: try json.optional("params", parameters) ?? [:],
            visibility: try json.optional("visible", Self.visibility) ?? .always)
        return .field(field)
    }

    private func parameters(_ json: JSON) throws -> [String: Display.Source] {
        let members: [JSON.Member] = try json.members()
        guard members.count <= 16 else { throw Failure.badDescriptor("a field has over 16 parameters") }
        var parameters: [String: Display.Source] = [:]
        for member in members {
            let value: JSON = try resolved(member.value)
            if member.key.hasSuffix("Path") {
                // A constant may stand where a path is expected.
                parameters[String(member.key.dropLast(4))] =
                    value == member.value ? .path(try DataPath(parsing: String(json: value))) : .literal(value)
            } else if member.key != "$ref", let map = value["map"] {
                parameters[member.key] = .map(
                    values: try resolved(map).required("values"), key: try DataPath(parsing: value.required("keyPath")))
            } else {
                parameters[member.key] = .literal(value)
            }
        }
        return parameters
    }

    private static func visibility(_ json: JSON) throws -> Display.Visibility {
        switch json {
        case .string("always"), .string("optional"): .always
        case .string("never"): .never
        default: try json.optional("mustMatch").map { .mustMatch($0) } ?? .ifNotIn(json.required("ifNotIn"))
        }
    }

    /// `$.metadata.constants.max` stands for what the descriptor has there.
    private func resolved(_ json: JSON) throws -> JSON {
        if case .array(let elements) = json { return .array(try elements.map(resolved)) }
        guard case .string(let path) = json, path.hasPrefix("$.") else { return json }
        return try path.dropFirst(2).split(separator: ".").reduce(root) { place, key in
            guard let inner = place[String(key)] else { throw Failure.badDescriptor("it has no \(path.quoted)") }
            return inner
        }
    }
}
