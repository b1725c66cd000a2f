import Accounts
import Books
import Codecs
import Database
import Envelope
import Ethereum
import Exports
import Payments
import Review

/// What the messages that we drafted let others do to one account: permits, and the payments of a Safe that is
/// watched as a plain address.
///
/// Each grant explains one approval, and the transfers of one transaction up to its amount. Whatever its spender takes
/// later is an alarm, since that is how a broken or crooked contract empties a wallet.
struct ExpectedOutflows {
    struct Grant {
        let name: String
        let outflow: Outflow
        fileprivate let digest: Hash
        fileprivate let signer: Address?
        fileprivate var signature: Signature?
        /// A message that was given up unsigned counts only in a transaction that carries its signature.
        fileprivate var isWithdrawn: Bool = false
        fileprivate var isSafeTransaction: Bool = false
    }

    struct Use: Hashable {
        enum Purpose: String, CaseIterable, JSONReadable, Storable {
            case approval
            case transfer
            /// A fall in the coin's balance, whose transaction is not known.
            case balance
        }

        let grant: String
        let purpose: Purpose
    }

    /// The transaction in which grants are looked for.
    struct Evidence {
        let hash: Hash
        let block: UInt64
        /// Both are nil, and the calldata is empty, where only the transaction's logs are known.
        let sender: Address?
        let target: Address?
        let calldata: Bytes
    }

    private let grants: [Grant]
    /// Where each use happened. A fall in the balance has no hash.
    private var uses: [Use: (block: UInt64, hash: Hash?)]
    private(set) var newUses: [(use: Use, block: UInt64, hash: Hash?)] = []
    /// How much each grant has explained in the one transaction that draws on it.
    private var drawn: [String: UInt256] = [:]

    init(grants: [Grant], uses: [Use: (block: UInt64, hash: Hash?)]) {
        self.grants = grants
        self.uses = uses
    }

    /// A SafeTx binds only an account that has code to check it. That of a watched Safe is no grant, since the Safe's
    /// own log says whether it ran, so `takesSafeTx` is for code that is watched as a plain address.
    static func grants(in messages: [Message], of owner: Address, takesSafeTx: Bool, on chainID: ChainID) throws
        -> [Grant]
    {
        try messages.flatMap { message -> [Grant] in
            let request: Request = message.request
            guard case .typedData(let data) = request.payload, request.payload.chainID ?? chainID == chainID else {
                return []
            }
            if let inner = request.claims.safeMessage {
                guard data.verifyingContract == owner, inner.chainID ?? chainID == chainID else { return [] }
                // Each owner's part is a message of its own, and all of them are one grant.
                return try grants(by: Request(from: owner, payload: inner), in: message, of: owner)
            }
            let isOwners: Bool =
                data.primaryType == "SafeTx" ? takesSafeTx && data.verifyingContract == owner : request.from == owner
            return try isOwners ? grants(by: request, in: message, of: owner) : []
        }
    }

    private static func grants(by request: Request, in message: Message, of owner: Address) throws -> [Grant] {
        let grants: [Grant] = try BatchReview([request], knowing: ReviewContext()).reviews[0].outflows.enumerated()
            .map { Grant(name: "\(request.id)/\($0)", outflow: $1, message: message) }
        // A message may carry calls of another account. Only a Safe's own transaction can move the owner's coin.
        return grants.filter { $0.outflow.from == owner && ($0.isSafeTransaction || $0.outflow.asset.id != .coin) }
    }

    mutating func explainsApproval(_ event: TokenEvent, in evidence: Evidence) -> Bool {
        let matching: [Grant] = grants.filter {
            $0.outflow.kind == .allowance && $0.outflow.asset.id.contract == event.token && $0.outflow.party == event.to
                && $0.outflow.amount == event.amount
        }
        for grant in matching where !grant.isWithdrawn || evidence.carriesSignature(of: grant) {
            if claim(grant, for: .approval, in: evidence) { return true }
        }
        return false
    }

    /// The largest allowance that a permit of ours has given the spender in this transaction.
    func approved(_ token: Address, to spender: Address, in evidence: Evidence) -> UInt256 {
        grants.filter { $0.outflow.asset.id.contract == token && $0.outflow.party == spender }
            .filter { uses[Use(grant: $0.name, purpose: .approval)]?.hash == evidence.hash }
            .map(\.outflow.amount).max() ?? 0
    }

    mutating func explainsTransfer(of amount: UInt256, in asset: AssetID, to recipient: Address, _ evidence: Evidence)
        -> Bool
    {
        for grant in grants where grant.outflow.asset.id == asset {
            let total: UInt256 = amount.plusOrMax(drawn[grant.name] ?? 0)
            guard total <= grant.outflow.amount, isAtWork(grant, paying: recipient, in: evidence) else { continue }
            guard claim(grant, for: .transfer, in: evidence) else { continue }
            drawn[grant.name] = total
            return true
        }
        return false
    }

