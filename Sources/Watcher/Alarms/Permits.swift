import Codecs
import Envelope
import Ethereum
import Review

/// What the messages that we drafted let others do in one transaction: permits, and a Safe's payments.
///
/// Each explains one approval, and the transfers of one transaction up to its amount. Whatever its spender takes
/// later is an alarm, since that is how a broken or crooked contract empties a wallet.
struct Permits {
    private struct Grant {
        let name: String
        let outflow: Outflow
        let signature: Signature?
        var left: UInt256
        var isApprovedHere: Bool = false
    }

    private let books: Books
    private let activity: Activity
    private var grants: [Grant]

    init(of owner: Address, in activity: Activity, books: Books) throws {
        self.books = books
        self.activity = activity
        grants = try Self.grants(of: owner, in: books)
    }

    /// Without an explorer, a Safe's payments in coin show only as a fall in its balance. It must be one drafted
    /// payment, or the oldest few together.
    static func explain(lossOfCoin loss: UInt256, by owner: Address, at block: UInt64, books: Books) throws -> Bool {
        let unused: [Grant] = try grants(of: owner, in: books).filter { grant in
            try grant.outflow.asset.token == nil
                && books.database.value(
                    "SELECT 1 FROM permit_uses WHERE chain_id = ? AND permit = ? AND block <> ?", books.chainID,
                    grant.name, block) != true
        }
        let choices: [[Grant]] = unused.map { [$0] } + unused.indices.map { Array(unused[...$0]) }
        guard let used = choices.first(where: { $0.reduce(0) { $1.left.plusOrMax($0) } == loss }) else { return false }
        for grant in used {
            try books.database.run(
                "INSERT OR IGNORE INTO permit_uses VALUES (?, ?, 'balance', ?, '')", books.chainID, grant.name, block)
        }
        return true
    }

    private static func grants(of owner: Address, in books: Books) throws -> [Grant] {
        try books.store.allMessages().flatMap { message -> [Grant] in
            let request: Request = message.request
            guard case .typedData(let data) = request.payload,
                request.payload.chainID ?? books.chainID == books.chainID,
                (data.primaryType == "SafeTx" ? data.verifyingContract : request.from) == owner
            else { return [] }
            return try BatchReview([request], knowing: Knowledge()).reviews[0].outflows.enumerated().map {
                Grant(name: "\(request.id)/\($0)", outflow: $1, signature: message.signature, left: $1.amount)
            }
        }
    }

    mutating func explainsApproval(_ event: TokenEvent) throws -> Bool {
        for (index, grant) in grants.enumerated()
        where grant.outflow.kind == .allowance && grant.outflow.asset.token == event.token
            && grant.outflow.party == event.to && grant.outflow.amount == event.amount
        {
            guard try use(grant, for: "approval") else { continue }
            grants[index].isApprovedHere = true
            return true
        }
        return false
    }

    func approvedHere(of token: Address, to spender: Address) -> UInt256 {
        grants.filter { $0.isApprovedHere && $0.outflow.asset.token == token && $0.outflow.party == spender }
            .map(\.outflow.amount).max() ?? 0
    }

    mutating func explainsTransfer(of amount: UInt256, in token: Address?, to recipient: Address) throws -> Bool {
        for (index, grant) in grants.enumerated() where grant.outflow.asset.token == token {
            guard let left = grant.left.minus(amount), isAtWork(grant, paying: recipient),
                try use(grant, for: "transfer")
            else { continue }
            grants[index].left = left
            return true
        }
        return false
    }

    /// Logs do not say whose allowance a transfer drew on, so the transaction has to show the permit or its spender.
    private func isAtWork(_ grant: Grant, paying recipient: Address) -> Bool {
        guard grant.outflow.kind == .allowance else { return grant.outflow.party == recipient }
        let call: Call? = activity.executed?.transaction.call
        if grant.isApprovedHere || grant.signature.map({ call?.data.contains($0.r.word) }) == true { return true }
        return grant.outflow.amount.fits(bits: 128) && [activity.sender, call?.to].contains(grant.outflow.party)
    }

    /// False if another transaction has used it.
    private func use(_ grant: Grant, for purpose: String) throws -> Bool {
        try books.database.run(
            "INSERT OR IGNORE INTO permit_uses VALUES (?, ?, ?, ?, ?)", books.chainID, grant.name, purpose,
            activity.stamp.number, activity.hash)
        return try books.database.value(
            "SELECT hash FROM permit_uses WHERE chain_id = ? AND permit = ? AND purpose = ?", books.chainID, grant.name,
            purpose) == activity.hash
    }
}
