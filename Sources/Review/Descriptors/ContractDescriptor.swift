import Codecs
import Ethereum
import Failures

/// An ERC-7730 file, which gives the calls or messages of a contract a readable form.
package struct ContractDescriptor: Sendable, JSONConvertible, JSONReadable {
    /// The JSON has its includes merged in, so that it stands alone.
    package let json: JSON
    /// The hash of `json`.
    package let id: Hash
    /// This is the contract's owner, as the descriptor states it.
    package let name: String
    let binding: Binding
    /// The functions are keyed by selector.
    let functions: [Bytes: (function: ABIFunction, display: Display)]
    /// The messages are keyed by their EIP-712 encoded type.
    let messages: [String: Display]
    /// This is the symbol and decimals that the descriptor states, if the contract is a token.
    let token: Denomination?

    /// `including` reads a file by its path from the descriptor's own folder.
    package init(json: JSON, including read: (String) throws -> JSON) throws {
        try self.init(json: Includes.merged(json, read: read))
    }

    package init(json: JSON) throws {
        try Includes.checkFile(json)
        guard json["includes"] == nil else { throw Failure.badDescriptor("it includes a file that was not merged in") }
        self.json = json
        id = Hash(keccak: json.compact)
        binding = try json.required("context", Binding.init(json:))
        let metadata: JSON = try json.optional("metadata") ?? [:]
        name = try metadata.optional("owner") ?? metadata.optional("contractName") ?? "unnamed"
        token = try metadata.optional("token") {
            Denomination(symbol: try $0.required("ticker"), decimals: try $0.required("decimals"))
        }
        var functions: [Bytes: (function: ABIFunction, display: Display)] = [:]
        var messages: [String: Display] = [:]
        var parser = DisplayParser(root: json)
        for format in try json.required("display", { try $0.required("formats") { try $0.members() } }) {
            let display: Display = try withContext(format.key.quoted) { try parser.display(format.value) }
            let isRepeated: Bool
            if binding.isForMessages {
                let type: String = format.key.split(separator: ",").map { String($0).trimmed }.joined(separator: ",")
                isRepeated = messages.updateValue(display, forKey: type) != nil
            } else {
                let function = try ABIFunction(parsing: format.key)
                isRepeated = functions.updateValue((function, display), forKey: function.selector) != nil
            }
            guard !isRepeated else { throw Failure.badDescriptor("it describes \(format.key.quoted) twice") }
        }
        self.functions = functions
        self.messages = messages
    }

    /// A person should see these fields before trusting the descriptor.
    package var fields: [Review.Field] {
        let names: [String] =
            functions.values.map(\.function.name) + messages.keys.map { String($0.prefix { $0 != "(" }) }
        return [("Owner", name.quoted)] + binding.fields + [
            ("Describes", names.sorted().distinct.joined(separator: ", "))
        ]
    }
}

extension ContractDescriptor: Equatable {
    package static func == (left: ContractDescriptor, right: ContractDescriptor) -> Bool { left.id == right.id }
}

extension Failure {
    static func badDescriptor(_ problem: String) -> Failure {
        Failure(
            .malformed, "the descriptor cannot be used: \(problem)",
            next: "Get it again from its registry, or correct it")
    }
}
