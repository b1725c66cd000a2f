import Envelope
import Ethereum
import Failures

// A request that is itself a Safe transaction, or its execution, has a Safe nonce and rows. One that lies deeper inside
// a request has neither.
extension Inspection {
    /// Starts `safeReading` if the Safe transaction at hand is the request itself, and tells whether it did.
    func beginSafeReading(of call: SafeCall) -> Bool {
        guard safeReading == nil, !isInnerCall, let use = safeUse() else { return false }
        safeReading = SafeReading(use: use)
        let (claimed, actual) = (request.claims.rows.count, call.batch?.count ?? 1)
        if claimed > 0, claimed != actual {
            raise(
                .claimMismatch,
                "The request speaks of \(pluralized(claimed, "row")), but the Safe makes \(pluralized(actual, "call"))."
            )
        }
        return true
    }

    /// Records what `inspect` finds as the next row.
    func readRow(_ call: SafeCall, _ inspect: () -> Void) {
        let claims: Claims.Row = request.claims.rows.dropFirst(safeReading?.rows.count ?? 0).first ?? Claims.Row()
        let start = (outflows: outflows.count, findings: findings.count, lines: lines.count)
        inspect()
        if keepsText {
            let memo: String? = !isInnerCall && claims.memo == request.claims.memo ? nil : claims.memo
            let shown = Claims.Row(reference: claims.reference, memo: memo, payout: claims.payout)
            for (label, value) in shown.fields { show(label, value) }
        }
        let row = SafeReading.Row(
            call: call, claims: claims, findings: Array(findings[start.findings...]),
            outflows: start.outflows..<outflows.count, lines: start.lines..<lines.count)
        safeReading?.rows.append(row)
    }

    /// Shows what the signatures of the request's own execution tell.
    func showExecution() {
        guard keepsText, let use = safeReading?.use, let execution = ExecTransactionCall(request) else { return }
        if use.role == .approval {
            say("Sending this is also your signature as an owner.")
            show("Your approval", "given by sending this")
        }
        guard let nonce = use.nonce else { return }
        let mark: String = use.evidence == .claim ? " (unverified)" : ""
        show("Safe nonce\(mark)", "\(nonce)")
        show("safeTxHash\(mark)", "\(execution.transaction.hash)")
        for signer in execution.signers { show("Signed by\(mark)", address: signer.address) }
    }

    private func safeUse() -> SafeUse? {
        let references: [String] = request.claims.rows.compactMap(\.reference)
        if case .typedData(let data) = request.payload {
            return SafeTransaction(data).map { SafeUse(signing: $0, references: references) }
        }
        guard let execution = ExecTransactionCall(request) else { return nil }
        let owners: [Address] = directory.listedSafe(at: execution.transaction.safe, on: chainID)?.owners ?? []
        return execution.use(references: references) { signer in
            signer == request.from || owners.contains(signer) || directory.name(of: signer) != nil
        }
    }
}

extension ReviewIndex {
    /// Describes the Safe that acts. Here even one that nobody has vouched for has its name.
    package func describe(safe address: Address, on chainID: ChainID?) -> String {
        guard let safe = listedSafe(at: address, on: chainID) else { return describe(address) }
        return "\(address) (\(safe.isOwn ? "your Safe" : "Safe") \(safe.name.escaped))"
    }
}
