import Codecs
import Envelope
import Ethereum
import Failures

/// A review says what one request does, worked out from the bytes that would be signed.
package struct Review: Sendable {
    package typealias Field = (label: String, value: String)

    /// The screen finds the lines with these labels to add a payment's fee bumps to them.
    package static let feeLabel: String = "Fee, at most"
    package static let gasLabel: String = "Gas"
    /// A summary that leaves something out ends with this sentence.
    package static let cutShort: String = "More follows below."

    package let request: Request
    package let outflows: [Outflow]
    /// A request is not countable if more than `outflows` may leave.
    package let isCountable: Bool
    /// Whether a trade returns a token or an NFT that is not known here, and so may be worth nothing.
    package let hasUnknownReturn: Bool
    /// These are the protocols' contracts that draw on our allowances, or burn the tokens of our positions.
    package let counterparties: Set<Address>
    package internal(set) var findings: [Finding]
    /// This is nil unless the request itself is a Safe transaction, or the execution of one.
    package let safeReading: SafeReading?
    let intent: Hash
    let directory: ReviewIndex

    init(_ request: Request, directory: ReviewIndex) throws {
        let inspection = Inspection(request, directory: directory, keepsText: false)
        if let failure = inspection.failure { throw failure }
        self.request = request
        self.directory = directory
        intent = request.payload.transaction?.intent ?? request.signingHash
        outflows = inspection.outflows
        isCountable = inspection.isCountable
        hasUnknownReturn = inspection.hasUnknownReturn
        safeReading = inspection.safeReading
        counterparties = inspection.counterparties
        findings = inspection.findings.count > 1 ? inspection.findings.distinct : inspection.findings
    }

    /// The text says what leaves and to whom, then the details, then the digests. It is written anew on each use, so
    /// that a large batch holds no text.
    package var text: (summary: String, lines: [Field]) {
        let inspection = Inspection(request, directory: directory, keepsText: true)
        return (inspection.summary, inspection.lines)
    }

    package var summary: String { text.summary }
    package var lines: [Field] { text.lines }

    /// This is nil if the request names no chain.
    package var chainID: ChainID? { request.payload.chainID }

    /// Whether this is a transaction that only uses up its nonce.
    package var isCancel: Bool {
        guard let transaction = request.payload.transaction, let from = request.from else { return false }
        return transaction.call == Call(to: from) && transaction.authorizations.isEmpty
    }
}

extension Review: JSONConvertible {
    package var json: JSON {
        let (summary, lines) = text
        let fields: [JSON] = ([("Summary", summary)] + lines).map { ["label": $0, "value": $1] }
        return ["id": request.id, "lines": fields, "findings": findings]
    }
}
