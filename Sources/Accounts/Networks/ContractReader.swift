import Codecs
import Ethereum
import Failures
import Node

/// Asks any contract something, with no transaction.
package struct ContractReader: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Calling an address with no code succeeds and does nothing, which is seldom what was meant.
    package func warnUnlessContract(_ address: Address) throws {
        if try node.ask(.code(of: address)).isEmpty {
            observer.warn("There is no contract at \(address) on \(network.name).")
        }
    }

    package func read(_ call: Call, from sender: Address?) throws -> Bytes {
        switch try node.ask(.call(call, from: sender)) {
        case .succeeded(let output):
            return output
        case .failed(let reason):
            throw Failure(
                .simulationFailed, "the call fails with \(reason)",
                next: "Check the contract, the function and its arguments")
        }
    }
}
