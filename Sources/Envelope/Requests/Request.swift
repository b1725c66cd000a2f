import Codecs
import Ethereum

/// A request is one thing to be signed, with hints on which key should sign it. It never changes. It is a
/// class only because it is large, and a batch would otherwise hold and copy each several times.
package final class Request: Equatable, Sendable {
    package let id: UUID
    /// The sender is nil if the input names none, as with an unsigned transaction in hex.
    package let from: Address?
    package let keyHint: KeyHint
    package let payload: Payload
    package let claims: Claims
    /// The signature covers this hash. It is computed from the payload, and never taken from outside.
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

    /// The signing hash follows from the payload.
    package static func == (left: Request, right: Request) -> Bool {
        (left.id, left.from, left.keyHint, left.payload, left.claims)
            == (right.id, right.from, right.keyHint, right.payload, right.claims)
    }

    /// Whether the id follows from the rest, so that a QR code can leave it out.
    package var hasDerivedID: Bool { id == Self.derivedID(from: from, signingHash: signingHash) }

    package static func derivedID(from: Address?, signingHash: Hash) -> UUID {
        UUID(version: 8, material: Hash(keccak: (from?.bytes ?? []) + signingHash.bytes).bytes)
    }
}

/// A key hint says where to look for a key. It is not trusted: the key found there must give the sender's address.
package struct KeyHint: Equatable, Sendable {
    package let path: DerivationPath?
    package let fingerprint: Fingerprint?

    package init(path: DerivationPath? = nil, fingerprint: Fingerprint? = nil) {
        self.path = path
        self.fingerprint = fingerprint
    }
}
