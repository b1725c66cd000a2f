import Codecs
import Ethereum

/// A log with its place in the chain.
package struct PlacedLog: JSONReadable, Sendable {
    package let log: Log
    package let block: UInt64
    package let blockHash: Hash
    package let transaction: Hash
    package let transactionIndex: UInt64
    package let index: UInt64

    package init(json: JSON) throws {
        log = try Log(json: json)
        block = try json.required("blockNumber") { try $0.count() }
        blockHash = try json.required("blockHash")
        transaction = try json.required("transactionHash")
        transactionIndex = try json.required("transactionIndex") { try $0.count() }
        index = try json.required("logIndex") { try $0.count() }
    }
}

/// A filter for the logs of some events that have one of some addresses as a topic.
package struct LogFilter: Sendable {
    fileprivate let topics: [JSON]
    /// The contracts to search, or nil for all of them.
    fileprivate var contracts: [Address]?

    /// Splits the addresses over as many filters as it takes, since nodes take at most 1,000 topics in one position.
    package static func all(_ events: [ABIFunction], naming addresses: [Address], at position: Int) -> [LogFilter] {
        addresses.chunks(of: 1000).map { chunk in
            let wildcards = [JSON](repeating: .null, count: position - 1)
            return LogFilter(topics: [events.map(\.topic).json] + wildcards + [chunk.map(\.word.prefixedHex).json])
        }
    }

    /// Finds all of these events that one contract has logged.
    package static func all(_ events: [ABIFunction], of contract: Address) -> LogFilter {
        LogFilter(topics: [events.map(\.topic).json], contracts: [contract])
    }

    /// The same search among the logs of some contracts only. Nodes take at most 1,000 in one filter.
    package func limited(to contracts: [Address]) -> [LogFilter] {
        contracts.chunks(of: 1000).map { LogFilter(topics: topics, contracts: Array($0)) }
    }
}

// These say what an error of `eth_getLogs` means. Any other error is taken to ask for a shorter range.
extension RPCError {
    /// PublicNode searches only the logs of contracts that the filter names.
    package var demandsContracts: Bool { code == -32701 || mentions("specify an address") }

    /// The node has dropped the logs of these blocks, or keeps them for paying users.
    package var withholdsOldLogs: Bool { isAboutMissingState || mentions("archive") }

    /// Said of a single block, this means that the node serves no logs at all. BSC's say only "limit exceeded".
    package var withholdsAllLogs: Bool {
        code == -32601 || message.lowercased() == "limit exceeded"
            || mentions("not supported", "unsupported method", "disabled", "not allowed", "not whitelisted")
    }
}

extension Query<Result<[PlacedLog], RPCError>> {
    /// Every provider words its limits differently, so any refusal is handed back.
    package static func logs(_ filter: LogFilter, in blocks: ClosedRange<UInt64>) -> Query {
        let object: JSON = [
            "fromBlock": blocks.lowerBound.quantity, "toBlock": blocks.upperBound.quantity, "topics": filter.topics,
        ]
        let contracts: JSON = filter.contracts.map { ["address": $0.map(\.bytes.prefixedHex)] } ?? [:]
        return Query("eth_getLogs", object.merging(contracts)) { result in
            let logs: [JSON] = try [JSON](json: result).filter { $0["removed"] != .bool(true) }
            return .success(try logs.map(PlacedLog.init(json:)).filter { blocks.contains($0.block) })
        } refused: { refusal in
            .failure(refusal)
        }
    }
}
