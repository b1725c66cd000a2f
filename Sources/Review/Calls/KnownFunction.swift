import Codecs
import Ethereum

/// A function whose meaning is built in.
struct KnownFunction: Sendable {
    let function: ABIFunction
    /// The danger that a call may hide if its arguments cannot be read. Contracts take encodings that we refuse, so a
    /// crooked encoding must not turn a danger into a warning.
    let hides: Finding.Code?
    /// Whether the function means here what it means elsewhere.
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

/// A call of a known function.
final class DecodedCall {
    let function: ABIFunction
    /// The account that makes the call: the signer, or a contract that acts for it.
    let caller: Address?
    let target: Address
    let arguments: Arguments
    /// The coin that goes with the call, until an inspection has said where it ends up.
    var unexplainedValue: UInt256

    init(_ function: ABIFunction, caller: Address?, target: Address, value: UInt256, arguments: Datum) {
        self.function = function
        self.caller = caller
        self.target = target
        self.arguments = Arguments(arguments)
        unexplainedValue = value
    }
}

/// Values that were decoded by a built-in declaration, so a name or type that is not there is a slip in this source.
struct Arguments {
    let datum: Datum

    init(_ datum: Datum) { self.datum = datum }

    func address(_ name: String) -> Address { declared(datum[name].address) }
    func uint(_ name: String) -> UInt256 { declared(datum[name].uint) }
    func bool(_ name: String) -> Bool { declared(datum[name].bool) }
    func bytes(_ name: String) -> Bytes { declared(datum[name].bytes) }

    /// The structures in a list, or the one that stands alone.
    func records(_ name: String) -> [Arguments] { (datum[name].elements ?? [datum[name]]).map(Arguments.init) }

    private func declared<Value>(_ value: Value?) -> Value {
        guard let value else { preconditionFailure("a built-in argument is misspelt") }
        return value
    }
}
