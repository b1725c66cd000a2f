import Codecs

/// A decoded value with its names: a call's arguments, or a typed message.
public indirect enum DecodedValue: Equatable, Sendable {
    case atom(ABIValue)
    case list([DecodedValue])
    case record([Member])
    /// A structure that typed data leaves out.
    case absent

    public struct Member: Equatable, Sendable {
        public let name: String
        public let value: DecodedValue

        public init(name: String, value: DecodedValue) {
            self.name = name
            self.value = value
        }
    }

    /// The values must be of the parameters' types. A parameter without a name goes by its number, from 1.
    public init(_ values: [ABIValue], as parameters: [ABIType.Parameter]) {
        let members: [Member] = zip(values, parameters).enumerated().map { index, pair in
            Member(
                name: pair.1.name.isEmpty ? "\(index + 1)" : pair.1.name, value: DecodedValue(pair.0, as: pair.1.type))
        }
        self = .record(members)
    }

    private init(_ value: ABIValue, as type: ABIType) {
        switch (value, type) {
        case (.list(let values), .tuple(let members)): self.init(values, as: members)
        case (.list(let values), .array(let element, _)): self = .list(values.map { DecodedValue($0, as: element) })
        default: self = .atom(value)
        }
    }

    public subscript(name: String) -> DecodedValue { members.first { $0.name == name }?.value ?? .absent }

    public var members: [Member] { if case .record(let members) = self { members } else { [] } }
    public var elements: [DecodedValue]? { if case .list(let elements) = self { elements } else { nil } }
    public var atom: ABIValue? { if case .atom(let value) = self { value } else { nil } }

    public var uint: UInt256? { atom?.uint }
    public var address: Address? { atom?.address }
    public var bool: Bool? { atom?.bool }
    public var bytes: Bytes? { atom?.bytes }
}
