/// What a restored backup knew of one address's nonces, and so which of them it may have forgotten.
struct RestoreHold {
    /// The next nonce, as far as the backup knows.
    let count: UInt64
    /// The lowest nonce that the backup saw in a block that was not final. Another transaction may have it now.
    let firstUnsettled: UInt64?
    /// Whether a draft since the restore has found that `count` is still the next nonce.
    let wasUnmoved: Bool

    /// The nonces that the store's own payments can account for, when the node's next one is `next`.
    func explainableNonces(upTo next: UInt64) -> Range<UInt64> {
        let end: UInt64 = wasUnmoved ? next : min(count, next)
        return min(firstUnsettled ?? count, count, end)..<end
    }

    /// The nonces that the person must be shown. `payments` are the refreshed ones at the explainable nonces.
    func forgottenNonces(upTo next: UInt64, payments: [Payment]) -> Range<UInt64>? {
        let sent: [Payment] = payments.filter { [.pending, .confirmed, .failed, .cancelled].contains($0.status.state) }
        return forgottenNonces(upTo: next, own: Set(sent.flatMap(\.nonces)))
    }

    /// The same for a Safe, whose nonces anyone may have used for a transaction that the store holds.
    func forgottenNonces(upTo next: UInt64, proposals: [SafeProposal]) -> Range<UInt64>? {
        forgottenNonces(upTo: next, own: Set(proposals.filter(\.isExecuted).map(\.nonce)))
    }

    private func forgottenNonces(upTo next: UInt64, own: Set<UInt64>) -> Range<UInt64>? {
        let explainable: Range<UInt64> = explainableNonces(upTo: next)
        if let first = explainable.first(where: { !own.contains($0) }) { return min(first, count)..<next }
        return explainable.upperBound < next ? count..<next : nil
    }

    /// The hold that remains after a draft has found no forgotten nonce. A lagging node also reports an unchanged
    /// nonce, so the hold is lifted only when a payment of ours has really used the backup's next nonce.
    func afterDrafting(at next: UInt64) -> RestoreHold? {
        next > count ? nil : RestoreHold(count: count, firstUnsettled: firstUnsettled, wasUnmoved: true)
    }
}
