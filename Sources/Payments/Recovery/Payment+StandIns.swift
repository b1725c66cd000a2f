import Codecs
import Envelope
import Ethereum
import Exports
import Failures

// A journal does not keep every transaction's bytes. Such an attempt has its true id and nonce, and a transaction with
// no gas stands in until a node or an old response shows the real one. A stand-in is never emitted.
extension Attempt {
    var isStandIn: Bool { transaction.gas == 0 && signature == nil }
}

extension Transaction {
    /// The call is the real one where the journal's intent proves it. Any other holds the intent as its data, so that
    /// it equals nothing else.
    init(standingInFor summary: SignedRequest.Summary, nonce: UInt64) {
        self.init(
            kind: .feeMarket, chainID: summary.chainID ?? 1, nonce: nonce, call: Call(to: summary.to), gas: 0,
            fees: Fees(cap: 0, tip: 0))
        for guess in [call] + summary.outflows.compactMap(\.transfer?.call) {
            call = guess
            if intent == summary.intent { return }
        }
        call = Call(to: summary.to, data: summary.intent.bytes)
    }
}

extension Payment {
    /// Puts the transaction in place of its stand-in, if it has one. The id proves that it is what was signed.
    mutating func learn(_ real: Transaction) {
        guard attempts.contains(where: \.isStandIn) else { return }
        let id: UUID = Request.derivedID(from: sender, signingHash: real.signingHash)
        guard real.nonce == nonce, let known = attempts.first(where: { $0.id == id && $0.isStandIn }) else { return }
        for (index, attempt) in attempts.enumerated() where attempt.isStandIn && attempt.isCancel == known.isCancel {
            attempts[index].transaction = real
            if attempt.id != id { attempts[index].transaction.gas = 0 }
        }
    }

    /// Whether it can still be paid, and only its old response holds its transaction.
    package var lacksTransaction: Bool { isOpen && attempts.allSatisfy { $0.isStandIn || $0.isCancel } }

    /// Whether it was signed before the recovery, and its response has not come back since.
    var lacksSignature: Bool { status == .signed && !isSigned }

    package var lackingAdvice: String {
        "It was signed before the recovery, and only that response holds its transaction. `broadcast` the response, "
            + "as JSON or hex, or `discard \(shortID)` and draft it again, which takes the same nonce."
    }

    func requireTransaction() throws {
        guard lacksTransaction else { return }
        throw Failure(
            .restored, "\(shortID) was signed before the recovery, and only that response holds its transaction",
            next: """
                Give the response to \(watcher: "broadcast"), as JSON or hex. Or run \
                \(watcher: "discard \(batch?.asShellWord ?? shortID)") and draft it again, which takes the same nonce
                """)
    }
}

extension [Payment] {
    /// Refuses to send again what only an old response can send.
    package func requireSignatureToResend() throws {
        guard contains(where: { $0.lacksSignature && !$0.isDiscarded }), !contains(where: \.isOnItsWay) else { return }
        throw Failure(
            .restored, "that was signed before the recovery, and only its response holds the signature",
            next: "Give the response to \(watcher: "broadcast"), or sign it again with \(command: "show")")
    }
}
