import Ethereum

/// Compares a Safe transaction with the others at its Safe nonce. A nonce that is only claimed counts too, since here
/// it can only raise a finding.
struct SafeNonceCheck {
    private var uses: [NonceKey: [Hash: SafeUse.NonceEvidence]] = [:]
    private var pastNonces: Set<NonceKey> = []

    mutating func remember(_ signing: PastRequest, isPast: Bool) {
        guard let use = signing.safeUse, let nonceKey = use.nonceKey(on: signing.chainID) else { return }
        if isPast { pastNonces.insert(nonceKey) }
        if uses[nonceKey]?[use.intent] != .laterSignature { uses[nonceKey, default: [:]][use.intent] = use.evidence }
    }

    func findings(on signing: PastRequest) -> [Finding] { finding(on: signing).map { [$0] } ?? [] }

    private func finding(on signing: PastRequest) -> Finding? {
        guard let use = signing.safeUse, let nonceKey = use.nonceKey(on: signing.chainID), let others = uses[nonceKey]
        else { return nil }
        let nonce: String = "the Safe's nonce \(nonceKey.nonce)"
        if let earlier = others[use.intent] {
            guard !use.isRejection, [earlier, use.evidence].contains(.laterSignature) else { return nil }
            return Finding(
                .repeatPayment,
                "The same was signed here for \(nonce). An approval by sending names no nonce, so it pays a second "
                    + "time if the Safe needs fewer signatures than the execution holds.")
        }
        guard !use.isRejection else {
            let message: String = "This rejects what was signed with \(nonce), unless that is executed first."
            return Finding(code: .nonceReuse, severity: .notice, message: message)
        }
        let other: String = pastNonces.contains(nonceKey) ? "was signed before" : "is in this batch"
        return Finding(.nonceReuse, "Something else with \(nonce) \(other). Either may be executed, but not both.")
    }
}
