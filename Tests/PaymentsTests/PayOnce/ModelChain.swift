import Ethereum

@testable import Payments

/// One account on a chain where each block holds one of its transactions.
struct ModelChain {
    /// By nonce.
    private(set) var blocks: [(transaction: Transaction, succeeded: Bool)] = []
    /// How many of the blocks can no longer be replaced.
    private(set) var finalCount = 0
    var pool: [UInt64: Transaction] = [:]

    var latestNonce: UInt64 { UInt64(blocks.count) }

    var pendingCount: UInt64 {
        var count = latestNonce
        while pool[count] != nil { count += 1 }
        return count
    }

    /// The transaction that is mined or pooled with this nonce.
    func transaction(at nonce: UInt64) -> Transaction? {
        nonce < latestNonce ? blocks[Int(nonce)].transaction : pool[nonce]
    }

    mutating func submit(_ transaction: Transaction) {
        let outbids = pool[transaction.nonce].map { transaction.fees.canReplace($0.fees) } ?? true
        if transaction.nonce >= latestNonce, outbids { pool[transaction.nonce] = transaction }
    }

    /// The transaction has the next nonce.
    mutating func mine(_ transaction: Transaction, succeeding: Bool = true) {
        pool[transaction.nonce] = nil
        blocks.append((transaction, succeeding))
    }

    mutating func minePool() {
        while let next = pool[latestNonce] { mine(next) }
    }

    mutating func finalise() { finalCount = blocks.count }

    mutating func reorganise(depth: Int) { blocks.removeLast(min(depth, blocks.count - finalCount)) }

    /// What an honest node tells of the nonce at which these payments were drafted.
    func evidence(at nonce: UInt64, for payments: [Payment]) -> NonceEvidence {
        guard nonce < latestNonce else {
            let pooled = payments.flatMap(\.attempts).filter { $0.signature != nil && $0.transaction == pool[nonce] }
            return .unused(PoolEvidence(head: .max, pooled: Set(pooled.map(\.id))))
        }
        let block = blocks[Int(nonce)]
        let signed = SignedTransaction(block.transaction, signature: Sample.signature)
        return .mined(
            Mined(signed: signed, block: nonce, succeeded: block.succeeded, transfers: [], isFinal: nonce < finalCount))
    }
}
