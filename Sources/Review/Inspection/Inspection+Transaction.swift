import Codecs
import Envelope
import Ethereum
import Failures

extension Inspection {
    func inspect(_ transaction: Transaction) {
        // Recovering an authorization's signer takes as long as reading some ten calls.
        let accessCount: Int = transaction.accessList.reduce(0) { $0 + 1 + $1.storageKeys.count }
        guard spend(steps: accessCount + 10 * transaction.authorizations.count) else { return }
        show("Network", chain.label)
        showSigner(as: "From")
        inspect(transaction.call, by: request.from)
        for signed in transaction.authorizations { inspect(signed) }
        show("Nonce", "\(transaction.nonce)")
        inspectFee(of: transaction)
        show("Transaction type", transaction.kind.title)
        for access in transaction.accessList {
            show(
                "Access list",
                ([access.address.description] + access.storageKeys.map(\.description)).joined(separator: " "))
        }
        if transaction.chainID == nil {
            raise(.noReplayProtection, "This transaction names no network, so anyone can repeat it on every network.")
        }
        if let rule = transaction.ruleBrokenUnderEveryFork(from: request.from) {
            raise(.cannotBeMined, "No block can hold this transaction: \(rule).")
        }
    }

    private func inspectFee(of transaction: Transaction) {
        let fee: UInt256 = transaction.worstCaseFeeOrMax
        show(Review.feeLabel, fee == .max ? "more than can be counted" : describe(fee, of: .coin))
        show(Review.gasLabel, transaction.price)
        check(fee: fee)
    }

    func check(fee: UInt256) {
        guard fee > chain.highFee else { return }
        raise(
            .highFee,
            "The fee can reach \(describe(fee, of: .coin)). More than \(describe(chain.highFee, of: .coin)) is unusual."
        )
    }

    private func inspect(_ signed: SignedAuthorization) {
        let account: String = signed.authority.map(describe) ?? "no account (its signature is not valid)"
        inspect(signed.authorization, of: account)
        show("Delegating account", account)
        show("Its signature", "\(signed.signature)")
    }

    /// Inspects an EIP-7702 authorization.
    func inspect(_ authorization: Authorization, of account: String) {
        let network: String =
            authorization.chainID == 0
            ? "every chain (chain id 0)"
            : authorization.chainID.asChainID.map { directory.chain($0).label } ?? "chain id \(authorization.chainID)"
        if authorization.address == .zero {
            say("Remove delegation: \(account) becomes a plain account again, on \(network).")
            show("Delegate to", "\(Address.zero) (remove delegation)")
            notice(.delegation, "This will remove delegation from \(account), on \(network).")
        } else {
            let code: String = describe(authorization.address)
            say("Give the code at \(code) full control of \(account), on \(network).")
            show("Delegate to", code)
            checkLikeness(of: authorization.address)
            raiseUncountable(
                .delegation, "The code at \(code) can take everything from \(account) at any time, on \(network).")
        }
        show("Delegation valid on", network)
        show("Delegation nonce", "\(authorization.nonce)")
    }
}
