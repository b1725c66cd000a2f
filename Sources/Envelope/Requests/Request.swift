import Codecs
import Ethereum

/// One thing to be signed, with hints on which key should sign it.
package struct Request: Equatable, Sendable {
    package let id: UUID
    /// Nil where the input names no signer, as an unsigned transaction in hex does.
    package let from: Address?
    package let keyHint: KeyHint
    package let payload: Payload
    package let claims: Claims
    /// What the signature covers. It is computed from the payload, and never taken from outside.
    package let signingHash: Hash

    package init(
        id: UUID? = nil, from: Address?, keyHint: KeyHint = KeyHint(), payload: Payload, claims: Claims = Claims()
    ) {
        signingHash = payload.signingHash
        self.id = id ?? Self.derivedID(from: from, signingHash: signingHash)
        self.from = from
        self.keyHint = keyHint
        self.payload = payload
        self.claims = claims
    }

    /// Whether the id follows from the rest, so that a QR code can leave it out.
    package var hasDerivedID: Bool { id == Self.derivedID(from: from, signingHash: signingHash) }

    private static func derivedID(from: Address?, signingHash: Hash) -> UUID {
        UUID(version: 8, material: Hash(keccak: (from?.bytes ?? []) + signingHash.bytes).bytes)
    }
}

/// Where a key is said to be. It is only a hint: the key found there must give the sender's address.
package struct KeyHint: Equatable, Sendable {
    package let path: DerivationPath?
    package let fingerprint: Fingerprint?

    package init(path: DerivationPath? = nil, fingerprint: Fingerprint? = nil) {
        self.path = path
        self.fingerprint = fingerprint
    }
}

/// What the requester says about a request. None of it is signed, and none of it is trusted.
package struct Claims: Equatable, Sendable {
    package var memo: String?
    package var reference: String?
    package var origin: String?
    package var title: String?
    package var token: Denomination?

    package init(
        memo: String? = nil, reference: String? = nil, origin: String? = nil, title: String? = nil,
        token: Denomination? = nil
    ) {
        self.memo = memo
        self.reference = reference
        self.origin = origin
        self.title = title
        self.token = token
    }
}
