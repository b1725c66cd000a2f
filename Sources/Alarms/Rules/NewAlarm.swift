import Accounts
import Codecs
import Ethereum
import Node

/// An alarm before it is stored.
package struct NewAlarm {
    /// What an alarm says that rests on the account's state alone. The transaction behind it may be found later.
    enum Symptom: Equatable {
        case nonce(UInt64)
        case safeNonce(UInt64)
        case fall(asset: AssetID, blocks: ClosedRange<UInt64>)
    }

    var kind: Alarm.Kind
    let address: Address
    /// It completes a sentence that starts with the wallet's name.
    var description: String
    /// What makes it the same alarm when it is met again, in whatever block.
    var deduplicationKey: String
    let block: UInt64
    let time: UInt64
    var hash: Hash?
    var nonce: UInt64?
    var asset: AssetID = .coin
    var recipient: Address?
    var amount: UInt256?
    /// The first block in which a balance can have fallen, where the alarm knows no more than that it has.
    var firstBlock: UInt64?
    /// Whether a payment was drafted at the nonce, and no node has shown which transaction used it.
    var hasUnconfirmedDraft: Bool = false
    var safeNonce: UInt64?
    /// Further members of the event, which only this kind has.
    var details: JSON = [:]

    /// Whether this tells what lay behind an earlier alarm, and so belongs in that one.
    func explains(_ symptom: Symptom) -> Bool {
        switch symptom {
        case .nonce(let used):
            return hash != nil && nonce == used
        case .safeNonce(let used):
            return hash != nil && safeNonce == used
        case .fall(let fallen, let blocks):
            let isLoss: Bool = kind == .tokenSent || kind == .coinSent
            return isLoss && firstBlock == nil && asset == fallen && blocks.contains(block)
        }
    }

    /// What the person and their command are told. `account` is nil if the address has been removed meanwhile.
    func event(of account: Account?, on network: Network) -> JSON {
        let place: String = hash.map { "in transaction \($0)" } ?? "by block \(block)"
        let doubt: String =
            hasUnconfirmedDraft ? "and it could not be shown to be our draft" : "with no draft of ours behind it"
        var event: JSON = [
            "kind": kind.rawValue, "network": network.name, "chainId": network.chainID, "wallet": account?.wallet,
            "address": address, "block": block, "time": Timestamp.text(time), "hash": hash,
            "message":
                "\(account?.label ?? address.description) \(description) on \(network.name), \(place), \(doubt).",
        ]
        if let amount { event = event.merging(["token": asset, "amount": amount]) }
        if hash != nil || kind == .nonceUsed || kind == .delegation { event = event.merging(["to": recipient]) }
        if let nonce { event = event.merging(["nonce": nonce]) }
        if let firstBlock { event = event.merging(["firstBlock": firstBlock]) }
        if let safeNonce { event = event.merging(["safeNonce": safeNonce]) }
        return event.merging(details)
    }
}

extension NewAlarm.Symptom {
    /// The nonce in words, where it is one.
    var nonceName: String? {
        switch self {
        case .nonce(let nonce): "nonce \(nonce)"
        case .safeNonce(let nonce): "Safe nonce \(nonce)"
        case .fall: nil
        }
    }

    /// Nil if the stored event already names its transaction, or never can.
    init?(ofEvent event: JSON) throws {
        guard event["hash"] == .null else { return nil }
        if let nonce: UInt64 = try event.optional("nonce") {
            self = .nonce(nonce)
        } else if let nonce: UInt64 = try event.optional("safeNonce") {
            self = .safeNonce(nonce)
        } else if event["firstBlock"] != nil || event["kind"] == .string(Alarm.Kind.tokenSent.rawValue) {
            // Release 0.1.0 did not store where a fall can have begun.
            let first: UInt64 = try event.optional("firstBlock") ?? 0
            self = .fall(
                asset: AssetID(contract: try event.optional("token")),
                blocks: try first...max(first, event.required("block")))
        } else {
            return nil
        }
    }
}
