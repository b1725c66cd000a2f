import Accounts
import Books
import Codecs
import Ethereum
import Node

/// The coin and the tokens whose losses are alarms.
struct GuardedAssets {
    let coin: Denomination
    let tokens: [Address: Denomination]

    /// Anyone can log a transfer of nothing from any address, and a stranger's token can log whatever it likes.
    func guards(_ event: TokenEvent) -> Bool {
        tokens[event.token] != nil && event.amount > 0
            && [.transfer, .wrapping, .allowance, .permit2].contains(event.kind)
    }

    func unit(of asset: AssetID) -> Denomination { asset.contract.flatMap { tokens[$0] } ?? coin }
}

/// One owner's allowance of one token to one spender.
struct AllowanceKey: Hashable {
    let owner: Address
    let token: Address
    let spender: Address

    init(of event: TokenEvent) { (owner, token, spender) = (event.from, event.token, event.to) }
}

/// Decides what in one transaction is an alarm for one address. It asks neither node nor database.
struct TransactionRules {
    struct Judgement {
        var alarms: [NewAlarm] = []
        /// Pairs of added tokens that logged one payment of ours between them.
        var echoes: [(token: Address, echo: Address)] = []
    }

    let activity: Activity
    let address: Address
    let assets: GuardedAssets
    /// Nil unless we drafted this very transaction.
    let draft: DraftedOutflows?
    /// The address's allowances as they were last logged before this transaction.
    let allowances: [AllowanceKey: UInt256]

    /// Whether anything left or was promised that a message of ours might explain.
    var hasLosses: Bool { !ownEvents.isEmpty || !coinPayments.isEmpty }

    func judge(expecting expected: inout ExpectedOutflows) -> Judgement {
        var judgement = Judgement()
        if draft?.isOpaque != true {
            // Approvals go first, since a permit's use vouches for the transfer beside it.
            let approvals: [NewAlarm] = unexplainedApprovals(expecting: &expected)
            judgement = unexplainedTransfers(expecting: &expected)
            judgement.alarms += approvals
        }
        guard draft == nil, let nonce = activity.nonce(of: address), !isDepositToSelf else { return judgement }
        // One alarm tells of both the nonce and what it was used for.
        for index in judgement.alarms.indices { judgement.alarms[index].description += " with its own key" }
        if judgement.alarms.isEmpty { judgement.alarms = [use(of: nonce)] }
        judgement.alarms[0].nonce = nonce
        judgement.alarms[0].deduplicationKey = "nonce \(nonce) \(activity.hash)"
        return judgement
    }

    private var ownEvents: [TokenEvent] {
        activity.events.map(\.event).filter { $0.from == address && assets.guards($0) }
    }
    private var coinPayments: [InternalPayment] { activity.internalPayments.filter { $0.sender == address } }

    private var evidence: ExpectedOutflows.Evidence {
        let call: Call? = activity.executed?.transaction.call
        return ExpectedOutflows.Evidence(
            hash: activity.hash, block: activity.stamp.number, sender: activity.sender, target: call?.to,
            calldata: call?.data ?? [])
    }

    /// Bridging coin to one's own address uses its nonce on the rollup, and was signed on the parent chain.
    private var isDepositToSelf: Bool {
        guard let transaction = activity.executed?.transaction, transaction.minted != nil else { return false }
        return transaction.call.to == address && transaction.call.data.isEmpty
    }

    private func unexplainedApprovals(expecting expected: inout ExpectedOutflows) -> [NewAlarm] {
        var alarms: [NewAlarm] = []
        for event in ownEvents where !event.kind.isMovement {
            if draft?.covers(approval: event) == true { continue }
            if expected.explainsApproval(event, in: evidence) { continue }
            if isWhatIsLeft(event, expecting: expected) { continue }
            alarms.append(alarm(.tokenApproved, .token(event.token), to: event.to, event.amount))
        }
        return alarms
    }

    /// Older tokens log what is left of an allowance whenever it is drawn on.
    private func isWhatIsLeft(_ approval: TokenEvent, expecting expected: ExpectedOutflows) -> Bool {
        let isDrawnOn: Bool = activity.events.contains { _, _, event in
            event.kind == .transfer && event.from == address && event.token == approval.token
        }
        guard approval.kind == .allowance, isDrawnOn else { return false }
        let permitted: UInt256 = expected.approved(approval.token, to: approval.to, in: evidence)
        return approval.amount <= max(allowances[AllowanceKey(of: approval)] ?? 0, permitted)
    }

    private func unexplainedTransfers(expecting expected: inout ExpectedOutflows) -> Judgement {
        var judgement = Judgement()
        // The transaction's own value is part of what the draft showed.
        let ownValue: UInt256 = activity.sender == address ? activity.executed?.transaction.call.value ?? 0 : 0
        var spent: [AssetID: UInt256] = [.coin: ownValue]
        func isWithinDraft(_ amount: UInt256, of asset: AssetID) -> Bool {
            let total: UInt256 = amount.plusOrMax(spent[asset] ?? 0)
            guard let draft, total <= draft.most(of: asset) else { return false }
            spent[asset] = total
            return true
        }

        for event in ownEvents where event.kind.isMovement {
            if draft?.covers(burning: event) == true || isWithinDraft(event.amount, of: .token(event.token)) {
                continue
            }
            if let paid = draft?.tokenEchoed(by: event), !judgement.echoes.contains(where: { $0.echo == event.token }) {
                judgement.echoes.append((paid, event.token))
            } else if !expected.explainsTransfer(of: event.amount, in: .token(event.token), to: event.to, evidence) {
                judgement.alarms.append(alarm(.tokenSent, .token(event.token), to: event.to, event.amount))
            }
        }
        for payment in coinPayments where !isWithinDraft(payment.amount, of: .coin) {
            if expected.explainsTransfer(of: payment.amount, in: .coin, to: payment.recipient, evidence) { continue }
            judgement.alarms.append(alarm(.coinSent, .coin, to: payment.recipient, payment.amount))
        }
        return judgement
    }

    private func use(of nonce: UInt64) -> NewAlarm {
        let call: Call? = activity.executed?.transaction.call
        let amount: UInt256 = activity.executed?.receipt.succeeded == true ? call?.value ?? 0 : 0
        let payment: String = " to send \(assets.coin.format(amount)) to \(call?.to?.description ?? "a new contract")"
        var alarm: NewAlarm = alarm(.nonceUsed, .coin, to: call?.to, amount)
        alarm.description = "used its nonce \(nonce)" + (amount > 0 ? payment : "")
        return alarm
    }

    private func alarm(_ kind: Alarm.Kind, _ asset: AssetID, to party: Address?, _ amount: UInt256) -> NewAlarm {
        let text: String = assets.unit(of: asset).format(allowance: amount)
        let other: Address = party ?? .zero
        return NewAlarm(
            kind: kind, address: address,
            description: kind == .tokenApproved ? "allowed \(other) to take \(text)" : "sent \(text) to \(other)",
            deduplicationKey: "\(kind.rawValue) \(activity.hash) \(asset.contract ?? .zero) \(other) \(amount)",
            block: activity.stamp.number, time: activity.stamp.time, hash: activity.hash, asset: asset,
            recipient: party,
            amount: amount)
    }
}
