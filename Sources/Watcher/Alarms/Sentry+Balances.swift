import Codecs
import Ethereum
import Node

// Checks on the accounts' own balances, for losses whose transactions cannot be seen.
extension Sentry {
    /// Coin leaves an account without code only by its nonce. One with code can be emptied by anybody's transaction.
    func checkRemainders(at block: UInt64, asking node: Node) throws {
        for checkpoint in try books.withRemainders() where checkpoint.block == block && checkpoint.holding.token == nil
        {
            let address: Address = checkpoint.holding.address
            guard let loss = checkpoint.remainder, loss.isNegative,
                let previous = try books.checkpoint(of: checkpoint.holding, before: checkpoint.block),
                previous.block >= starts[address] ?? .max, try !node.ask(.code(of: address)).isEmpty,
                try !wasCalledByDraft(address, after: previous, upTo: checkpoint),
                try !Permits.explain(lossOfCoin: loss.magnitude, by: address, at: block, books: books)
            else { continue }
            let incident = Incident(
                kind: .coinSent, address: address, deed: "lost \(books.network.coin.format(loss.magnitude))",
                details: ["token": JSON.null, "amount": loss.magnitude], cause: "coin \(checkpoint.block)")
            try books.raise(incident, block: checkpoint.block, time: checkpoint.time, hash: nil)
        }
    }

    private func wasCalledByDraft(_ address: Address, after start: Checkpoint, upTo end: Checkpoint) throws -> Bool {
        var isCalled: Bool = false
        let period = Period(start: start.time, end: end.time + 1)
        try books.store.forEachMovement(of: [address], on: books.chainID, during: period) { movement in
            guard movement.block > start.block, movement.token == nil, movement.recipient == address,
                let id = movement.payment
            else { return }
            isCalled =
                try isCalled || books.store.payments(withIDs: [id]).contains { !$0.transaction.call.data.isEmpty }
        }
        return isCalled
    }

    /// For blocks whose logs go unread, because the node refuses them or the person skips them. A token's balance may
    /// fall by no more than the drafts for the nonces that were used meanwhile would pay.
    func checkFalls(to amounts: [Holding: UInt256], counts: [Address: UInt64], at head: BlockStamp) throws {
        let payments: [Payment] = try books.store.payments(on: books.chainID)
        for (holding, amount) in amounts {
            let address: Address = holding.address
            guard let token = holding.token, let unit = tokens[token],
                let last = try books.checkpoint(of: holding, before: head.number),
                last.block >= starts[address] ?? .max, let fall = last.amount.minus(amount), fall > 0
            else { continue }
            let firstNonce: UInt64 = try books.count(of: address, before: last.block + 1) ?? 0
            let drafted: [Payment] = payments.filter {
                $0.sender == address && $0.nonce >= firstNonce && $0.nonce < counts[address] ?? 0
            }
            let paid: [UInt256] = drafted.map { $0.transfer.map { $0.token == token ? $0.amount : 0 } ?? .max }
            guard let loss = fall.minus(paid.reduce(0) { $0.plusOrMax($1) }), loss > 0 else { continue }
            let incident = Incident(
                kind: .tokenSent, address: address, deed: "lost \(unit.format(loss))",
                details: ["token": token, "amount": loss], cause: "fall \(token) \(last.block) \(loss)")
            try books.raise(incident, block: head.number, time: head.time, hash: nil)
        }
    }
}
