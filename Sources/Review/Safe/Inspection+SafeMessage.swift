import Codecs
import Envelope
import Ethereum

extension Inspection {
    /// A `SafeMessage` holds only a hash. If the request brings the message that has this hash, that is no longer a
    /// claim, and it is reviewed as if the Safe signed it.
    func inspect(safeMessage content: Bytes, of safe: Address) {
        say("Sign a message in the name of the Safe \(directory.describe(safe: safe, on: chainID)).")
        show("Safe", directory.describe(safe: safe, on: chainID))
        guard let claimed = request.claims.safeMessage else { return inspect(safeMessage: content) }
        guard claimed.isVouchedFor(bySafeMessage: content) else {
            raise(.claimMismatch, "The message that comes with the request is not the one whose hash is signed.")
            return inspect(safeMessage: content)
        }
        let innerRequest = Request(from: safe, payload: claimed, claims: Claims(origin: request.claims.origin))
        let inner = Inspection(innerRequest, directory: directory, keepsText: keepsText)
        guard inner.failure == nil else { return inspect(safeMessage: content) }
        show("Message (hex)", "\(describe(content)), which stands for the message below")
        inside(call: 1, of: 0) { adopt(inner) }
        // The Safe's signature holds on the Safe's chain, where the same addresses may be other tokens.
        if !inner.outflows.isEmpty, inner.chainID != chainID { markUncountable() }
    }

    private func adopt(_ inner: Inspection) {
        say(inner.summary)
        for (label, value) in inner.lines { show(label, value) }
        for outflow in inner.outflows { count(outflow) }
        for contract in inner.counterparties { deal(with: contract) }
        for finding in inner.findings { raise(finding) }
        if inner.hasUnknownReturn { hasUnknownReturn = true }
        if !inner.isCountable { markUncountable() }
    }
}

extension Payload {
    /// Safes before 1.5.0 ask an owner that is a Safe about the whole EIP-712 preimage, not about its hash.
    fileprivate func isVouchedFor(bySafeMessage content: Bytes) -> Bool {
        switch kind {
        case .personalMessage: content == signingHash.bytes
        case .typedData: content == signingHash.bytes || Hash(keccak: content) == signingHash
        default: false
        }
    }
}
