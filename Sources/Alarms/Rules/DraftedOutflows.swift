import Accounts
import Books
import Codecs
import Envelope
import Ethereum
import Review

/// What a transaction that we drafted was shown to let out. It excuses that and no more, since whoever is paid can
/// draw on an old allowance in the same moment.
struct DraftedOutflows {
    private let target: Address?
    /// Nil where the review could not tell. Such a call, a swap for one, may do as its contract likes.
    private let outflows: [Outflow]?
    /// These are the protocols' contracts that the transaction deals with.
    private var counterparties: Set<Address> = []

    init(of call: Call, from sender: Address, on chainID: ChainID, transaction: Transaction?) throws {
        target = call.to
        if let transfer = Transfer(call) {
            let asset = ChainAsset(chainID: chainID, id: transfer.asset)
            outflows = [Outflow(kind: .payment, asset: asset, amount: transfer.amount, party: transfer.recipient)]
            return
        }
        let request: Request? = transaction.map { Request(from: sender, payload: .transaction($0)) }
        let review: Review? = try request.map { try BatchReview([$0], knowing: ReviewContext()).reviews[0] }
        counterparties = review?.counterparties ?? []
        let isApproval: Bool = call.data.starts(with: ERC20.approve.selector)
        outflows = review?.isCountable == true || isApproval ? review?.outflows ?? [] : nil
    }

    init(of transaction: Transaction, from sender: Address, on chainID: ChainID) throws {
        try self.init(of: transaction.call, from: sender, on: chainID, transaction: transaction)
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
        guard let outflows, event.token != target else { return true }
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
        event.kind == .wrapping || (event.to == .zero && (event.token == target || !counterparties.isEmpty))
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
