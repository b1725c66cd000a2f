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
            ForeignTransaction(sender: $0.sender, nonce: $0.nonce, hash: try listed(at: $0.nonce, of: $0.sender)?.hash)
        }
    }

    /// The first transaction of each account that waits in the pool with no draft behind it. The payments' states may
    /// be stale here, so any draft at a nonce excuses it, unless the node lists another transaction there.
    package func undraftedTransactions(beyond states: AccountStates) throws -> [ForeignTransaction] {
        let atHead: [(address: Address, nonce: UInt64)] = states.accounts.filter { !$1.code.isContract }.map {
            ($0, $1.nonce)
        }
        let counts: [UInt64?] = try session.ask(
            each: atHead.map { .pooledTransactionCount(of: $0.address) }, doing: "Reading nonces")
        let busy: [(address: Address, nonces: Range<UInt64>)] = zip(atHead, counts).compactMap { account, count in
            count.flatMap { $0 > account.nonce ? (account.address, account.nonce..<$0) : nil }
        }
        return try zip(busy, waitingNonces(of: busy.map(\.address))).compactMap { first, again in
            try undraftedTransaction(of: first.address, among: first.nonces.clamped(to: again))
        }
    }

    private func undraftedTransaction(of sender: Address, among waiting: Range<UInt64>) throws -> ForeignTransaction? {
        let payments: [Payment] = try RelatedPayments(store).paymentsBearingOnNonces(
            of: sender, on: network.chainID, including: [])
        guard let doubted = ForeignTransaction.firstNonce(among: waiting, beside: payments) else { return nil }
        if let listed = try listed(at: doubted, of: sender), try PaymentTable(store).draft(behind: listed) == nil {
            return ForeignTransaction(sender: sender, nonce: doubted, hash: listed.hash)
        }
        let drafted = Set(payments.flatMap(\.nonces))
        return waiting.first { !drafted.contains($0) }.map { ForeignTransaction(sender: sender, nonce: $0, hash: nil) }
    }

    private func foreignNonces(of senders: [Address], beside payments: [Payment]) throws -> [NonceKey] {
        let bySender = Dictionary(grouping: payments, by: \.sender)
        return try zip(senders, waitingNonces(of: senders)).compactMap { sender, waiting -> NonceKey? in
            let nonce: UInt64? = ForeignTransaction.firstNonce(among: waiting, beside: bySender[sender] ?? [])
            return nonce.map { NonceKey($0, of: sender, on: network.chainID) }
        }
    }

    private func waitingNonces(of senders: [Address]) throws -> [Range<UInt64>] {
        // The pool is counted first, so that a transaction that is mined in between is not taken to wait.
        let queries: [Query<(UInt64, UInt64)>] = senders.map { sender in
            Query.transactionCount(of: sender, at: .pending).and(.transactionCount(of: sender, at: .latest))
        }
        return try session.ask(each: queries, doing: "Reading nonces").map { pending, mined in
            mined..<max(mined, pending)
        }
    }

    private func listed(at nonce: UInt64, of sender: Address) throws -> ListedTransaction? {
        do {
            return try node.ask(Query.pooledTransaction(of: sender, nonce: nonce))
        } catch let failure as Failure {
            observer.warn("The node's pool could not be listed: \(failure.cause).")
            return nil
        }
    }
}
