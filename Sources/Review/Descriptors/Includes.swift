import Codecs
import Failures

/// ERC-7730's `includes`: a file that another completes or overrides.
enum Includes {
    private static let maxChainLength: Int = 8
    private static let maxBytes: Int = 1 << 20

    static func merged(_ json: JSON, read: (String) throws -> JSON) throws -> JSON {
        var result: JSON = [:]
        var file: JSON = json
        var folder: Substring = ""
        for _ in 0...maxChainLength {
            try checkFile(file)
            result = merge(result, over: .object(try file.members().filter { $0.key != "includes" }))
            guard let reference: String = try file.optional("includes") else { return result }
            guard !reference.contains(":"), !reference.hasPrefix("/") else {
                throw Failure(
                    .unsupported, "the descriptor includes \(reference.quoted), which is not a path beside it",
                    next: "Put that file beside it, and name it by a relative path")
            }
            let path: String = folder + reference
            folder = path.lastIndex(of: "/").map { path[...$0] } ?? ""
            file = try withContext("includes") { try read(path) }
        }
        throw Failure.badDescriptor("its includes go round, or more than \(maxChainLength) deep")
    }

    static func checkFile(_ json: JSON) throws {
        guard json.compact.count <= maxBytes else {
            throw Failure(.limit, "the descriptor is over the limit of 1 MiB", next: "Split it by contract")
        }
        guard let schema: String = try json.optional("$schema") else { return }
        let name: Substring = schema.split(separator: "/").last ?? ""
        guard !name.hasPrefix("erc7730-v") || name.dropFirst("erc7730-v".count).prefix(while: \.isNumber) == "2" else {
            throw Failure(
                .unsupported, "the descriptor follows \(String(name).quoted), and coldpair reads version 2",
                next: "Get the descriptor in version 2")
        }
    }

    /// The including file wins, except that objects merge, and so do `fields` with the same path.
    static func merge(_ own: JSON, over included: JSON, key: String = "") -> JSON {
        switch (own, included) {
        case (.object(let own), .object(let included)):
            return .object(
                merge(own, over: included, by: \.key) {
                    JSON.Member($0.key, merge($0.value, over: $1.value, key: $0.key))
                })
        case (.array(let own), .array(let included)) where key == "fields":
            return .array(merge(own, over: included, by: { $0["path"]?.compact }) { merge($0, over: $1) })
        default:
            return own
        }
    }

    private static func merge<Item, Key: Hashable>(
        _ own: [Item], over included: [Item], by key: (Item) -> Key?, combine: (Item, Item) -> Item
    ) -> [Item] {
        var result: [Item] = included
        var places: [Key: Int] = [:]
        for (place, item) in included.enumerated() { if let key = key(item) { places[key] = place } }
        for item in own {
            if let place = key(item).flatMap({ places.removeValue(forKey: $0) }) {
                result[place] = combine(item, result[place])
            } else {
                result.append(item)
            }
        }
        return result
    }
}
