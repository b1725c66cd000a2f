import Codecs
import Ethereum

/// A call of a known function.
final class DecodedCall {
    let function: ABIFunction
    /// The account that makes the call: the signer, or a contract that acts for it.
    let caller: Address?
    let target: Address
    let arguments: Arguments
    /// This is the coin sent with the call that no inspection has accounted for yet.
    var unexplainedValue: UInt256

    init(_ function: ABIFunction, caller: Address?, target: Address, value: UInt256, arguments: DecodedValue) {
        self.function = function
        self.caller = caller
        self.target = target
        self.arguments = Arguments(arguments)
        unexplainedValue = value
    }
}

/// Arguments are decoded by a built-in declaration, so a missing name or a wrong type is a bug in this source.
struct Arguments {
    let datum: DecodedValue

    init(_ datum: DecodedValue) { self.datum = datum }

    func address(_ name: String) -> Address { declared(datum[name].address) }
    func uint(_ name: String) -> UInt256 { declared(datum[name].uint) }
    func bool(_ name: String) -> Bool { declared(datum[name].bool) }
    func bytes(_ name: String) -> Bytes { declared(datum[name].bytes) }

    /// Returns the structures in the named list, or the single structure of that name.
    func records(_ name: String) -> [Arguments] { (datum[name].elements ?? [datum[name]]).map(Arguments.init) }

    private func declared<Value>(_ value: Value?) -> Value {
        guard let value else { preconditionFailure("a built-in argument is misspelt") }
        return value
    }
}
