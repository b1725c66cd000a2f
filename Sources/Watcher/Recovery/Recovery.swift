import Accounts
import Alarms
import Books
import Codecs
import Database
import Ethereum
import Failures
import Payments

/// The use case of `recover`. Every step keeps what the store has, so it can be run again at any point.
package struct Recovery {
    /// The exports' wallets, by their names in this store.
    package let wallets: [String]
    /// The chains on which nothing can be drafted until they have a network, and `recover` has run again.
    package let missingChainIDs: [ChainID]
    /// The networks whose drafts were recovered.
    package private(set) var chains: [ChainRecovery] = []
    package private(set) var gaps: [SyncGap] = []
    package private(set) var alarms: [Alarm] = []
    /// Tokens that have moved, but count in no balance, since no signer knows them.
    package private(set) var unaddedTokenCount: Int = 0
    /// A node that fails stops only its own network.
    package private(set) var failures: [Failure] = []

    /// `options.fromBlock` is for the network in use. `show` puts alarms before the person as they are found.
    package init(
        from exports: SignerExports, in sessions: Sessions, options: SyncOptions, show: @escaping ([Alarm]) -> Void
    ) throws {
        let store: Store = sessions.store
        let networks: [Network] = try NetworkTable(store).networksInUse(preferring: sessions.networkName)
        let inUse: Network? = try options.fromBlock.map { _ in try sessions.current().network }
        missingChainIDs = exports.chainIDs.filter { id in !networks.contains { $0.chainID == id } }
        wallets = try store.exclusively {
            try store.database.transaction { try Self.saveWhatNeedsNoNode(of: exports, in: sessions) }
        }
        // Reading the books can take hours, so every network is made safe to draft on first.
        var started: [ChainRecovery] = []
        for network in networks {
            let outbox = AlarmOutbox(command: nil, show: show)
            var chain = ChainRecovery(try sessions.on(network), from: exports, wallets: wallets, outbox: outbox)
            let fromBlock: UInt64? = network.chainID == inUse?.chainID ? options.fromBlock : nil
            if try attempt({ try chain.recoverDrafts(fromBlock: fromBlock) }) != nil { started.append(chain) }
        }
        for var chain in started {
            let found: [SyncGap]? = try attempt { try chain.recoverBooks(scanning: options.blockScan) }
            gaps += found ?? []
            alarms += try chain.finishReporting()
            unaddedTokenCount += try TokenCatalogue(store).catalogue(on: chain.network).count {
                $0.standing == .unverified
            }
            chains.append(chain)
        }
    }

    private static func saveWhatNeedsNoNode(of exports: SignerExports, in sessions: Sessions) throws -> [String] {
        for source in exports.sources {
            try RecoveryProgress(sessions.store).begin(source.export, withCode: source.code)
        }
        let book = AddressBookRecovery(store: sessions.store, warn: sessions.observer.warn)
        let wallets: [String] = try book.addWallets(of: exports.all)
        try book.addContacts(of: exports.all)
        try exports.history.saveMessages(in: sessions.store)
        return wallets
    }

    private mutating func attempt<Value>(_ step: () throws -> Value) throws -> Value? {
        do {
            return try step()
        } catch let failure as Failure where failure.isAboutServer {
            failures.append(failure)
            return nil
        }
    }
}
