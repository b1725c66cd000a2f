import Ethereum

/// Finds transactions that would wait for a nonce which nobody here has signed.
struct NonceGaps {
    private var expected: [NonceKey.Space: UInt64] = [:]
    private let nonceKeys: Set<NonceKey>

    init(nonceKeys: Set<NonceKey>, past: [PastRequest], nextNonces: [Address: UInt64]) {
        self.nonceKeys = nonceKeys
        var lowest: [NonceKey.Space: UInt64] = [:]
        for nonceKey in nonceKeys { lowest[nonceKey.space] = min(nonceKey.nonce, lowest[nonceKey.space] ?? .max) }
        var afterPast: [NonceKey.Space: UInt64] = [:]
        for case let nonceKey? in past.lazy.map(\.nonceKey) where nonceKey.nonce < .max {
            afterPast[nonceKey.space] = max(nonceKey.nonce + 1, afterPast[nonceKey.space] ?? 0)
        }
        for (account, nonce) in lowest {
            expected[account] = nextNonces[account.sender] ?? afterPast[account] ?? nonce
        }
    }

    func finding(at nonceKey: NonceKey) -> Finding? {
        guard let next = expected[nonceKey.space], nonceKey.nonce > next,
            !nonceKeys.contains(NonceKey(nonceKey.nonce - 1, in: nonceKey.space))
        else { return nil }
        return Finding(
            .nonceGap,
            "Nonce \(nonceKey.nonce) waits for nonce \(nonceKey.nonce - 1), which is not known here. It may be mined much later."
        )
    }
}
