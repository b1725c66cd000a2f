import Ethereum

/// What the node shows about one nonce of one Safe.
enum SafeEvidence {
    /// The nonce is unused as of the node's latest block, and these are the owners.
    case unused(head: UInt64, owners: [Address], threshold: UInt64)
    case used(SafeNonceUse)
    /// The nonce is used, and the node cannot show by which Safe transaction.
    case usedByUnknown
}

/// The Safe transaction that is proven to have used a nonce, and what its receipt says.
struct SafeNonceUse {
    let safeTxHash: Hash
    let inclusion: ChainStatus.Inclusion
    var succeeded: Bool = true
    /// The token transfers that its logs show leaving the Safe.
    var transfers: [Transfer] = []
    /// The same from the Safe's other executions in that receipt. One may run inside another, which mixes their logs.
    var strayTransfers: [Transfer] = []
    /// The coin that its calls pay, which leaves no log.
    var coinTransfers: [Transfer] = []
    /// Whether the store holds it.
    var isKnown: Bool = true
    /// The payees whose balances, and the Safe's, moved in that block by no more than the logs show.
    var unmoved: Set<Transfer.Payee> = []
}

/// Every change of a Safe transaction's status that the chain can cause. It asks neither the node nor the store.
///
///     evidence of the nonce     each row becomes
///     ------------------------  --------------------------------------------------------------------------------
///     unused                    pending, signed or unsigned, even if an execution has reverted
///     used by another           confirmed  if that one has made this very payment
///                               unknown    if it has paid this payee another amount
///                               replaced   otherwise, and if we hold that one and had given this one up
///     used by this one          failed     if the Safe logs a failure, or the token is shown to have moved nothing
///                               unknown    if no log shows most of the token arriving, and that cannot be shown
///                               confirmed  otherwise
///     used by unknown           unknown
enum SafeStatusRule {
    static func decide(_ proposal: SafeProposal, given evidence: SafeEvidence) -> SafeProposal {
        var decided: SafeProposal = proposal
        switch evidence {
        case .unused(let head, let owners, let threshold):
            // A node that has not reached the execution's block yet knows less than we do.
            if let inclusion = proposal.inclusion, inclusion.block > head { return proposal }
            (decided.owners, decided.threshold) = (owners, threshold)
            decided.reopen()
        case .usedByUnknown:
            decided.rows = proposal.rows.map { $0.with(.nonceUsedByUnknown) }
            decided.wasReplaced = false
        case .used(let use):
            decided.wasReplaced = use.safeTxHash != proposal.hash
            decided.rows = decided.wasReplaced ? settle(proposal.rows, replacedBy: use) : settle(proposal.rows, by: use)
        }
        return decided
    }

    /// Whether the node no longer shows what it showed before, or cannot show yet what it has just seen.
    static func isSetback(from old: SafeProposal, to new: SafeProposal) -> Bool {
        let isNewlyUnknown: Bool = old.isOpen && new.rows[0].status == .nonceUsedByUnknown
        return isNewlyUnknown || (old.inclusion != nil && new.inclusion == nil)
    }

    /// The winner may be another version of the same payroll, as a co-owner's watcher has drafted it. To call its
    /// rows unpaid would have them paid again.
    private static func settle(_ rows: [SafeRow], replacedBy use: SafeNonceUse) -> [SafeRow] {
        var unclaimed: [Transfer] = use.succeeded ? use.transfers + use.coinTransfers : []
        // Where the winner is ours, its own rows answer for those that we had given up.
        func mayBePaid(_ row: SafeRow) -> Bool { !(use.isKnown && row.isDiscarded) && (row.transfer?.amount ?? 0) > 0 }

        let isPaid: [Bool] = rows.map { row in
            guard mayBePaid(row), let index = unclaimed.firstIndex(where: { $0 == row.transfer }) else { return false }
            unclaimed.remove(at: index)
            return true
        }
        let otherPayees = Set((unclaimed + use.strayTransfers).map(\.payee))
        return zip(rows, isPaid).map { row, isPaid in
            let isDoubtful: Bool = mayBePaid(row) && row.transfer.map { otherPayees.contains($0.payee) } == true
            return row.with(.mined(use.inclusion, isPaid ? .confirmed : isDoubtful ? .unproven : .replaced))
        }
    }

    /// Each log is evidence for one row. Rows take the logs of their very amount first, since a tax changes others.
    private static func settle(_ rows: [SafeRow], by use: SafeNonceUse) -> [SafeRow] {
        guard use.succeeded else { return rows.map { $0.with(.mined(use.inclusion, .failed)) } }
        var unclaimed: [Transfer] = use.transfers
        func claim(where matches: (Transfer) -> Bool) -> UInt256? {
            unclaimed.firstIndex(where: matches).map { unclaimed.remove(at: $0).amount }
        }

        let exact: [UInt256?] = rows.map { row in claim { $0 == row.transfer } }
        let inexact: [Transfer] = unclaimed + use.strayTransfers
        return zip(rows, exact).map { row, exact in
            guard let transfer = row.transfer, transfer.asset != .coin, transfer.amount > 0, exact == nil else {
                return row.with(.mined(use.inclusion, .confirmed))
            }
            if let received = claim(where: { $0.payee == transfer.payee }) {
                return row.with(ChainStatus(receiving: received, of: transfer.amount, at: use.inclusion))
            }
            let hasStrayLog: Bool = inexact.contains { $0.payee == transfer.payee }
            return row.with(
                .mined(use.inclusion, !hasStrayLog && isUnpaid(row, in: use, inexact: inexact) ? .failed : .unproven))
        }
    }

    /// Some old tokens move funds and log nothing. So a row with no log is unpaid only if the balances agree, or if its
    /// token has logged other rows and nothing else. The balances may be pruned later, so the verdict is kept.
    private static func isUnpaid(_ row: SafeRow, in use: SafeNonceUse, inexact: [Transfer]) -> Bool {
        guard let transfer = row.transfer else { return false }
        let isSameLanding: Bool =
            row.inclusion?.hash == use.inclusion.hash && row.inclusion?.block == use.inclusion.block
        let logsFaithfully: Bool =
            use.transfers.contains { $0.asset == transfer.asset } && !inexact.contains { $0.asset == transfer.asset }
        return use.unmoved.contains(transfer.payee) || logsFaithfully
            || (isSameLanding && row.status.outcome == .failed)
    }
}