    /// All that the Safe's drafted payments could still take in coin.
    var mostCoin: UInt256 { unusedCoinPayments(at: nil).reduce(0) { $1.outflow.amount.plusOrMax($0) } }

    /// Without an explorer, a Safe's payments in coin show only as a fall in its balance. It must be one drafted
    /// payment, or the oldest few together.
    mutating func explainsLoss(ofCoin loss: UInt256, at block: UInt64) -> Bool {
        let unused: [Grant] = unusedCoinPayments(at: block)
        let choices: [[Grant]] = unused.map { [$0] } + unused.indices.map { Array(unused[...$0]) }
        let sum: ([Grant]) -> UInt256 = { $0.reduce(0) { $1.outflow.amount.plusOrMax($0) } }
        guard let paid = choices.first(where: { sum($0) == loss }) else { return false }
        for grant in paid { record(Use(grant: grant.name, purpose: .balance), block: block, hash: nil) }
        return true
    }

    /// A payment that was used at `block` itself still counts, since a block may be reconciled again.
    private func unusedCoinPayments(at block: UInt64?) -> [Grant] {
        grants.filter { grant in
            let isUsedElsewhere: Bool = uses.contains { $0.key.grant == grant.name && $0.value.block != block }
            return grant.outflow.asset.id == .coin && !grant.isWithdrawn && !isUsedElsewhere
        }
    }

    /// Logs do not say whose allowance a transfer drew on, so the transaction has to show that it was this one.
    private func isAtWork(_ grant: Grant, paying recipient: Address, in evidence: Evidence) -> Bool {
        guard grant.outflow.kind == .allowance else {
            let stands: Bool =
                (grant.isSafeTransaction && !grant.isWithdrawn) || evidence.carriesSignature(of: grant)
            return grant.outflow.party == recipient && stands
        }
        let approval: (block: UInt64, hash: Hash?)? = uses[Use(grant: grant.name, purpose: .approval)]
        if approval?.hash == evidence.hash { return true }
        let wasApprovedEarlier: Bool = approval.map { $0.block <= evidence.block } ?? false
        let isLimited: Bool = grant.outflow.amount.fits(bits: 128)
        let isBySpender: Bool = [evidence.sender, evidence.target].contains(grant.outflow.party)
        return (wasApprovedEarlier && isLimited && isBySpender) || evidence.carriesSignature(of: grant)
    }

    /// False if another transaction has used the grant for this.
    private mutating func claim(_ grant: Grant, for purpose: Use.Purpose, in evidence: Evidence) -> Bool {
        let use = Use(grant: grant.name, purpose: purpose)
        record(use, block: evidence.block, hash: evidence.hash)
        return uses[use]?.hash == evidence.hash
    }

    private mutating func record(_ use: Use, block: UInt64, hash: Hash?) {
        guard uses[use] == nil else { return }
        uses[use] = (block, hash)
        newUses.append((use, block, hash))
    }
}

extension ExpectedOutflows.Grant {
    init(name: String, outflow: Outflow, message: Message) {
        let request: Request = message.request
        self.init(name: name, outflow: outflow, digest: request.signingHash, signer: request.from)
        signature = message.signature
        isWithdrawn = message.isDiscarded && message.signature == nil
        if case .typedData(let data) = request.payload { isSafeTransaction = data.primaryType == "SafeTx" }
    }

    /// The grants of typed data that a recovery knows only by what the signer's review found in it.
    static func all(in summary: SignedRequest.Summary, of owner: Address, on chainID: ChainID) -> [Self] {
        guard summary.kind == .typedData, summary.chainID ?? chainID == chainID else { return [] }
        let id: UUID = Request.derivedID(from: owner, signingHash: summary.signingHash)
        return summary.outflows.enumerated().filter { $1.asset.id != .coin }.map {
            Self(name: "\(id)/\($0)", outflow: $1, digest: summary.signingHash, signer: owner)
        }
    }
}

extension ExpectedOutflows.Evidence {
    /// Each try costs a key recovery, and the calldata is a stranger's.
    private static let maxTries: Int = 256

    /// Whether the calldata holds the key's signature of the message, even one that never came back through us.
    fileprivate func carriesSignature(of grant: ExpectedOutflows.Grant) -> Bool {
        if let signature = grant.signature, calldata.contains(signature.r.word) { return true }
        return Signature.candidates(in: calldata).prefix(Self.maxTries).contains {
            $0.signer(of: grant.digest) == grant.signer
        }
    }
}
