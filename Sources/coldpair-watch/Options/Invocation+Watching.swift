import Ethereum
import Failures
import Node
import Terminal
import Watcher

extension Invocation {
    /// Notes the block from which new addresses are watched. Only the network in use is shown them, and is searched
    /// for further addresses of `wallet`. A node that is down is no failure: `sync` then goes by the time.
    func startWatch(ofAddedSince time: UInt64, in store: Store, scanning wallet: Wallet? = nil) throws {
        let inUse: String? = try value(.network).map { try store.network(named: $0).name } ?? store.chosenNetworkName()
        for network in try store.networksInUse(preferring: inUse) {
            try startWatch(on: network, ofAddedSince: time, in: store, isInUse: network.name == inUse, scanning: wallet)
        }
    }

    func startWatch(ofTokens tokens: [Address], with watcher: Watcher) throws {
        do {
            try watcher.startWatch(ofTokens: tokens)
        } catch let failure as Failure where failure.isAboutServer {
            console.warn("\(failure.cause). The next `sync` will note the balances.")
        }
    }

    func startWatch(
        on network: Network, ofAddedSince time: UInt64, in store: Store, isInUse: Bool, scanning wallet: Wallet?
    )
        throws
    {
        do {
            let watcher: Watcher = try watcher(store, on: network)
            if isInUse, let wallet { _ = try watcher.findUsedAddresses(of: wallet) }
            try watcher.startWatch(ofAddedSince: time, readingState: isInUse)
        } catch let failure as Failure where failure.isAboutServer {
            console.warn("\(failure.cause). The first `sync` on \(network.name) will find where the watch began.")
        }
    }
}
