import Codecs
import Envelope
import Ethereum
import Failures

/// An inspection is one pass over a request, which gathers its outflows and findings, and on demand its text. The same
/// code does both, so the screen cannot say one thing while the policy counts another.
final class Inspection {
    private static let maxSteps: Int = 100_000
    private static let maxSentences: Int = 12

    let request: Request
    let directory: ReviewIndex
    let chainID: ChainID?
    let keepsText: Bool

    private(set) var lines: [Review.Field] = []
    private(set) var outflows: [Outflow] = []
    private(set) var findings: [Finding] = []
    private(set) var isCountable: Bool = true
    var hasUnknownReturn: Bool = false
    private(set) var counterparties: Set<Address> = []
    /// This failure is set once the request exceeds a limit.
    private(set) var failure: Failure?
    /// Outflows leave this account: the signer's, or the Safe whose transaction is being read.
    private(set) var account: Address?
    /// This is set if the request itself is a Safe transaction, or the execution of one.
    var safeReading: SafeReading?
    private(set) var sentences: [String] = []
    /// The position locates the current inner call: `[2, 1]` is the first call inside the second.
    private var position: [Int] = []
    private var depth: Int = 0
    private var steps: Int = 0

    init(_ request: Request, directory: ReviewIndex, keepsText: Bool) {
        self.request = request
        self.directory = directory
        self.keepsText = keepsText
        chainID = request.payload.chainID
        account = request.from
        switch request.payload {
        case .transaction(let transaction): inspect(transaction)
        case .personalMessage(let message): inspect(message: message, kind: "personal message (ERC-191)")
        case .plainMessage(let message): inspect(message: message.bytes, kind: "plain message, hashed with no prefix")
        case .typedData(let data): inspect(data)
        case .typedDataV1(let data): inspect(data)
        case .authorization(let authorization):
            showSigner(as: "Signer")
            inspect(authorization, of: request.from.map(describe) ?? "your account")
        }
        inspectClaims()
        if keepsText { showDigests() }
    }

    private func showDigests() {
        if case .typedData(let data) = request.payload { return showDigests(of: data) }
        if let call = request.payload.transaction?.call, !call.data.isEmpty {
            show("Calldata Digest", "\(call.calldataDigest)")
        }
        show("Signing hash", "\(request.signingHash)")
    }

    var summary: String {
        let rest: [String] = sentences.count > Self.maxSentences ? [Review.cutShort] : []
        return (sentences.prefix(Self.maxSentences) + rest).joined(separator: " ").escaped
    }

    var isInnerCall: Bool { !position.isEmpty }

    /// Adds a sentence to the summary.
    func say(_ sentence: @autoclosure () -> String) {
        if keepsText, sentences.count <= Self.maxSentences { sentences.append(sentence()) }
    }

    func show(_ label: @autoclosure () -> String, _ value: @autoclosure () -> String) {
        guard keepsText else { return }
        let place: String = position.isEmpty ? "" : "[\(position.map(String.init).joined(separator: "."))] "
        lines.append((place + label().escaped, value().escaped))
    }

    func raise(_ finding: Finding) { findings.append(finding) }

    func raise(_ code: Finding.Code, _ message: String) { raise(Finding(code, message)) }

    func notice(_ code: Finding.Code, _ message: String) {
        raise(Finding(code: code, severity: .notice, message: message))
    }

    /// Raises a finding about something whose outflow cannot be counted.
    func raiseUncountable(_ code: Finding.Code, _ message: String) {
        markUncountable()
        raise(code, message)
    }

    func markUncountable() { isCountable = false }

    func deal(with contract: Address) { counterparties.insert(contract) }

    func count(_ outflow: Outflow) {
        var outflow = outflow
        outflow.from = outflow.from ?? account
        outflows.append(outflow)
        if let party = outflow.party { checkLikeness(of: party) }
    }

    /// Runs `inspect` for what another account does, such as a Safe.
    func acting(as other: Address, _ inspect: () -> Void) {
        let outer: Address? = account
        account = other
        inspect()
        account = outer
    }

    /// Inspects the call with this number inside the current one.
    func inside(call number: Int, of size: Int, _ inspect: () -> Void) {
        position.append(number)
        passingOn(size, inspect)
        position.removeLast()
    }

    /// Runs `inspect` one level of calls deeper. Each level copies its data, so the size counts as work too.
    func passingOn(_ size: Int, _ inspect: () -> Void) {
        if depth >= Limit.nesting.maximum { failure = Limit.nesting.failure }
        guard spend(steps: 1 + size / 1024) else { return }
        depth += 1
        inspect()
        depth -= 1
    }

    /// Accounts for work whose amount the request decides. Returns false once the request is over any limit.
    func spend(steps count: Int) -> Bool {
        steps += count
        if steps > Self.maxSteps, failure == nil {
            failure = Failure(
                .limit, "the request is over the limit of 100,000 inner calls or values", next: "Split it")
        }
        return failure == nil
    }
}
