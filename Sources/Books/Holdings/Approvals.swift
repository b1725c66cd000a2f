import Accounts
import Codecs
import Envelope
import Ethereum
import Node
import Payments

/// Another address's right to take tokens from an account.
package struct Approval: Sendable, JSONConvertible {
    let candidate: LogCandidate
    package let denomination: Denomination
    package let isVerified: Bool
    /// An NFT's approval and an operator's have no amount.
    package let amount: UInt256?
    /// Permit2's allowances end by themselves.
    package let expiry: UInt64?

    package var account: Account { candidate.account }
    package var kind: String { candidate.kind.rawValue }
    package var token: Address { candidate.contract }
    package var spender: Address { candidate.spender }
    package var item: UInt256? { candidate.kind == .nftApproval ? candidate.item : nil }

    package var json: JSON {
        [
            "wallet": account.wallet, "address": account.address, "kind": kind, "token": token,
            "symbol": denomination.symbol, "decimals": denomination.decimals, "verified": isVerified,
            "spender": spender, "amount": amount, "tokenId": item, "expires": expiry.flatMap(Timestamp.text),
        ]
    }
}

extension LogCandidate {
    private static let allowance = ABIFunction(constant: "allowance(address owner, address spender)")
    private static let isApprovedForAll = ABIFunction(constant: "isApprovedForAll(address owner, address operator)")
    private static let getApproved = ABIFunction(constant: "getApproved(uint256 id)")

    /// Asks what the spender may take now, with 1 for an NFT or an operator. It is nil if the contract will not say.
    fileprivate func currentAllowance(at head: BlockRef) -> Query<(amount: UInt256, expiry: UInt64?)?> {
        let (owner, block): (ABIValue, UInt64) = (.address(account.address), head.number)
        switch kind {
        case .permit2:
            return ask(Permit2.allowance, owner, .address(contract), .address(spender), of: Permit2.address, at: block)
                .map { result in
                    guard let words = ABIDecoding((result.output ?? [])[...], as: [.uint256, .uint256])?.values,
                        let amount = words[0].uint, let expiry = words[1].uint?.asUInt64
                    else { return nil }
                    return (expiry >= head.time ? amount : 0, expiry)
                }
        case .nftApproval:
            return ask(ERC721.ownerOf, .uint(item), at: block).and(ask(Self.getApproved, .uint(item), at: block)).map {
                let isLive: Bool = $0.word?.word == account.address.word && $1.word?.word == spender.word
                return (isLive && spender != .zero ? 1 : 0, nil)
            }
        default:
            return ask(kind == .allowance ? Self.allowance : Self.isApprovedForAll, owner, .address(spender), at: block)
                .map { $0.word.map { ($0, nil) } }
        }
    }
}

/// Lists the approvals that are in force, and drafts their removal.
package struct ApprovalFinder: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// The approvals that the accounts have granted and that are still in force. `isComplete` is false if some logs
    /// were not searched, and the known tokens are then asked about `spender` directly.
    package func approvals(of accounts: [Account], fromBlock: UInt64?, spender: Address? = nil) throws -> (
        block: UInt64, approvals: [Approval], isComplete: Bool
    ) {
        let head: BlockRef = try node.ask(.head)
        let found: ApprovalCandidates = try approvalCandidates(
            of: accounts, spender: spender, from: fromBlock, upTo: head.number)
        // A long search may have outlasted the node's state of that block.
        let now: BlockRef = try node.ask(.head)
        let candidates: [LogCandidate] = found.all
        let allowances = Array(
            zip(
                candidates,
                try session.ask(each: candidates.map { $0.currentAllowance(at: now) }, doing: "Reading approvals")))
        LogCandidateSearch(session).warn(
            ofSilent: allowances.filter { $1 == nil }.map(\.0.contract), about: "what is approved")
        let known: [Token] = try TokenTable(store).tokens(on: network.chainID)
        let stated: [Address: Denomination] = try TokenCatalogue(store).statedDenominations(on: network.chainID)
        let live: [Approval] = allowances.compactMap { candidate, allowance in
            guard let allowance, allowance.amount > 0 else { return nil }
            let added: Denomination? = known.first { $0.address == candidate.contract }?.denomination
            return Approval(
                candidate: candidate,
                denomination: added ?? stated[candidate.contract] ?? Denomination(symbol: "?", decimals: 0),
                isVerified: added != nil,
                amount: [.allowance, .permit2].contains(candidate.kind) ? allowance.amount : nil,
                expiry: allowance.expiry)
        }
        if let refusal = found.refusal {
            // With no logs at all, an empty list would be a false comfort.
            guard !live.isEmpty else { throw refusal }
            observer.warn("No logs were searched: \(refusal.message)")
        }
        return (now.number, live, found.isComplete)
    }

    /// Drafts one transaction for each approval, all in one request.
    package func revoke(_ revocations: [Revocation], of account: Account, claims: Claims, options: DraftOptions) throws
        -> Draft
    {
        let orders: [Order] = revocations.map { revocation in
            var order = Order(revocation.call, claims: claims)
            order.place = "the token \(revocation.approval.token)"
            return order
        }
        if let safe = try SafeTable(store).safe(at: account.address, on: network) {
            return try SafeDrafter(session, from: safe, options: options).draft(orders)
        }
        return try store.exclusively {
            var drafter = try Drafter(session, from: account, orders: orders, options: options)
            let nonces: [UInt64] = try drafter.assignNonces(earlier: orders.map { _ in [] })
            return try drafter.finish(drafter.price(orders, at: nonces))
        }
    }
}
