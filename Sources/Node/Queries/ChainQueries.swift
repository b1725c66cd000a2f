import Codecs
import Ethereum
import Failures

package enum BlockTag: JSONConvertible, Sendable {
    case latest
    case pending
    case number(UInt64)

    package var json: JSON {
        switch self {
        case .latest: .string("latest")
        case .pending: .string("pending")
        case .number(let number): .string(number.quantity)
        }
    }
}

package struct BlockHeader: JSONReadable, Sendable {
    package let number: UInt64
    package let hash: Hash
    /// The base fee is nil on a chain without EIP-1559.
    package let baseFee: UInt256?
    package let gasLimit: UInt256?

    package init(json: JSON) throws {
        number = try json.required("number") { try $0.count() }
        hash = try json.required("hash")
        baseFee = try json.optional("baseFeePerGas") { try $0.quantity() }
        gasLimit = try json.optional("gasLimit") { try $0.quantity() }
    }
}

extension JSON {
    /// A nonce, a block number or an amount of gas.
    package func count() throws -> UInt64 {
        let number: UInt64 = try smallQuantity()
        guard number <= .largestCount else { throw Failure.malformed("\(number) is beyond any count") }
        return number
    }

    package func unlessNull<Value>(_ read: (JSON) throws -> Value) rethrows -> Value? {
        self == .null ? nil : try read(self)
    }
}

extension Query<ChainID> {
    static var chainID: Query {
        Query("eth_chainId") { result in
            let id: UInt64 = try result.smallQuantity()
            guard id > 0 else { throw Failure.malformed("no chain has the id 0") }
            return ChainID(id)
        }
    }
}

extension Query<UInt64> {
    /// How far the node lags behind its chain. A node that does not say counts as caught up.
    static var blocksBehind: Query {
        Query("eth_syncing") { result in
            guard result["highestBlock"] != nil else { return 0 }
            let highest: UInt64 = try result.optional("highestBlock") { try $0.looseQuantity().narrowed() } ?? 0
            let current: UInt64 = try result.optional("currentBlock") { try $0.looseQuantity().narrowed() } ?? highest
            return highest - min(current, highest)
        } refused: { _ in
            0
        }
    }
}

extension Query<BlockHeader> {
    package static var latestHeader: Query {
        Query("eth_getBlockByNumber", BlockTag.latest, false, read: BlockHeader.init(json:))
    }
}

extension Query<BlockHeader?> {
    package static func header(_ number: UInt64) -> Query {
        Query("eth_getBlockByNumber", BlockTag.number(number), false) { try $0.unlessNull(BlockHeader.init(json:)) }
    }
}

/// What a node says of its `finalized` block.
package enum Finality: Equatable, Sendable {
    case finalized(block: UInt64)
    /// The chain finalises nothing, or the node does not know the tag.
    case unsupported
    /// The node failed to answer, which says nothing about the chain.
    case unknown(RPCError)

    package init(_ refusal: RPCError) {
        let namesTag: Bool = refusal.mentions("finalized", "finalised", "block tag")
        let deniesIt: Bool = refusal.mentions("not found", "not be found", "support", "not available", "invalid")
        // A client from before the tag tries to read it as a number.
        let wantsNumber: Bool = refusal.mentions("0x prefix", "invalid block number")
        let saysSo: Bool = (namesTag && deniesIt) || wantsNumber || refusal.mentions("unknown block")
        self = saysSo ? .unsupported : .unknown(refusal)
    }
}

extension Query<Finality> {
    package static var finality: Query {
        Query("eth_getBlockByNumber", "finalized", false) { result in
            result == .null ? .unsupported : .finalized(block: try BlockHeader(json: result).number)
        } refused: { refusal in
            Finality(refusal)
        }
    }
}
