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

/// Logs of any of the events that have one of the addresses as their topic number `position`.
package struct LogFilter: Sendable {
    fileprivate let topics: [JSON]

    /// Nodes take at most 1,000 topics in one position.
    package static func all(_ events: [ABIFunction], naming addresses: [Address], at position: Int) -> [LogFilter] {
        addresses.chunks(of: 1000).map { chunk in
            let wildcards = [JSON](repeating: .null, count: position - 1)
            return LogFilter(topics: [events.map(\.topic).json] + wildcards + [chunk.map(\.word.prefixedHex).json])
        }
    }
}

extension Query<Result<[PlacedLog], Refusal>> {
    /// Every provider words its limits differently, so any refusal is handed back.
    package static func logs(_ filter: LogFilter, in blocks: ClosedRange<UInt64>) -> Query {
        let object: JSON = [
            "fromBlock": blocks.lowerBound.quantity, "toBlock": blocks.upperBound.quantity, "topics": filter.topics,
        ]
        return Query("eth_getLogs", object) { result in
            let logs: [JSON] = try [JSON](json: result).filter { $0["removed"] != .bool(true) }
            return .success(try logs.map(PlacedLog.init(json:)).filter { blocks.contains($0.block) })
        } refused: { refusal in
            .failure(refusal)
        }
    }
}
