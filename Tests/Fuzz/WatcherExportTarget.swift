import Accounts
import Codecs
import Ethereum
import Exports
import Payments

/// The input is a signer's export. Its drafts are rebuilt too, as `recover` does before it stores anything.
func fuzzWatcherExport(_ input: Bytes) throws {
    let export = try WatcherExport(json: JSON(parsing: TextFile.utf8(from: input)))
    try require("an export reads back") { try WatcherExport(json: export.json()).json() == export.json() }

    let history = SigningHistory(export.signed)
    let state = SafeState(singleton: .zero, owners: [], threshold: 1, nonce: 0)
    for chainID in export.chainIDs {
        let payments: [Payment] = history.payments(on: chainID, from: 1)
        let live: [NonceKey] = payments.filter { !$0.isDiscarded }.map {
            NonceKey($0.nonce, of: $0.sender, on: chainID)
        }
        try require("a nonce has one live payment") { live.count == Set(live).count }
        try require("no stand-in is emitted") {
            payments.flatMap(\.latestRequests).allSatisfy { $0.payload.transaction?.gas != 0 }
        }
        for safe in history.safeTransactions(on: chainID).map(\.transaction.safe).distinct {
            try require("each Safe transaction has a row") {
                history.proposals(of: safe, on: chainID, in: state, since: 0, from: 1).allSatisfy { !$0.rows.isEmpty }
            }
        }
    }
}
