import Ethereum

/// Finds transactions that would wait for a nonce which nobody here has signed.
struct NonceGaps {
    private var expected: [Slot.Account: UInt64] = [:]
    private let slots: Set<Slot>

    init(slots: Set<Slot>, knowledge: ReviewContext) {
        self.slots = slots
        var lowest: [Slot.Account: UInt64] = [:]
        for slot in slots { lowest[slot.account] = min(slot.nonce, lowest[slot.account] ?? .max) }
        var afterPast: [Slot.Account: UInt64] = [:]
        for case let slot? in knowledge.past.lazy.map(\.slot) where slot.nonce < .max {
            afterPast[slot.account] = max(slot.nonce + 1, afterPast[slot.account] ?? 0)
        }
        for (account, nonce) in lowest {
            expected[account] = knowledge.nextNonces[account.address] ?? afterPast[account] ?? nonce
        }
    }

    func finding(at slot: Slot) -> Finding? {
        guard let next = expected[slot.account], slot.nonce > next,
            !slots.contains(Slot(account: slot.account, nonce: slot.nonce - 1))
        else { return nil }
        return Finding(
            .nonceGap,
            "Nonce \(slot.nonce) waits for nonce \(slot.nonce - 1), which is not known here. It may be mined much later."
        )
    }
}
