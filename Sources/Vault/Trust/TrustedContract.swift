import Codecs
import Ethereum
import Review

/// A contract that the person has vouched for, with the functions that a review may take as read.
package struct TrustedContract: Equatable {
    package struct Function: Equatable {
        /// The declaration is kept as it was typed, since it names the arguments.
        package let declaration: String
        let parsed: ABIFunction

        package init(parsing declaration: String) throws {
            self.declaration = declaration.trimmed
            parsed = try ABIFunction(parsing: declaration)
        }
    }

    package let name: String
    package let chainID: ChainID
    package let address: Address
    package internal(set) var functions: [Function]

    package init(name: String, chainID: ChainID, address: Address, functions: [Function]) {
        self.name = name
        self.chainID = chainID
        self.address = address
        self.functions = functions
    }

    package var summary: String { "\(name) at \(address) on \(Chain(id: chainID).label)" }

    var known: KnownContract {
        KnownContract(name: name, chainID: chainID, address: address, functions: functions.map(\.parsed))
    }
}

extension TrustedContract: JSONConvertible, JSONReadable {
    package var json: JSON {
        ["name": name, "chainId": chainID, "address": address, "functions": functions.map(\.declaration)]
    }

    package init(json: JSON) throws {
        self.init(
            name: try json.required("name"), chainID: try json.required("chainId"),
            address: try json.required("address"),
            functions: try json.required("functions", [String].init(json:)).map(Function.init(parsing:)))
    }
}
