import Ethereum
import Review

/// Works out what a batch takes from the budgets of one set of rules. Only one transaction at a nonce can be mined, and
/// a message that is signed twice is one message, so each counts once, at its largest.
struct BudgetCosts {
    private enum Purpose: Hashable {
        /// An execution that carries our approval goes by its sender's nonce, never by a Safe nonce that it claims.
        case nonce(NonceKey)
        case message(Hash, from: Address)
        /// A relay may have cost nothing, so it must not pay for anything else at its sender's nonce.
        case relay(intent: Hash, NonceKey)
    }

    private struct Key: Hashable {
        let purpose: Purpose
        let account: Address?
        let asset: ChainAsset
        let signer: Address?
    }

    private let signings: [PastRequest]
    /// What another wallet signed for a Safe was not charged to this wallet's budgets.
    private let isForWallet: Bool
    private var largest: [Key: UInt256] = [:]
    private var signedBefore: Set<Purpose> = []
    /// These Safe transactions have a signature or an approval in the journal.
    private var approvedIntents: Set<Hash> = []

    init(of reviews: [Review], after journal: [JournalEntry], for holder: Policy.Account?) {
        signings = reviews.map(PastRequest.init)
        isForWallet = if case .wallet = holder { true } else { false }
        let nonces = Set(signings.map(\.nonce))
        // Nothing vouches for the entries that a repair salvaged, so they must not make anything free.
        let start: Int = journal.lastIndex { $0.action == .repair } ?? 0
        for record in journal[start...].lazy.compactMap(\.signature) {
            let signing: PastRequest = record.signing
            if let use = signing.safeUse, use.role != .relay { approvedIntents.insert(use.intent) }
            guard nonces.contains(signing.nonce) else { continue }
            signedBefore.insert(.message(signing.signingHash, from: signing.from))
            let amounts = record.outflows.map { (key(for: signing, $0.asset, leaving: $0.from), $0.countedAmount) }
            largest.merge(Dictionary(amounts) { $0.plusOrMax($1) }, uniquingKeysWith: max)
        }
    }

    /// Records that the request at `index` lets `amount` of `asset` leave, and returns the part not charged before.
    mutating func charge(_ amount: UInt256, of asset: ChainAsset, leaving account: Address?, at index: Int) -> UInt256 {
        let signing: PastRequest = signings[index]
        let key: Key = key(for: signing, asset, leaving: account)
        if case .relay(let intent, _) = key.purpose, approvedIntents.contains(intent) { return 0 }
        if signedBefore.contains(.message(signing.signingHash, from: signing.from)) { return 0 }
        let counted: UInt256 = largest[key] ?? 0
        largest[key] = max(amount, counted)
        return amount.minus(counted) ?? 0
    }

    private func key(for signing: PastRequest, _ asset: ChainAsset, leaving account: Address?) -> Key {
        Key(
            purpose: Self.purpose(of: signing, leaving: account), account: account, asset: asset,
            signer: isForWallet ? signing.from : nil)
    }

    private static func purpose(of signing: PastRequest, leaving account: Address?) -> Purpose {
        let use: SafeUse? = signing.safeUse
        if use?.role == .signature, let safeNonce = use?.nonceKey(on: signing.chainID) { return .nonce(safeNonce) }
        guard let nonce = signing.nonce else { return .message(signing.signingHash, from: signing.from) }
        let nonceKey = NonceKey(nonce, of: signing.from, on: signing.chainID)
        guard let use, use.role == .relay, account != signing.from else { return .nonce(nonceKey) }
        return .relay(intent: use.intent, nonceKey)
    }
}
