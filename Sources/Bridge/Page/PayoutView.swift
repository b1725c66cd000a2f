import Codecs
import Database
import Failures
import Payments
import Reports

/// The batches and their rows, and the payments that a search finds, as they were last seen. It asks no node.
struct PayoutView {
    private static let maxBatches: Int = 5
    private static let maxRows: Int = 500
    private static let maxFound: Int = 50

    let store: Store

    /// The latest batches, for the page's poll.
    func recentBatches() throws -> JSON {
        let names: [String] = try PaymentSearch(store).recentBatches(count: Self.maxBatches + 1)
        let batches: [JSON] = try names.prefix(Self.maxBatches).map { try BatchSummary(of: $0, in: store).overview }
        return ["batches": batches, "hasOlderBatches": names.count > Self.maxBatches]
    }

    func rows(ofBatch name: String) throws -> JSON {
        try listing(BatchStanding(of: name, in: store).rows, first: Self.maxRows)
    }

    func rows(matching text: String) throws -> JSON {
        try listing(PaymentSearch(store).payments(matching: text, count: Self.maxFound + 1), first: Self.maxFound)
    }

    private func listing(_ rows: [any DraftedPayment], first count: Int) throws -> JSON {
        ["rows": try PayoutRows(Array(rows.prefix(count)), in: store).listing, "hasMore": rows.count > count]
    }
}
