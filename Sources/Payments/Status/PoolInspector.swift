import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Finds other wallets' transactions in the node's pool.
package struct PoolInspector: SessionClient {
    /// A sender's transactions in the pool, by nonce.
    private typealias Listing = [UInt64: ListedTransaction]

    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// This many watched addresses are checked besides the payments' senders, which bounds what `status` costs.
    private static let maxIdleAddresses: Int = 100
    /// These bound the work and the alarms for one address, since a node may state any count.
    private static let maxWaitingNonces: Int = 10_000
    private static let maxUndrafted: Int = 64

    /// The first foreign transaction of each address. `payments` are the chain's unfinished ones, freshly refreshed.
    func foreignTransactions(beside payments: [Payment]) throws -> [ForeignTransaction] {
        let watched: [Address] = try AccountTable(store).accounts(first: Self.maxIdleAddresses).map(\.address)
        let suspected = try foreignNonces(of: (payments.map(\.sender) + watched).distinct, beside: payments)
        // Two nodes behind one URL can differ by a block, which looks the same, so the next answer must agree.
        let confirmed = try foreignNonces(of: suspected.map(\.sender), beside: payments).filter(suspected.contains)
        return try confirmed.map {
            let hash: Hash? = try listed(at: [$0.nonce], of: $0.sender, isSuspected: true)[$0.nonce]?.hash
            return ForeignTransaction(sender: $0.sender, nonce: $0.nonce, hash: hash)
        }
    }

    /// The transactions that wait in the pool with no draft behind them. Each is named, since outbidding only the
    /// first lets the next be mined.
    package func undraftedTransactions(beyond states: AccountStates) throws -> [ForeignTransaction] {
        let atHead: [(address: Address, nonce: UInt64)] = states.accounts.filter { !$1.code.isContract }.map {
            ($0, $1.nonce)
        }
        let counts: [UInt64?] = try session.ask(
            each: atHead.map { .transactionCountIfServed(of: $0.address, at: .pending) }, doing: "Reading nonces")
        let busy: [(address: Address, nonces: Range<UInt64>)] = zip(atHead, counts).compactMap { account, count in
            count.flatMap { $0 > account.nonce ? (account.address, account.nonce..<$0) : nil }
        }
        return try zip(busy, waitingNonces(of: busy.map(\.address))).flatMap { first, again in
            try undraftedTransactions(of: first.address, among: first.nonces.clamped(to: again))
        }
    }

    /// The payments' states may be stale here, so any draft at a nonce excuses it, unless the node lists another
    /// transaction there.
    private func undraftedTransactions(of sender: Address, among waiting: Range<UInt64>) throws -> [ForeignTransaction]
    {
        guard !waiting.isEmpty else { return [] }
        let nonces: [UInt64] = Array(waiting.prefix(Self.maxWaitingNonces))
        let drafted: Set<UInt64> = try draftedNonces(of: sender, among: nonces)
        let pool: Listing = try listed(
            at: nonces, of: sender, isSuspected: !drafted.isSuperset(of: nonces))
        let undrafted: [UInt64] = try nonces.filter { nonce in
            guard let listed = pool[nonce] else { return !drafted.contains(nonce) }
            return try PaymentTable(store).draft(behind: listed) == nil
        }
        return undrafted.prefix(Self.maxUndrafted).map {
            ForeignTransaction(sender: sender, nonce: $0, hash: pool[$0]?.hash)
        }
    }

    private func draftedNonces(of sender: Address, among nonces: [UInt64]) throws -> Set<UInt64> {
        let payments: [Payment] = try RelatedPayments(store).paymentsBearingOnNonces(
            of: sender, on: network.chainID, including: [])
        let paying = Set(payments.flatMap(\.nonces))
        guard !paying.isSuperset(of: nonces) else { return paying }
        // A node that counts from the block that it is building includes an authorization that a sponsor carries.
        return try paying.union(
            DraftedAuthorizations(store).authorizations(of: sender, on: network.chainID).map(\.nonce))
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

    /// Many nodes forbid the listing. With nothing suspected, that is worth neither a warning nor a change of node.
    private func listed(at nonces: [UInt64], of sender: Address, isSuspected: Bool) throws -> Listing {
        do {
            return try (isSuspected ? node : node.separately[0]).ask(.pooledTransactions(of: sender, at: nonces))
        } catch let failure as Failure {
            if isSuspected { observer.warn("The node's pool could not be listed: \(failure.cause).") }
            return [:]
        }
    }
}
