import Codecs
import Envelope
import Ethereum
import Node

/// Decides what is an alarm.
struct Sentry {
    let books: Books
    /// For each address, the last block before it was watched.
    let starts: [Address: UInt64]
    let tokens: [Address: Denomination]

    init(_ books: Books) throws {
        self.books = books
        starts = try books.watchStarts()
        tokens = Dictionary(
            keepingFirst: try books.store.tokens(on: books.chainID).map { ($0.address, $0.denomination) })
    }

    /// Anyone can log a transfer of nothing from any address, and a stranger's token can log whatever it likes.
    func guards(_ event: TokenEvent) -> Bool {
        tokens[event.token] != nil && event.amount > 0
            && [.transfer, .wrapping, .allowance, .permit2].contains(event.kind)
    }

    /// Notes what the transaction did with the address's key and tokens, and raises what nothing of ours explains.
    func inspect(_ activity: Activity, for address: Address, isDrafted: Bool) throws {
        let isEarlier: Bool = activity.stamp.number <= starts[address] ?? .max
        let nonce: UInt64? = activity.sender == address ? activity.executed?.transaction.listed.nonce : nil
        var incidents: [Incident] = isEarlier ? [] : try losses(in: activity, of: address, isDrafted: isDrafted)
        if let nonce {
            try books.recordUse(of: nonce, by: address, in: activity)
            if isDrafted || isEarlier {
                try activity.payee.map(books.store.remember(payee:))
            } else {
                // One alarm tells of both the nonce and what it was used for.
                if incidents.isEmpty { incidents = [use(of: nonce, by: address, in: activity)] }
                let wasCounted: Bool = try books.hasAlarm(of: address, cause: "nonce \(nonce)")
                incidents[0].cause = "nonce \(nonce)" + (wasCounted ? "" : " \(activity.hash)")
                incidents[0].details = incidents[0].details.merging(["nonce": nonce])
            }
        }
        for incident in incidents {
            try books.raise(incident, block: activity.stamp.number, time: activity.stamp.time, hash: activity.hash)
        }
        for (_, _, event) in activity.events where event.from == address && event.kind == .allowance {
            guard tokens[event.token] != nil else { continue }
            try books.database.run(
                "INSERT OR REPLACE INTO allowances VALUES (?, ?, ?, ?, ?, ?)", books.chainID, address, event.token,
                event.to, activity.stamp.number, event.amount)
        }
    }

    private func use(of nonce: UInt64, by address: Address, in activity: Activity) -> Incident {
        let call: Call? = activity.executed?.transaction.call
        let amount: UInt256 = activity.executed?.receipt.succeeded == true ? call?.value ?? 0 : 0
        let payment: String =
            " to send \(books.network.coin.format(amount)) to \(call?.to?.description ?? "a new contract")"
        return Incident(
            kind: .nonceUsed, address: address, deed: "used its nonce \(nonce)" + (amount > 0 ? payment : ""),
            details: ["token": JSON.null, "to": call?.to, "amount": amount], cause: "")
    }

    /// A drafted call may do as its contract likes. A payment or an approval answers only for the token that it calls,
    /// since whoever is paid can draw on an old allowance at that moment.
    private func losses(in activity: Activity, of address: Address, isDrafted: Bool) throws -> [Incident] {
        let draft: Call? = isDrafted ? activity.executed?.transaction.call : nil
        if let draft, Transfer(draft) == nil, !draft.data.starts(with: ERC20.approve.selector) { return [] }
        let own: [TokenEvent] = activity.events.map(\.event).filter { $0.from == address && $0.token != draft?.to }
        let paid: [ExplorerRow] = activity.internalPayments.filter { $0.sender == address }
        guard own.contains(where: guards) || !paid.isEmpty else { return [] }
        var permits = try Permits(of: address, in: activity, books: books)
        var incidents: [Incident] = []
        // Approvals go first, since a permit's use vouches for the transfer beside it.
        for event in own where guards(event) && !event.kind.isMovement {
            guard try !permits.explainsApproval(event), try !isWhatIsLeft(event, among: own, in: activity, permits)
            else { continue }
            incidents.append(incident(.tokenApproved, address, event.token, event.to, event.amount, activity))
        }
        let transfers: [(token: Address?, to: Address, amount: UInt256)] =
            own.filter { guards($0) && $0.kind.isMovement }.map { ($0.token, $0.to, $0.amount) }
            + paid.map { (nil, $0.recipient ?? .zero, $0.amount) }
        let sent: [Incident] = try transfers.filter { try !permits.explainsTransfer(of: $2, in: $0, to: $1) }
            .map { incident($0 == nil ? .coinSent : .tokenSent, address, $0, $1, $2, activity) }
        return sent + incidents
    }

    /// Older tokens log what is left of an allowance whenever it is drawn on.
    private func isWhatIsLeft(
        _ approval: TokenEvent, among events: [TokenEvent], in activity: Activity, _ permits: Permits
    )
        throws -> Bool
    {
        guard approval.kind == .allowance,
            events.contains(where: { $0.kind == .transfer && $0.token == approval.token })
        else { return false }
        let earlier: UInt256? = try books.database.value(
            """
            SELECT amount FROM allowances WHERE chain_id = ? AND owner = ? AND token = ? AND spender = ? AND block <= ?
            ORDER BY block DESC LIMIT 1
            """, books.chainID, approval.from, approval.token, approval.to, activity.stamp.number)
        return approval.amount <= max(earlier ?? 0, permits.approvedHere(of: approval.token, to: approval.to))
    }

    private func incident(
        _ kind: Alarm.Kind, _ address: Address, _ token: Address?, _ party: Address, _ amount: UInt256,
        _ activity: Activity
    ) -> Incident {
        let unit: Denomination = token.flatMap { tokens[$0] } ?? books.network.coin
        let text: String = unit.format(allowance: amount)
        return Incident(
            kind: kind, address: address,
            deed: kind == .tokenApproved ? "allowed \(party) to take \(text)" : "sent \(text) to \(party)",
            details: ["token": token, "to": party, "amount": amount],
            cause: "\(kind.rawValue) \(activity.hash) \(token ?? .zero) \(party) \(amount)")
    }
}

extension Store {
    /// The payment that has this very transaction among its attempts, discarded or not. The same payment at another
    /// fee is not ours: the key has signed something that we never asked for.
    func draft(behind listed: ListedTransaction) throws -> UUID? {
        let id: UUID? = listed.verified().map { Request(from: $0.sender, payload: .transaction($0.transaction)).id }
        return try database.value(
            """
            SELECT payment FROM attempts JOIN payments ON payments.id = payment WHERE attempts.id = ? OR hash = ?
            ORDER BY is_discarded LIMIT 1
            """, id, listed.hash)
    }
}
