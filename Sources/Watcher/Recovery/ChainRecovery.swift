import Accounts
import Alarms
import Books
import Codecs
import Database
import Ethereum
import Node
import Payments

/// Compares the exports with one chain: first what drafting needs, and then the books.
package struct ChainRecovery: SessionClient {
    /// The books begin this long before the oldest journal, since an offline machine's clock drifts.
    private static let clockMargin: UInt64 = 86_400

    package let session: ChainSession
    private let exports: SignerExports
    /// The names of the exports' wallets.
    private let wallets: [String]
    private let outbox: AlarmOutbox
    private var safes: [Address] = []
    package private(set) var payments: [Payment] = []
    package private(set) var safeTransactions: [SafeProposal] = []
    /// The accounts that have used a nonce which nothing explains.
    package private(set) var held: [NonceAudit] = []

    init(_ session: ChainSession, from exports: SignerExports, wallets: [String], outbox: AlarmOutbox) {
        self.session = session
        self.exports = exports
        self.wallets = wallets
        self.outbox = outbox
    }

    /// After this the chain may be drafted on. `fromBlock` is where the person wants the books to begin.
    mutating func recoverDrafts(fromBlock: UInt64?) throws {
        let head: BlockRef = try node.ask(.head)
        if let fromBlock { try network.checkStart(fromBlock, head: head) }
        let drafts = try DraftRecovery(session, from: exports.history)
        payments = try drafts.recoverPayments()
        let since: UInt64 = max(exports.all.map(\.since).min() ?? 0, Self.clockMargin) - Self.clockMargin
        let beforeJournals: UInt64 = try BlockSearch(session).lastBlock(before: since, upTo: head)
        for (address, state) in try SafeRecovery(session, from: exports).addSafes() {
            safes.append(address)
            safeTransactions += try drafts.recoverTransactions(of: address, in: state, since: beforeJournals)
        }
        try TokenRecovery(session).addTokens(
            exports.all.flatMap(\.tokens),
            andThoseOf: payments.compactMap(\.transfer) + safeTransactions.flatMap(\.rows).compactMap(\.transfer))
        for name in wallets {
            _ = try AddressDiscovery(session).findUsedAddresses(of: WalletTable(store).wallet(named: name))
        }

        let firstMined: UInt64? = (payments.compactMap(\.inclusion) + safeTransactions.compactMap(\.inclusion))
            .map(\.block).min()
        let first: UInt64 = fromBlock ?? min(beforeJournals + 1, firstMined ?? .max)
        try store.syncing(chainID: network.chainID) {
            try WatchBackdater(session).begin(
                keys() + safes, at: first, ifNotWatchedAt: fromBlock ?? firstMined, head: head)
        }
        try audit(hasBooks: false)
        for export in exports.all { try RecoveryProgress(store).finish(export, on: network.chainID) }
    }

    /// The blocks may show what the node's index did not, so only after them is an unproven nonce an alarm.
    mutating func recoverBooks(scanning scan: SyncOptions.BlockScan) throws -> [SyncGap] {
        try WatchBackdater(session).linkMovementsToPayments()
        let result: SyncResult = try Synchronizer(session).sync(
            SyncOptions(fromBlock: nil, blockScan: scan), outbox: outbox)
        try audit(hasBooks: true)
        payments = try PaymentTable(store).payments(withIDs: payments.map(\.id))
        safeTransactions = try SafeProposalTable(store).proposals(withHashes: safeTransactions.map(\.hash))
        return result.gaps
    }

    func finishReporting() throws -> [Alarm] {
        try outbox.send(from: books)
        return try outbox.finishReporting(in: books)
    }

    private mutating func audit(hasBooks: Bool) throws {
        let audits: [NonceAudit] = try NonceAuditor(session).audit(keys: keys(), safes: safes, hasBooks: hasBooks)
        held = audits.filter { $0.firstUnexplained != nil }
        try RecoveryAlarms(session).raise(for: held, doubtingUnproven: hasBooks, in: outbox)
        try outbox.send(from: books)
    }

    private func keys() throws -> [Address] {
        try wallets.flatMap { try WalletTable(store).wallet(named: $0).accounts.map(\.address) }.distinct
            .filter { !safes.contains($0) }
    }
}
