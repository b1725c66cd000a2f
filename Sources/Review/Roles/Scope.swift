import Codecs
import Ethereum

/// The values do not have the form that their roles need.
struct Unreadable: Error {
    var reason: String = "a value is missing or out of form"
}

/// A scope holds the values that a row's terms name.
struct Scope {
    let data: DecodedValue
    /// The envelope holds the `from`, `to` and `value` of the call or message.
    let envelope: DecodedValue

    /// The new names hide older ones.
    func adding(_ members: [DecodedValue.Member]) -> Scope {
        Scope(data: .record(members + data.members), envelope: envelope)
    }

    func value(_ term: Term) throws -> DecodedValue {
        switch term {
        case .path(let text):
            let path = try DataPath(parsing: text)
            return try required(path.values(in: path.root == .envelope ? envelope : data)?.first)
        case .constant(let value): return .atom(value)
        case .larger(let one, let other): return .atom(.uint(try max(number(one), number(other))))
        case .smaller(let one, let other): return .atom(.uint(try min(number(one), number(other))))
        case .nonzero(let first, let second): return try value(number(first) == 0 ? second : first)
        }
    }

    func number(_ term: Term) throws -> UInt256 { try required(value(term).asNumber) }
    func address(_ term: Term) throws -> Address { try required(value(term).asAddress) }
    func bytes(_ term: Term) throws -> Bytes { try required(value(term).bytes) }
    func elements(_ term: Term) throws -> [DecodedValue] { try required(value(term).elements) }

    /// Returns the address at each place to which the path leads.
    func addresses(at path: String) throws -> [Address] {
        try required(DataPath(parsing: path).values(in: data)).map { try required($0.address) }
    }

    /// Returns the tokens in a list or a route, or else the one that the term names.
    func tokens(_ term: Term) throws -> [Address] {
        let found: DecodedValue = try value(term)
        guard let route = found.bytes else { return (found.elements ?? [found]).compactMap(\.address) }
        return stride(from: 0, through: route.count - 20, by: 23).compactMap {
            DecodedValue.atom(.bytes(Bytes(route[$0..<$0 + 20]))).asAddress
        }
    }

    /// Returns a scope for each place in the lists. A list of lists counts as one long list.
    func scopes(over paths: [String]) throws -> [Scope] {
        let lists: [[DecodedValue]] = try paths.map { try elements(.path($0)).flatMap(\.leaves) }
        guard let count = lists.first?.count, lists.allSatisfy({ $0.count == count }) else {
            throw Unreadable(reason: "its lists differ in length")
        }
        let names: [String] = paths.map { String($0.split(separator: ".").last ?? "") }
        return (0..<count).map { index in adding(zip(names, lists).map { .init(name: $0, value: $1[index]) }) }
    }

    func holds(_ condition: Condition) throws -> Bool {
        switch condition {
        case .equals(let one, let other): try number(one) == number(other)
        case .within(let term, let range): range.contains(try number(term))
        case .hasBits(let term, let bits): try required(number(term).asUInt64) & bits != 0
        case .isEmpty(let term): try value(term).elements?.isEmpty ?? bytes(term).isEmpty
        case .isRoute(let term): try bytes(term).count > 20 && bytes(term).count % 23 == 20
        }
    }

    func required<Value>(_ value: Value?) throws -> Value {
        guard let value else { throw Unreadable() }
        return value
    }
}

extension DecodedValue {
    fileprivate var leaves: [DecodedValue] { elements?.flatMap(\.leaves) ?? [self] }
}
