import Codecs
import Ethereum
import Failures

/// A data path says where a descriptor finds a value: `#.order.amount`, `details.[].token`, `path.[-20:]`, `@.to`.
struct DataPath: Equatable, Sendable {
    enum Root: Sendable {
        case data
        case envelope
        /// The path starts at the group that contains the field.
        case scope
    }

    private enum Step: Equatable {
        case member(String)
        case each
        case element(Int)
        case slice(Int?, Int?)
    }

    let root: Root
    private let steps: [Step]

    init(parsing text: String) throws {
        root = if text.hasPrefix("#.") { .data } else if text.hasPrefix("@.") { .envelope } else { .scope }
        let parts: [Substring] = text.dropFirst(root == .scope ? 0 : 2).split(separator: ".")
        try Limit.nesting.check(parts.count)
        steps = try parts.map { part in
            guard let step = Self.step(part) else { throw Failure.badDescriptor("the path \(text.quoted) is misspelt") }
            return step
        }
    }

    /// This is the name of the last member on the path.
    var name: String? {
        steps.reversed().lazy.compactMap { if case .member(let name) = $0 { name } else { nil } }.first
    }

    private static func step(_ text: Substring) -> Step? {
        guard text.hasPrefix("["), text.hasSuffix("]") else { return text.contains("[") ? nil : .member(String(text)) }
        let (start, end) = text.dropFirst().dropLast().cut(at: ":")
        guard let end else { return start.isEmpty ? .each : Int32(start).map { .element(Int($0)) } }
        guard [start, end].allSatisfy({ $0.isEmpty || Int32($0) != nil }) else { return nil }
        return .slice(Int(start), Int(end))
    }

    /// Returns one value, or one for each element of the lists on the way. Returns nil if the data has no such place.
    func values(in start: DecodedValue) -> [DecodedValue]? {
        var values: [DecodedValue] = [start]
        for step in steps {
            let found: [[DecodedValue]] = values.compactMap { Self.take(step, from: $0) }
            guard found.count == values.count else { return nil }
            values = found.flatMap { $0 }
        }
        return values
    }

    private static func take(_ step: Step, from value: DecodedValue) -> [DecodedValue]? {
        switch step {
        case .member(let name): return value.members.first { $0.name == name }.map { [$0.value] }
        case .each: return value.elements
        case .element(let index):
            guard let elements = value.elements, (-elements.count..<elements.count).contains(index) else { return nil }
            return [elements[index < 0 ? elements.count + index : index]]
        case .slice(let start, let end):
            if let elements = value.elements { return slice(elements, start, end) }
            let bytes: Bytes? = value.bytes ?? value.address?.bytes ?? value.uint?.word
            return bytes.flatMap { slice($0, start, end) }.map { part in
                if case .string = value.atom { [.atom(.string(part))] } else { [.atom(.bytes(part))] }
            }
        }
    }

    private static func slice<Item>(_ items: [Item], _ start: Int?, _ end: Int?) -> [Item]? {
        let bounds: [Int] = [start ?? 0, end ?? items.count].map { $0 < 0 ? items.count + $0 : $0 }
        guard 0 <= bounds[0], bounds[0] <= bounds[1], bounds[1] <= items.count else { return nil }
        return Array(items[bounds[0]..<bounds[1]])
    }
}
