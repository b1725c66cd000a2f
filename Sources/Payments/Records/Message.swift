import Envelope
import Ethereum

/// A request for a signature that is not a transaction's. It holds no nonce, and is never sent to a node.
package struct Message: Sendable {
    package let request: Request
    package var signature: Signature?
    package var isDiscarded: Bool = false
    /// Whether a signer's export says that it was signed.
    var isRecovered: Bool = false

    package var state: Payment.State {
        isDiscarded ? .discarded : signature == nil && !isRecovered ? .unsigned : .signed
    }
}

extension Message {
    package var authorization: SignedAuthorization? {
        guard case .authorization(let authorization) = request.payload else { return nil }
        return signature.map { SignedAuthorization(authorization, signature: $0) }
    }
}
