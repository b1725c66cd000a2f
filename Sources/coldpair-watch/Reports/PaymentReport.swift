import Codecs
import Envelope
import Ethereum
import Failures
import Terminal
import Watcher

/// What `broadcast`, `status` and their kin print.
struct PaymentReport {
    let entries: [(payment: Payment, advice: String?)]
    let messages: [Message]
    private let store: Store

    init(_ standings: [Standing], messages: [Message] = [], in store: Store) {
        entries = standings.flatMap { standing in standing.payments.map { ($0, standing.advice(for: $0)) } }
        self.messages = messages
        self.store = store
    }

    var json: JSON {
        let report: JSON = ["transactions": entries.map { $0.payment.json(advice: $0.advice) }]
        return messages.isEmpty ? report : report.merging(["signatures": messages.map(\.json)])
    }

    func lines(in layout: Layout) throws -> [Line] {
        let networks: [Network] = try store.networks()
        var currencies: [UInt64: [Currency]] = [:]
        for network in networks.reversed() { currencies[network.chainID] = try store.currencies(on: network) }
        let blocks: [[Line]] =
            entries.map { payment, advice in
                [Line("\(payment.state.rawValue)  \(payment.id)", style: payment.style)]
                    + layout.fields(
                        payment.fields(among: currencies[payment.chainID] ?? []) + (advice.map { [("Next", $0)] } ?? [])
                    )
            } + messages.map { $0.lines(in: layout) }
        let counts: [String] = Payment.State.allCases.compactMap { state in
            let count: Int = entries.count { $0.payment.state == state }
            return count == 0 ? nil : "\(count) \(state.rawValue)"
        }
        let total: [[Line]] =
            entries.count > 1 ? [[Line("\(entries.count) payments: \(counts.joined(separator: ", ")).")]] : []
        return Array((blocks + total).joined(separator: [""]))
    }

    func print(on console: Console) throws { try console.result(json, lines(in: console.layout)) }

    /// Prints the report with `failure` beside it, and ends the command with that failure's status.
    func print(on console: Console, failingWith failure: Failure) throws -> Never {
        let error: JSON = ["code": failure.code.rawValue, "message": failure.message]
        try console.result(json.merging(["error": error]), lines(in: console.layout))
        console.note([Line("error: \(failure.cause).", style: .danger), Line("\(failure.nextStep).")])
        throw Reported(failure.code)
    }
}

extension Payment {
    fileprivate func json(advice: String?) -> JSON {
        [
            "id": id, "from": sender, "nonce": nonce, "hash": hash, "state": state.rawValue, "chainId": chainID,
            "to": transfer?.recipient ?? transaction.call.to, "token": transfer?.token,
            "amount": transfer?.amount ?? transaction.call.value,
            "block": landing?.block, "replacedBy": fate == .replaced ? landing?.hash : nil, "contract": createdContract,
            "batch": batch, "reference": claims.reference, "memo": claims.memo, "advice": advice,
        ]
    }

    fileprivate var style: Line.Style {
        [.failed, .dropped, .replaced, .unknown].contains(state) ? .warning : .strong
    }

    fileprivate func fields(among currencies: [Currency]) -> [(label: String, value: String)] {
        let fields: [(String, String?)] = [
            ("Does", purpose(among: currencies)), ("From", "\(sender), nonce \(nonce)"), ("Batch", batch),
            ("Reference", claims.reference), ("Memo", claims.memo), ("Hash", hash?.description),
            ("Block", landing.map { "\($0.block)" }), ("Contract", createdContract?.description),
        ]
        return fields.compactMap { label, value in value.map { (label, $0) } }
    }

    private func purpose(among currencies: [Currency]) -> String {
        guard let transfer else { return transaction.call.to.map { "call \($0)" } ?? "create a contract" }
        let denomination: Denomination? = currencies.first { $0.token == transfer.token }?.denomination ?? claims.token
        return "pay \(denomination?.format(transfer.amount) ?? "\(transfer.amount) units") to \(transfer.recipient)"
    }
}

extension Message {
    fileprivate var json: JSON {
        [
            "id": request.id, "from": request.from, "kind": request.payload.kind.rawValue, "signature": signature,
            "state": state.rawValue, "authorization": authorization,
        ]
    }

    /// The signature has a line to itself, so that it can be copied whole.
    fileprivate func lines(in layout: Layout) -> [Line] {
        [Line("\(state.rawValue)  \(request.id)", style: .strong)]
            + layout.fields([("Kind", request.payload.kind.rawValue), ("From", request.from?.description ?? "")])
            + (signature.map { [Line($0.description)] } ?? [])
    }
}
