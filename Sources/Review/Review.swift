import Codecs
import Envelope
import Ethereum
import Failures

/// A review says what one request does, worked out from the bytes that would be signed. It never changes, and is a
/// class for the reason that `Request` is.
package final class Review: Sendable {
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
    package let findings: [Finding]
    /// This is nil unless the request itself is a Safe transaction, or the execution of one.
    package let safeReading: SafeReading?
    /// This is nil if the request names no chain.
    package let chainID: ChainID?
    /// This is set if the request is a transaction that makes one plain transfer, and nothing else is signed.
    package let plainTransfer: Transfer?
    /// Whether this is a transaction that only uses up its nonce.
    package let isCancel: Bool
    /// The most that a transaction can pay for gas. It is zero for anything else.
    package let fee: UInt256
    /// Only a transaction has a nonce.
    let nonce: UInt64?
    let intent: Hash
    let directory: ReviewIndex

    init(_ request: Request, directory: ReviewIndex) throws {
        let inspection = Inspection(request, directory: directory, keepsText: false)
        if let failure = inspection.failure { throw failure }
        self.request = request
        self.directory = directory
        chainID = inspection.chainID
        isCancel = request.isCancel
        plainTransfer = isCancel ? nil : request.plainTransfer
        let transaction: Transaction? = request.payload.transaction
        fee = transaction?.worstCaseFeeOrMax ?? 0
        nonce = transaction?.nonce
        intent = transaction?.intent ?? request.signingHash
        outflows = inspection.outflows
        isCountable = inspection.isCountable
        hasUnknownReturn = inspection.hasUnknownReturn
        safeReading = inspection.safeReading
        counterparties = inspection.counterparties
        findings = inspection.findings.count > 1 ? inspection.findings.distinct : inspection.findings
    }

    private init(_ other: Review, findings: [Finding]) {
        request = other.request
        directory = other.directory
        chainID = other.chainID
        isCancel = other.isCancel
        plainTransfer = other.plainTransfer
        fee = other.fee
        nonce = other.nonce
        intent = other.intent
        outflows = other.outflows
        isCountable = other.isCountable
        hasUnknownReturn = other.hasUnknownReturn
        safeReading = other.safeReading
        counterparties = other.counterparties
        self.findings = findings
    }

    func adding(_ more: [Finding]) -> Review { Review(self, findings: findings + more) }

    /// This is the review as a strict person sees it, with the strict warnings as dangers.
    var strict: Review { findings.contains(where: \.isStrict) ? Review(self, findings: findings.map(\.strict)) : self }

    /// The text says what leaves and to whom, then the details, then the digests. It is written anew on each use, so
    /// that a large batch holds no text.
    package var text: (summary: String, lines: [Field]) {
        let inspection = Inspection(request, directory: directory, keepsText: true)
        return (inspection.summary, inspection.lines)
    }

    package var summary: String { text.summary }
    package var lines: [Field] { text.lines }

    /// The parties are the recipients and spenders.
    var parties: [Address] { outflows.compactMap(\.party) }
}

extension Request {
    fileprivate var isCancel: Bool {
        guard case .transaction(let transaction) = payload, let from else { return false }
        return transaction.call.to == from && transaction.call == Call(to: from) && transaction.authorizations.isEmpty
    }

    fileprivate var plainTransfer: Transfer? {
        guard case .transaction(let transaction) = payload, transaction.accessList.isEmpty,
            transaction.authorizations.isEmpty
        else { return nil }
        return Transfer(transaction.call)
    }
}

extension Review: JSONConvertible {
    package var json: JSON {
        let (summary, lines) = text
        let fields: [JSON] = ([("Summary", summary)] + lines).map { ["label": $0, "value": $1] }
        return ["id": request.id, "lines": fields, "findings": findings]
    }
}
