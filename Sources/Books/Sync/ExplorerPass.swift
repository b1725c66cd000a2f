import Codecs
import Ethereum
import Failures
import Node

/// Books the transactions that an explorer lists. Its word for a transaction is not taken: the node must have it.
struct ExplorerPass {
    private let catchUp: CatchUp
    private let explorer: Explorer

    init(_ catchUp: CatchUp, explorer: Explorer) {
        self.catchUp = catchUp
        self.explorer = explorer
    }

    /// `firstBlocks` says from which block on each address is to be asked about.
    func run(for firstBlocks: [Address: UInt64]) throws {
        let head: UInt64 = catchUp.reader.head.number
        for (index, (address, first)) in firstBlocks.enumerated() where first <= head {
            catchUp.session.observer.progress("Asking the explorer: \(index) of \(firstBlocks.count)")
            let blocks: ClosedRange<UInt64> = first...head
            let transactions: [ExplorerRow] = try explorer.transactions(of: address, in: blocks)
            let payments: [ExplorerRow] = try explorer.internalPayments(of: address, in: blocks)
            let rows: [ExplorerRow] = (transactions + payments).filter { blocks.contains($0.block) }
            let paymentsByHash: [Hash: [ExplorerRow]] = Dictionary(grouping: payments, by: \.hash)
            let listed: [Hash: UInt64] = Dictionary(keepingFirst: rows.map { ($0.hash, $0.block) })
            for chunk in listed.sorted(by: { $0.value < $1.value }).chunks(of: 1000) {
                try book(Dictionary(keepingFirst: chunk.map { ($0.key, $0.value) }), paymentsByHash, of: address)
                try catchUp.betweenSteps()
            }
        }
    }

    private func book(_ listed: [Hash: UInt64], _ payments: [Hash: [ExplorerRow]], of address: Address) throws {
        let transactions: [BlockTransaction] = try catchUp.reader.transactions(in: listed)
        if transactions.count < listed.count {
            catchUp.session.observer.warn(
                "The node cannot show \(pluralized(listed.count - transactions.count, "transaction")) of \(address). "
                    + "Any coin that moved there is listed as unexplained.")
        }
        let activities: [Activity] = try catchUp.reader.activities(of: transactions).map { activity in
            // Where the chain itself logs coin transfers, the receipt has them all.
            let isComplete: Bool = activity.internalPayments.contains { $0.log != nil || $0.sender == .zero }
            guard activity.executed?.receipt.succeeded == true, !isComplete else { return activity }
            var completed: Activity = activity
            completed.merge(
                (payments[activity.hash] ?? []).map {
                    InternalPayment(sender: $0.sender, recipient: $0.recipient ?? .zero, amount: $0.amount)
                })
            return completed
        }
        try catchUp.book(activities, for: [address])
    }
}
