import Ethereum

/// Says what a request does for one Safe transaction. The journal keeps this, so that a Safe's nonces and references
/// are checked as an account's are.
package struct SafeUse: Hashable, Sendable {
    package enum Role: String, Sendable {
        /// The request is an owner's signature of the Safe transaction.
        case signature
        /// The request is an execution that the Safe also takes for its sender's signature.
        case approval
        /// The request is an execution that adds no signature. Anyone could send it.
        case relay
    }

    /// Says what ties the request to its Safe nonce. An execution does not hold that nonce.
    package enum NonceEvidence: String, Sendable {
        /// The request itself, or a signature in it by someone known, is valid for this nonce only.
        case signature
        /// Such a signature is the second, after our approval, so the Safe reads it unless its threshold is 1.
        case laterSignature = "later-signature"
        case claim
    }

    package let role: Role
    package let safe: Address
    package let nonce: UInt64?
    package let evidence: NonceEvidence
    /// This is the hash that the Safe transaction would have at nonce 0, so it says all but the nonce.
    package let intent: Hash
    package let isRejection: Bool
    /// These are the references that the request claims for its rows.
    package let references: [String]

    package init(
        role: Role, safe: Address, nonce: UInt64?, evidence: NonceEvidence, intent: Hash, isRejection: Bool,
        references: [String]
    ) {
        self.role = role
        self.safe = safe
        self.nonce = nonce
        self.evidence = evidence
        self.intent = intent
        self.isRejection = isRejection
        self.references = references
    }

    /// Describes an owner's signature of `transaction`.
    package init(signing transaction: SafeTransaction, references: [String]) {
        self.init(
            role: .signature, safe: transaction.safe, nonce: transaction.nonce, evidence: .signature,
            intent: transaction.intent, isRejection: transaction.isRejection, references: references)
    }

    package func nonceKey(on chainID: ChainID?) -> NonceKey? {
        nonce.map { NonceKey($0, ofSafe: safe, on: chainID) }
    }
}

extension SafeTransaction {
    var intent: Hash { SafeTransaction(safe: safe, chainID: chainID, nonce: 0, call: call, gasTerms: gasTerms).hash }
}
