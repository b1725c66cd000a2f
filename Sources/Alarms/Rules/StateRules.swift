import Accounts
import Books
import Codecs
import Ethereum
import Node

/// Decides what in one account's nonce, code and balances is an alarm. It asks neither node nor database.
struct StateRules {
    /// A used nonce whose transaction has not been inspected.
    enum OpenNonce: Equatable {
        /// Nothing was drafted for it, or the transaction that used it is not the draft.
        case foreign
        /// A payment was drafted for it, and the transaction that used it has not been found.
        case unverified
        /// Our own transaction used it, and its receipt could not be read.
        case ours
    }

    struct NonceJudgement {
        var alarms: [NewAlarm] = []
        /// These wait for the catch-up, and are alarms if that does not find our transaction at them.
        var unverified: [UInt64] = []
    }

    let address: Address
    let account: AccountStates.Account
    let head: BlockRef
    /// Whether the address is watched as a Safe, whose proxy may be yet to come.
    var isSafe: Bool = false

    /// `authorizations` are those that we drafted for the account, and `earlierCode` is nil if it was never read.
    func judge(_ nonces: [UInt64: OpenNonce], authorizations: [Authorization], earlierCode: Hash?) -> NonceJudgement {
        let last: UInt64? = nonces.keys.max()
        // A thief can use the nonce of an authorization that we drafted, so the last must also match the code.
        let authorized: [UInt64] = authorizations.filter { authorization in
            let matchesCode: Bool = authorization.address == account.code.delegate ?? .zero
            return nonces[authorization.nonce] != nil && (authorization.nonce != last || matchesCode)
        }.map(\.nonce)
        let open: [UInt64: OpenNonce] = nonces.filter { !authorized.contains($0.key) }
        let foreign: [UInt64] = open.filter { $1 == .foreign }.keys.sorted()
        var judgement = NonceJudgement(unverified: open.filter { $1 == .unverified }.keys.sorted())

        let isSafesCreation: Bool =
            isSafe && earlierCode == AccountCode([]).hash && SafeContract.proxyCodeHashes.contains(account.code.hash)
        let isCodeNew: Bool = earlierCode.map { $0 != account.code.hash && !isSafesCreation } ?? false
        let isCodeOurs: Bool = authorizations.contains {
            authorized.contains($0.nonce) && $0.address == account.code.delegate ?? .zero && !account.code.isContract
        }
        let mayHaveSetCode: Bool = earlierCode == nil ? foreign.last == last : isCodeNew && !isCodeOurs
        if let first = foreign.first {
            judgement.alarms = [alarm(forNonce: first, hasMore: foreign.count > 1, setCode: mayHaveSetCode)]
        } else if isCodeNew && !isCodeOurs {
            judgement.alarms = [codeAlarm]
        }
        return judgement
    }

    func alarm(forNonce nonce: UInt64, hasMore: Bool = false, setCode: Bool = false) -> NewAlarm {
        let delegate: Address? = setCode ? account.code.delegate : nil
        let use: String = "used its nonce \(nonce)" + (hasMore ? " and later ones" : "")
        return NewAlarm(
            kind: delegate == nil ? .nonceUsed : .delegation, address: address,
            description: delegate.map { "put itself under the code of \($0)" } ?? use,
            deduplicationKey: "nonce \(nonce)", block: head.number, time: head.time, nonce: nonce, recipient: delegate)
    }

    private var codeAlarm: NewAlarm {
        let delegate: Address? = account.code.delegate
        let change: String = account.code.isEmpty ? "lost its code" : "got new code"
        return NewAlarm(
            kind: delegate == nil ? .codeChanged : .delegation, address: address,
            description: delegate.map { "put itself under the code of \($0)" } ?? change,
            deduplicationKey: "code \(account.nonce) \(account.code.hash)", block: head.number, time: head.time,
            recipient: delegate)
    }

    /// How much of a fall neither the transactions that we have inspected nor our unread drafts account for.
    static func loss(
        from before: UInt256, to now: UInt256, movements: [Movement], of asset: AssetID, draftedAtMost drafted: UInt256
    ) -> UInt256 {
        // The sums saturate, so that a token which logs absurd amounts cannot stop the check.
        let available: UInt256 = movements.reduce(before) { $1.received(of: asset).plusOrMax($0) }
        let accounted: UInt256 = movements.reduce(now.plusOrMax(drafted)) {
            $1.sent(of: asset).plusOrMax($1.fee(in: asset)).plusOrMax($0)
        }
        return available.minus(accounted) ?? 0
    }

    func alarm(forLoss loss: UInt256, of asset: AssetID, in unit: Denomination, after block: UInt64)
        -> NewAlarm
    {
        NewAlarm(
            kind: asset == .coin ? .coinSent : .tokenSent, address: address, description: "lost \(unit.format(loss))",
            deduplicationKey: "fall \(asset.contract ?? .zero) \(block) \(loss)", block: head.number, time: head.time,
            asset: asset, amount: loss, firstBlock: min(block + 1, head.number))
    }
}
