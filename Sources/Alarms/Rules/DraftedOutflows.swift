import Accounts
import Books
import Codecs
import Envelope
import Ethereum
import Review

/// What a transaction that we drafted was shown to let out. It excuses that and no more, since whoever is paid can
/// draw on an old allowance in the same moment.
struct DraftedOutflows {
    /// The contracts that it calls.
    private let targets: [Address]
    /// Nil where the review could not tell. Such a call, a swap for one, may do as its contract likes.
    private var outflows: [Outflow]?
    /// These are the protocols' contracts that the transaction deals with.
    private let counterparties: Set<Address>

    private typealias Reading = (outflows: [Outflow]?, counterparties: Set<Address>)

    init(of call: Call, from sender: Address, on chainID: ChainID, transaction: Transaction?) throws {
        let request: Request? = transaction.map { Request(from: sender, payload: .transaction($0)) }
        targets = [call.to].compactMap { $0 }
        (outflows, counterparties) = try Self.read(call, on: chainID) { request }
    }

    init(of transaction: Transaction, from sender: Address, on chainID: ChainID) throws {
        try self.init(of: transaction.call, from: sender, on: chainID, transaction: transaction)
    }

    /// `calls` are those of a Safe transaction, and nil where it hands the Safe to other code.
    init(of calls: [SafeCall]?, in transaction: SafeTransaction) throws {
        // The Safe's calls to itself change its settings, which are judged from its state.
        let outward: [SafeCall] = calls?.filter { $0.target != transaction.safe } ?? []
        let shown: [Reading] = try outward.map { call in
            try Self.read(call.call, on: transaction.chainID) {
                let alone = SafeTransaction(
                    safe: transaction.safe, chainID: transaction.chainID, nonce: transaction.nonce, call: call)
                return Request(from: transaction.safe, payload: .typedData(try alone.typedData()))
            }
        }
        targets = outward.filter { Transfer($0.call) == nil }.map(\.target)
        outflows = calls == nil || shown.contains { $0.outflows == nil } ? nil : shown.flatMap { $0.outflows ?? [] }
        counterparties = Set(shown.flatMap(\.counterparties))
    }

    private static func read(_ call: Call, on chainID: ChainID, request: () throws -> Request?) throws -> Reading {
        if let transfer = Transfer(call) {
            let asset = ChainAsset(chainID: chainID, id: transfer.asset)
            return ([Outflow(kind: .payment, asset: asset, amount: transfer.amount, party: transfer.recipient)], [])
        }
        let review: Review? = try request().map { try BatchReview([$0], knowing: ReviewContext()).reviews[0] }
        let isApproval: Bool = call.data.starts(with: ERC20.approve.selector)
        return (review?.isCountable == true || isApproval ? review?.outflows ?? [] : nil, review?.counterparties ?? [])
    }

    /// What an execution takes from a Safe does not excuse the same loss of the account that sent it.
    func without(outflowsOf safes: [Address]) -> DraftedOutflows {
        var own: DraftedOutflows = self
        own.outflows = outflows?.filter { $0.from.map(safes.contains) != true }
        return own
    }

    var isOpaque: Bool { outflows == nil }

    /// The most that it lets out of one asset.
    func most(of asset: AssetID) -> UInt256 {
        guard let outflows else { return .max }
        return outflows.filter { $0.kind != .allowance && $0.asset.id == asset }.reduce(0) {
            $1.amount.plusOrMax($0)
        }
    }

    /// A token logs an allowance as it then stands, which need not be the amount that was drafted.
    func covers(approval event: TokenEvent) -> Bool {
        guard let outflows, !targets.contains(event.token) else { return true }
        // A protocol that is paid may use a permit, and the token may log what is left of its allowance.
        let isForPaying: Bool =
            counterparties.contains(event.to) || (event.to == Permit2.address && !counterparties.isEmpty)
        return outflows.contains {
            $0.asset.id.contract == event.token && (isForPaying || ($0.kind == .allowance && $0.party == event.to))
        }
    }

    /// Only the owner can unwrap, and some wrapped coins log that as a transfer to nobody. A protocol burns the tokens
    /// of a position or a debt in the same way.
    func covers(burning event: TokenEvent) -> Bool {
        event.kind == .wrapping || (event.to == .zero && (targets.contains(event.token) || !counterparties.isEmpty))
    }

    /// The token that was drafted, if the event repeats its payment. An old contract that forwards to a new one does
    /// that, since both log.
    func tokenEchoed(by event: TokenEvent) -> Address? {
        outflows?.first {
            $0.kind == .payment && $0.asset.id != .coin && $0.asset.id.contract != event.token && $0.party == event.to
                && $0.amount == event.amount
        }?.asset.id.contract
    }
}
