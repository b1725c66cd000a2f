import Codecs
import Failures

extension CBOR {
    func items(exactly count: Int) throws -> [CBOR] {
        let items: [CBOR] = try items()
        guard items.count == count else { throw Failure.malformed("\(count) items were expected") }
        return items
    }

    func name<Named: RawRepresentable<String>>() throws -> Named {
        guard let named = Named(rawValue: try text()) else {
            throw Failure(
                .newerVersion, "the journal uses the name \(try text().quoted)", next: "Install a newer coldpair")
        }
        return named
    }

    func unlessNull<Value>(_ read: (CBOR) throws -> Value) rethrows -> Value? {
        if case .null = self { nil } else { try read(self) }
    }

    init<Value>(_ value: Value?, _ write: (Value) -> CBOR) { self = value.map(write) ?? .null }
}
