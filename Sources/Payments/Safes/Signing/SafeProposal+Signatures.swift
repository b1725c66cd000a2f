import Accounts
import Codecs
import Ethereum
import Failures
import Review

extension SafeProposal {
    /// Takes an owner's signature. The proposal must be up to date, since only today's owners count.
    mutating func accept(_ signature: SafeSignature, allowing allowed: Set<Finding.Code>) throws {
        guard isOpen || signatures.contains(where: { $0.owner == signature.owner }) else { throw nonceUsedFailure }
        guard isOpen else { return }
        guard owners.contains(signature.owner) else {
            throw Failure(
                .wrongSignature,
                "the signature is not by an owner of the Safe \(safe) "
                    + "over its transaction with nonce \(nonce) on this chain",
                next: "Have one of the owners that \(watcher: "safe show") lists sign it; nothing was stored")
        }
        try reinstate(allowing: allowed)
        add(signature)
    }

    /// A discarded draft was given up, and another may have been drafted in its place.
    mutating func reinstate(allowing allowed: Set<Finding.Code>) throws {
        guard isDiscarded else { return }
        guard allowed.contains(.discarded) else {
            throw Failure(
                .discarded, "the Safe transaction \(id) was discarded",
                next: "Use the current request. To take this one up again, add \(allow: .discarded)")
        }
        reinstate()
    }

    var nonceUsedFailure: Failure {
        let user: String = inclusion.map { " in \($0.hash)" } ?? ""
        let cause: String =
            inclusion == nil || wasReplaced
            ? "the Safe has used the nonce \(nonce) of \(shortID)\(user)"
            : "the Safe transaction \(shortID) was executed\(user)"
        return Failure(.nonceUsed, cause, next: "Nothing was sent. See \(watcher: "status \(shortID)")")
    }
}
