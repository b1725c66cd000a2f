import Database
import Ethereum
import Exports
import Failures

/// Which exports have yet to be compared with which chain. Until one has, its payments there are unknown, so nothing
/// is drafted on that chain: not after an interruption, and not on a network that is added later.
package struct RecoveryProgress: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    var hasBegun: Bool { get throws { try store.setting("recovered") != nil } }

    /// From now on every address is held as after a restore, until its nonces are accounted for.
    package func begin(_ code: CheckCode, on chainIDs: [ChainID]) throws {
        try store.set("restored", to: "yes")
        try store.set("recovered", to: "yes")
        for chainID in chainIDs { try save(pending(on: chainID).union(["\(code)"]), on: chainID) }
    }

    package func finish(_ codes: [CheckCode], on chainID: ChainID) throws {
        try save(pending(on: chainID).subtracting(codes.map(\.description)), on: chainID)
    }

    /// The refusal that stands on the chain, or nil if none does.
    package func unfinished(on chainID: ChainID) throws -> Failure? {
        let codes: [String] = try pending(on: chainID).sorted()
        guard !codes.isEmpty else { return nil }
        return Failure(
            .restored, "the recovery is not finished on chain id \(chainID), so what was paid there is unknown",
            next: "Run \(watcher: "recover") again, with the export whose code is \(codes.joined(separator: " and "))")
    }

    private func pending(on chainID: ChainID) throws -> Set<String> {
        Set(try store.setting("recovering-\(chainID)")?.split(separator: " ").map(String.init) ?? [])
    }

    private func save(_ codes: Set<String>, on chainID: ChainID) throws {
        try store.set("recovering-\(chainID)", to: codes.isEmpty ? nil : codes.sorted().joined(separator: " "))
    }
}
