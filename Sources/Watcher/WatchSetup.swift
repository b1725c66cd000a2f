import Accounts
import Books
import Ethereum
import Failures

/// Starts the watch on what has just been added. A node that is down is no failure, since `sync` makes up for it.
package struct WatchSetup {
    private let sessions: Sessions

    package init(_ sessions: Sessions) { self.sessions = sessions }

    /// Notes the block from which new addresses are watched. Only the network in use is shown them, and is searched
    /// for further addresses of `wallet`.
    package func startWatch(ofAddedSince time: UInt64, scanning wallet: Wallet? = nil) throws {
        let networks = NetworkTable(sessions.store)
        let inUse =
            try sessions.networkName.map { try networks.network(named: $0).name } ?? networks.chosenNetworkName()
        for network in try networks.networksInUse(preferring: inUse) {
            try startWatch(on: network, ofAddedSince: time, isInUse: network.name == inUse, scanning: wallet)
        }
    }

    package func startWatch(on network: Network, ofAddedSince time: UInt64, isInUse: Bool, scanning wallet: Wallet?)
        throws
    {
        try warningIfServerFails("The first `sync` on \(network.name) will find where the watch began.") {
            let session = try sessions.on(network)
            if isInUse, let wallet { _ = try AddressDiscovery(session).findUsedAddresses(of: wallet) }
            try WatchStarter(session).startWatch(ofAddedSince: time, readingState: isInUse)
        }
    }

    /// Adds a token of the network in use, and notes its balances. One that is watched already keeps its last ones,
    /// since a fall may have to be judged against them.
    package func add(_ token: Token) throws {
        let table = TokenTable(sessions.store)
        let isWatched: Bool = try table.tokens(on: token.chainID).contains { $0.address == token.address }
        try table.add(token)
        guard !isWatched else { return }
        try warningIfServerFails("The next `sync` will note the balances.") {
            try WatchStarter(sessions.current()).startWatch(ofTokens: [token.address])
        }
    }

    private func warningIfServerFails(_ consequence: String, _ work: () throws -> Void) throws {
        do {
            try work()
        } catch let failure as Failure where failure.isAboutServer {
            sessions.observer.warn("\(failure.cause). \(consequence)")
        }
    }
}
