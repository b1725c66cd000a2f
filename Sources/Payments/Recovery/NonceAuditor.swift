import Accounts
import Codecs
import Ethereum
import Node

/// Audits the nonces of recovered accounts, and holds drafting from the first that is not explained.
package struct NonceAuditor: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Only the books can show that no transaction has an authorization's nonce, so until then it is unproven.
    package func audit(keys: [Address], safes: [Address], hasBooks: Bool) throws -> [NonceAudit] {
        let counts: [UInt64] = try session.ask(
            each: keys.map { .transactionCount(of: $0, at: .latest) } + safes.map { .safeNonce(of: $0) },
            doing: "Reading nonces")
        return try zip(keys + safes, counts).map { address, count in
            let used: Range<UInt64> = try min(RestoreHolds(session).firstUnaccountedNonce(of: address), count)..<count
            let audit: NonceAudit =
                try safes.contains(address)
                ? audit(safe: address, used: used) : audit(key: address, used: used, hasBooks: hasBooks)
            try store.exclusively { try RestoreHolds(session).hold(after: audit) }
            return audit
        }
    }

    private func audit(key: Address, used: Range<UInt64>, hasBooks: Bool) throws -> NonceAudit {
        let stored: [Payment] = try PaymentTable(store).payments(of: key, nonces: used, on: network.chainID)
        let payments: [Payment] = try StatusUpdater(session).refresh(stored).payments
        let mined: [Payment] = payments.filter(\.isMinedAsSigned)
        let ownNonces: [UInt64] = mined.flatMap { $0.status.outcome == .cancelled ? [$0.nonce] : $0.nonces }
        let authorized: [UInt64] = try authorizedNonces(of: key, among: used)
        return NonceAudit(
            of: key, isSafe: false, used: used, explained: Set(ownNonces + (hasBooks ? authorized : [])),
            unproven: Set(payments.filter { $0.inclusion == nil }.flatMap(\.nonces) + authorized))
    }

    /// A thief can use the nonce of an authorization that was never sent. So no transaction may be known to have it,
    /// and the last nonce must also match the account's code.
    private func authorizedNonces(of key: Address, among used: Range<UInt64>) throws -> [UInt64] {
        let signed: [Authorization] = try DraftedAuthorizations(store).authorizations(of: key, on: network.chainID)
            .filter { used.contains($0.nonce) }
        guard !signed.isEmpty else { return [] }
        let transactions: [UInt64: Hash] = try NonceUseTable(store, on: network.chainID).uses(of: used, by: key)
        let delegate: Address = AccountCode(try node.ask(.code(of: key))).delegate ?? .zero
        return signed.filter { transactions[$0.nonce] == nil && ($0.nonce != used.last || $0.address == delegate) }
            .map(\.nonce)
    }

    private func audit(safe: Address, used: Range<UInt64>) throws -> NonceAudit {
        let proposals: [SafeProposal] = try SafeStatusUpdater(session).refresh(
            SafeProposalTable(store).proposals(of: safe, nonces: used, on: network.chainID))
        return NonceAudit(
            of: safe, isSafe: true, used: used,
            explained: Set(proposals.filter(\.isExecuted).map(\.nonce)),
            unproven: Set(proposals.filter { $0.inclusion == nil }.map(\.nonce)))
    }
}

extension Payment {
    /// Whether one of its own transactions has used the nonce. The same payment at another fee is someone else's.
    var isMinedAsSigned: Bool { inclusion.map { attempts.compactMap(\.hash).contains($0.hash) } ?? false }
}

extension SafeProposal {
    var isExecuted: Bool { inclusion != nil && !wasReplaced }
}
