import Codecs
import Ethereum

/// A function whose meaning is built in.
struct KnownFunction: Sendable {
    let function: ABIFunction
    /// This is the danger that a call may hide if its arguments cannot be read. Contracts take encodings that we
    /// refuse, so an irregular encoding must not turn a danger into a warning.
    let hides: Finding.Code?
    /// Tells whether the built-in meaning holds for a call to this target.
    let applies: @Sendable (Inspection, _ target: Address) -> Bool
    let inspect: @Sendable (Inspection) -> (DecodedCall) -> Void

    init(
        _ function: ABIFunction, hides: Finding.Code? = nil,
        where applies: @escaping @Sendable (Inspection, Address) -> Bool = { _, _ in true },
        _ inspect: @escaping @Sendable (Inspection) -> (DecodedCall) -> Void
    ) {
        self.function = function
        self.hides = hides
        self.applies = applies
        self.inspect = inspect
    }

    static let bySelector: [Bytes: KnownFunction] = Dictionary(
        uniqueKeysWithValues: (tokens + nfts + multicalls + safe).map { ($0.function.selector, $0) })
}
