import Accounts
import Codecs
import Ethereum
import Failures
import Node

extension Replacer {
    /// Outbids a transaction that another wallet has sent with a watched address's key.
    ///
    /// The transaction is not stored as a payment, so it is never sent again and never counts as one that we drafted.
    package func cancelForeign(_ hash: Hash, options: DraftOptions) throws -> Replacement {
        try store.exclusively {
            let foreign = try foreignTransaction(hash)
            let market = try marketWhileUnused(foreign.nonceKey(on: network.chainID))
            let rival = foreign.transaction.fees
            let live = try PaymentTable(store).payments(at: foreign.nonceKey(on: network.chainID), on: network.chainID)
                .filter {
                    !$0.isDiscarded
                }
            guard live.isEmpty else { return try replace(live, cancelling: true, options: options, rival: rival) }

            let isLegacy = market.head.baseFee == nil || options.isLegacy || options.gasPrice != nil
            let fees: Transaction.Fees = try self.fees(
                outbidding: ReplacementFees(rival: rival), isCancel: true, isLegacy: isLegacy, in: market,
                options: options)
            var priced = options
            if isLegacy {
                priced.gasPrice = fees.cap
            } else {
                priced.feeCap = fees.cap
                priced.tip = fees.tip
            }
            return Replacement(
                sent: PaymentStatuses(stored: []),
                draft: try void(foreign.nonceKey(on: network.chainID), options: priced))
        }
    }

    /// Drafts a payment of nothing at the nonce, which makes harmless whatever else was signed for it.
    func void(_ nonceKey: NonceKey, options: DraftOptions) throws -> Draft {
        var options = options
        options.nonce = nonceKey.nonce
        let order = Order(voidingNonceOf: nonceKey.sender)
        var drafter = try Drafter(
            session, from: AccountTable(store).account(nonceKey.sender.description), orders: [order], options: options)
        guard drafter.plan.isFree(nonceKey.nonce) else {
            throw Failure(
                .usage, "another draft holds the nonce \(nonceKey.nonce)", next: "Sending that draft voids this one")
        }
        let nonces: [UInt64] = try drafter.assignNonces(earlier: [[]])
        return try drafter.finish(drafter.price([order], at: nonces))
    }

    private func foreignTransaction(_ hash: Hash) throws -> VerifiedTransaction {
        guard let listed = try node.ask(Query.transaction(hash)).value, listed.hash == hash else {
            throw Failure(
                .notFound, "no payment has the hash \(hash), and the node of \(network.name) does not know it",
                next: "Check the hash and the network, and see \(watcher: "status")")
        }
        guard try !AccountTable(store).accounts(at: listed.sender).isEmpty else {
            throw Failure(
                .notFound, "that transaction is from \(listed.sender), which is not a watched address",
                next: "Only its sender can cancel it. If that is you, add the wallet first")
        }
        guard let verified = listed.verified() else {
            throw Failure(
                .unsupported, "that transaction is of a type that coldpair cannot replace, or its signature is wrong",
                next: "Cancel it in the wallet that sent it")
        }
        return verified
    }

    private func marketWhileUnused(_ nonceKey: NonceKey) throws -> FeeMarket {
        let view = try ChainView(of: [nonceKey.sender], by: session)
        guard !view.isUsed(nonceKey) else {
            throw Failure(
                .nonceUsed,
                "nonce \(nonceKey.nonce) of \(nonceKey.sender) has been used, so there is nothing to cancel",
                next: "See \(watcher: "history") after a \(command: "sync")")
        }
        return view.market
    }
}
