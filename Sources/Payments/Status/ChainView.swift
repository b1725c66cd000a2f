import Accounts
import Ethereum
import Node

/// The head of the chain, as it bears on some senders' payments.
struct ChainView {
    let market: FeeMarket
    /// No block up to this one will be replaced. A chain that is too young has no such block.
    let finalBlock: UInt64?
    private let latestNonces: [Address: UInt64]

    init(of senders: [Address], by session: ChainSession) throws {
        // The nonces are read first, so that the head is never older than they are.
        let (counts, market, finality) = try session.node.ask(
            together: .all(senders.map { Query.transactionCount(of: $0, at: .latest) }), FeeMarket.query,
            .finality)
        self.market = market
        finalBlock = session.network.finalBlock(by: finality, head: market.head.number)
        latestNonces = Dictionary(uniqueKeysWithValues: zip(senders, counts))
    }

    var senders: [Address] { Array(latestNonces.keys) }

    func nextNonce(of sender: Address) -> UInt64 { latestNonces[sender] ?? 0 }
    func isUsed(_ nonceKey: NonceKey) -> Bool { nonceKey.nonce < nextNonce(of: nonceKey.sender) }
}
