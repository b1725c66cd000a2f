import AddressBook
import Codecs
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
    package func begin(_ export: WatcherExport, withCode code: CheckCode) throws {
        try store.set("restored", to: "yes")
        try store.set("recovered", to: "yes")
        for chainID in export.chainIDs {
            let awaited: String = "\(code)/\(export.marks(on: chainID).last ?? "")"
            try save(pending(on: chainID).union([awaited]), on: chainID)
            for batch in export.batches(on: chainID) { try store.set(Self.setting(of: batch), to: "\(chainID)") }
        }
    }

    /// An export is awaited by its last signature on the chain, so that a newer one of that signer can take its place.
    package func finish(_ export: WatcherExport, on chainID: ChainID) throws {
        let marks = Set(export.marks(on: chainID) + [""])
        try store.database.transaction {
            try save(pending(on: chainID).filter { !marks.contains(Self.parts(of: $0).mark) }, on: chainID)
            for batch in export.batches(on: chainID) { try store.set(Self.setting(of: batch), to: nil) }
        }
    }

    /// The refusal that stands on the chain, or nil if none does.
    package func unfinished(on chainID: ChainID) throws -> Failure? {
        let codes: [String] = try pending(on: chainID).sorted().map { Self.parts(of: $0).code }
        guard !codes.isEmpty else { return nil }
        return Failure(
            .restored, "the recovery is not finished on chain id \(chainID), so what was paid there is unknown",
            next: """
                Run \(watcher: "recover") again, with the export whose code is \(codes.joined(separator: " and ")), \
                or a newer one
                """)
    }

    /// Refuses a batch that was signed on a chain which is not recovered yet, since another network would pay it again.
    func refuseAwaited(_ batch: String) throws {
        guard let chainID = try store.setting(Self.setting(of: batch)) else { return }
        throw Failure(
            .restored,
            "the batch \(batch.quoted) was signed on chain id \(chainID), where the recovery is not finished",
            next: "Add that network if it is missing, and run \(watcher: "recover") again")
    }

    private static func setting(of batch: String) -> String { "recovering-batch-\(NameRule.key(batch))" }

    private static func parts(of awaited: String) -> (code: String, mark: String) {
        (String(awaited.prefix { $0 != "/" }), String(awaited.drop { $0 != "/" }.dropFirst()))
    }

    private func pending(on chainID: ChainID) throws -> Set<String> {
        Set(try store.setting("recovering-\(chainID)")?.split(separator: " ").map(String.init) ?? [])
    }

    private func save(_ awaited: Set<String>, on chainID: ChainID) throws {
        try store.set("recovering-\(chainID)", to: awaited.isEmpty ? nil : awaited.sorted().joined(separator: " "))
    }
}

extension WatcherExport {
    /// Each names one signing on the chain, and is the same in every export of the signer.
    fileprivate func marks(on chainID: ChainID) -> [String] {
        signed.filter { $0.chainID == chainID }.map { "\($0.signingHash)@\($0.time)" }
    }

    fileprivate func batches(on chainID: ChainID) -> [String] {
        signed.filter { $0.chainID == chainID }.compactMap(\.batch).distinct
    }
}
