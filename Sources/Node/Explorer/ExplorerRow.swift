import Codecs
import Ethereum
import Failures

/// A transaction, or a call inside one, as an explorer lists it.
package struct ExplorerRow: Equatable, JSONReadable {
    package let block: UInt64
    package let hash: Hash
    package let sender: Address
    package let recipient: Address?
    package let amount: UInt256
    /// Whether an inner call moves coin. The transaction itself, which Blockscout lists as call 0, does not count.
    let movesCoin: Bool
    /// The call's place in its transaction, which tells equal calls apart.
    private let trace: String?

    package init(json: JSON) throws {
        // An explorer gives an empty string for a field that does not apply.
        func text(_ keys: String...) throws -> String? {
            try keys.compactMap { try json.optional($0) as String? }.first { !$0.isEmpty }
        }

        guard let block = try text("blockNumber").flatMap({ UInt64(decimal: $0) }),
            let hash = try text("hash", "transactionHash"), let sender = try text("from")
        else { throw Failure.malformed("a row lacks its block, hash or sender") }
        self.block = block
        self.hash = try Hash(parsing: hash)
        self.sender = try Address(parsing: sender)
        recipient = try text("to", "contractAddress").map(Address.init(parsing:))
        amount = try text("value").map(UInt256.init(parsing:)) ?? 0
        trace = try text("traceId", "index")
        let keepsCoin: Bool = try ["delegatecall", "callcode", "staticcall"].contains(text("callType", "type"))
        movesCoin = try amount > 0 && !keepsCoin && text("isError") != "1" && text("index") != "0"
    }
}
