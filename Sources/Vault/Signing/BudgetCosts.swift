import Ethereum
import Review

/// Works out what a batch takes from the budgets. Only one transaction at a nonce can be mined, and a message that is
/// signed twice is one message, so each counts once, at its largest.
struct BudgetCosts {
    private enum Purpose: Hashable {
        case nonce(NonceKey)
        case message(Hash, from: Address)

        init(_ signing: PastRequest) {
            self =
                signing.nonce.map { .nonce(NonceKey($0, of: signing.from, on: signing.chainID)) }
                ?? .message(signing.signingHash, from: signing.from)
        }
    }

    private var largest: [Purpose: [ChainAsset: UInt256]] = [:]
    private let purposes: [Purpose]

    init(of reviews: [Review], after journal: [JournalEntry]) {
        purposes = reviews.map { Purpose(PastRequest($0)) }
        for purpose in purposes { largest[purpose] = [:] }
        // Nothing vouches for the entries that a repair salvaged, so they must not make anything free.
        let start: Int = journal.lastIndex { $0.action == .repair } ?? 0
        for record in journal[start...].lazy.compactMap(\.signature) {
            largest[Purpose(record.signing)]?.merge(record.outflows.totals, uniquingKeysWith: max)
        }
    }

    /// Records that the request at `index` lets `amount` of `asset` leave, and returns the part not charged before.
    mutating func charge(_ amount: UInt256, of asset: ChainAsset, at index: Int) -> UInt256 {
        let counted: UInt256 = largest[purposes[index]]?[asset] ?? 0
        largest[purposes[index]]?[asset] = max(amount, counted)
        return amount.minus(counted) ?? 0
    }
}

extension [Outflow] {
    var totals: [ChainAsset: UInt256] { Dictionary(map { ($0.asset, $0.amount) }) { $0.plusOrMax($1) } }
}
