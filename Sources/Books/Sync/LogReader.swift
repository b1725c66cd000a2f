import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// The outcome of asking for the logs of some blocks, of which it covers the first up to `last`.
package enum LogPage {
    case served([PlacedLog], last: BlockRef)
    /// No node will give these blocks' logs, however they are asked for.
    case withheld(last: UInt64, reason: String)
}

/// Reads the logs that name some addresses, from the first of the network's nodes that serves them.
package final class LogReader {
    private var sources: [LogSource]
    private let warn: (String) -> Void

    /// `contracts` are asked for by name where a node searches no others, and always if `searchesAll` is false.
    /// The `safes`' own logs come with every page, since a Safe can pay any of the addresses.
    package init(
        _ session: ChainSession, knownContracts contracts: [Address], safes: [Address], searchesAll: Bool = true,
        budget: LogBudget? = nil
    ) {
        sources = session.node.separately.map {
            LogSource($0, contracts: contracts, safes: safes, isByContract: !searchesAll, budget: budget)
        }
        warn = session.observer.warn
    }

    /// A reader of all logs, or where the node demands it of those that the books and the alarm cannot do without.
    convenience init(_ session: ChainSession, safes: [Address] = []) throws {
        let tokens: [Address] = try TokenTable(session.store).tokens(on: session.network.chainID).map(\.address)
        self.init(session, knownContracts: tokens + [Permit2.address, TokenEvent.coinLogger], safes: safes)
    }

    /// Whether a node has searched only the known contracts, so that the logs of all others are missing.
    var isByContract: Bool { sources.contains(where: \.isByContract) }

    /// The logs of as many of the first blocks as a node gives at once, in the chain's order and each once.
    package func firstPage(naming addresses: [Address], in blocks: ClosedRange<UInt64>) throws -> LogPage {
        var firstFailure: Failure?
        var withheld: (last: UInt64, reason: String)?
        for (index, source) in sources.enumerated() {
            do {
                switch try source.firstPage(naming: addresses, in: blocks) {
                case .served(let logs, let last):
                    if let firstFailure { warn("\(firstFailure.cause). A spare node gives the logs.") }
                    sources.swapAt(0, index)
                    return .served(logs, last: last)
                case .withheld(let last, let reason):
                    if last < withheld?.last ?? .max { withheld = (last, reason) }
                }
            } catch let failure as Failure where failure.isAboutServer {
                firstFailure = firstFailure ?? failure
            }
        }
        if let withheld { return .withheld(last: withheld.last, reason: withheld.reason) }
        throw firstFailure
            ?? Failure(.noNetwork, "this network has no node", next: "Give one with \(command: "network add")")
    }
}
