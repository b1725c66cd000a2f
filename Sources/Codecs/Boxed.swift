/// Keeps a large value that is seldom there on the heap, so that a long batch holds and copies one word for its absence.
@propertyWrapper
public struct Boxed<Value: Hashable & Sendable>: Hashable, Sendable {
    private indirect enum Box: Hashable {
        case holding(Value)
    }

    private var box: Box?

    public init(wrappedValue: Value?) { box = wrappedValue.map(Box.holding) }

    public var wrappedValue: Value? {
        get { if case .holding(let value) = box { value } else { nil } }
        set { box = newValue.map(Box.holding) }
    }
}
