import Accounts
import Codecs
import Ethereum
import Node

/// Decides what in a Safe's nonce and settings is an alarm. It asks neither node nor database.
struct SafeStateRules {
    /// What is known of a used Safe nonce. One of which nothing is known went to a transaction that is not ours.
    enum NonceUse {
        /// Its execution was found, and has raised whatever it should. These are the calls that it made for us.
        case inspected([SafeCall])
        /// Its execution has not been found. Each transaction that we know at the nonce would make one list of calls.
        case unverified([[SafeCall]])
    }

    struct Judgement {
        var alarms: [NewAlarm] = []
        /// Whether something waits for the proof that it is ours, so that the baseline must stay.
        var isOpen: Bool = false
    }

    /// Rivals at several nonces multiply the outcomes. Those beyond this many are alarms at once.
    private static let maxOutcomes: Int = 256

    let safe: Address
    let before: SafeBaseline
    let now: SafeState
    let head: BlockRef

    var usedNonces: Range<UInt64> { before.state.nonce..<max(before.state.nonce, now.nonce) }

    /// Unless it `mayWait`, a transaction of ours that is not shown to have run excuses nothing.
    func judge(_ uses: [UInt64: NonceUse], mayWait: Bool) -> Judgement {
        let unverified: [UInt64] = uses.filter { if case .unverified = $1 { true } else { false } }.keys.sorted()
        var alarms: [NewAlarm] = []
        // A delegatecall can write any nonce, so the range is never walked to its end.
        if let first = usedNonces.first(where: { uses[$0] == nil }),
            let last = usedNonces.last(where: { uses[$0] == nil })
        {
            alarms.append(alarm(forNonces: first...last))
        }
        if !mayWait, let first = unverified.first, let last = unverified.last {
            alarms.append(alarm(forNonces: first...last, hasUnconfirmedDraft: true))
        }
        if now.nonce < before.state.nonce {
            alarms.append(alarm(for: "nonce", inWords: "Safe nonce", "\(now.nonce)", expected: "\(before.state.nonce)"))
        }
        alarms += changedSettings(from: outcomes(of: uses, trustingDrafts: mayWait))
        return Judgement(alarms: alarms, isOpen: mayWait && !unverified.isEmpty)
    }

    /// The settings that our transactions can have led to. The first rests on none that is unverified.
    private func outcomes(of uses: [UInt64: NonceUse], trustingDrafts: Bool) -> [SafeSettings] {
        var outcomes: [SafeSettings] = [SafeSettings(before.state)]
        for (_, use) in uses.sorted(by: { $0.key < $1.key }) {
            let choices: [[SafeCall]] =
                switch use {
                case .inspected(let calls): [calls]
                case .unverified(let drafts): [[]] + (trustingDrafts ? drafts : [])
                }
            let all: [SafeSettings] = outcomes.flatMap { settings in choices.map { settings.after($0, by: safe) } }
            outcomes = Array(all.distinct.prefix(Self.maxOutcomes))
        }
        return outcomes
    }

    private func changedSettings(from outcomes: [SafeSettings]) -> [NewAlarm] {
        let settings = SafeSettings(now)
        return SafeSettings.Name.allCases.compactMap { name in
            let (actual, expected): (String, [String]) = (settings.text(of: name), outcomes.map { $0.text(of: name) })
            guard !expected.contains(actual), let first = expected.first else { return nil }
            return alarm(for: name.rawValue, inWords: name.words, actual, expected: first)
        }
    }

    private func alarm(for setting: String, inWords words: String, _ actual: String, expected: String) -> NewAlarm {
        NewAlarm(
            kind: .safeChanged, address: safe, description: "changed its \(words) from \(expected) to \(actual)",
            deduplicationKey: "safe \(setting) \(before.block) \(actual)", block: head.number, time: head.time,
            details: ["setting": setting])
    }

    private func alarm(forNonces nonces: ClosedRange<UInt64>, hasUnconfirmedDraft: Bool = false) -> NewAlarm {
        let (first, last): (UInt64, UInt64) = (nonces.lowerBound, nonces.upperBound)
        return NewAlarm(
            kind: .safeTransaction, address: safe,
            description: "used its Safe nonce \(first)" + (last > first ? " and later ones" : ""),
            deduplicationKey: "safe nonces \(first) \(last)", block: head.number, time: head.time,
            hasUnconfirmedDraft: hasUnconfirmedDraft, safeNonce: first)
    }
}
