import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Finds other wallets' transactions in the node's pool.
package struct PoolInspector: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// This many watched addresses are checked besides the payments' senders, which bounds what `status` costs.
    private static let maxIdleAddresses: Int = 100

    /// The first foreign transaction of each address. `payments` are the chain's unfinished ones, freshly refreshed.
    func foreignTransactions(beside payments: [Payment]) throws -> [ForeignTransaction] {
        let watched: [Address] = try AccountTable(store).accounts(first: Self.maxIdleAddresses).map(\.address)
        let suspected = try foreignNonces(of: (payments.map(\.sender) + watched).distinct, beside: payments)
        // Two nodes behind one URL can differ by a block, which looks the same, so the next answer must agree.
        let confirmed = try foreignNonces(of: suspected.map(\.sender), beside: payments).filter(suspected.contains)
        return try confirmed.map {
            ForeignTransaction(sender: $0.sender, nonce: $0.nonce, hash: try pooledHash(at: $0))
        }
    }

    private func foreignNonces(of senders: [Address], beside payments: [Payment]) throws -> [NonceKey] {
        // The pool is counted first, so that a transaction that is mined in between is not taken to wait.
        let queries: [Query<(UInt64, UInt64)>] = senders.map { sender in
            Query.transactionCount(of: sender, at: .pending).and(.transactionCount(of: sender, at: .latest))
        }
        let counts = try session.ask(each: queries, doing: "Reading nonces")
        let bySender = Dictionary(grouping: payments, by: \.sender)
        return zip(senders, counts).compactMap { sender, count -> NonceKey? in
            let (pending, mined) = count
            let nonce = ForeignTransaction.firstNonce(mined: mined, pending: pending, beside: bySender[sender] ?? [])
            return nonce.map { NonceKey($0, of: sender, on: network.chainID) }
        }
    }

    private func pooledHash(at nonceKey: NonceKey) throws -> Hash? {
        do {
            let listed = try node.ask(Query.pooledTransaction(of: nonceKey.sender, nonce: nonceKey.nonce))
            return listed?.hash
        } catch let failure as Failure {
            observer.warn("The node's pool could not be listed: \(failure.cause).")
            return nil
        }
    }
}
