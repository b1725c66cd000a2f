import Accounts
import Codecs
import Envelope
import Ethereum

/// A movement as the books show it.
package struct Entry: Sendable {
    package enum Flag: String, Sendable {
        case failed
        case paidByContract = "internal"
        case withdrawal
        case nft
        /// The movement's token has not been added.
        case unverified
        case borrowedSymbol = "borrowed-symbol"
        case zeroValue = "zero-value"
        case dust
        /// The other party starts and ends like a contact, a payee or one of our own addresses.
        case lookalike
        case poisoning
    }

    package let movement: Movement
    package let account: Account
    package let chainID: ChainID
    package let denomination: Denomination
    /// What we call the other party.
    package let contact: String?
    package let claims: Claims
    /// The payout that it is a row of.
    package let batch: String?
    package let flags: [Flag]

    /// An entry that cost a fee is never hidden.
    var isHidden: Bool {
        movement.fee == nil && flags.contains { $0 == .poisoning || $0 == .unverified || $0 == .zeroValue }
    }
}

extension Entry: JSONConvertible {
    package var json: JSON {
        [
            "wallet": account.wallet, "address": movement.address, "chainId": chainID, "hash": movement.hash,
            "block": movement.block, "time": Timestamp.text(movement.time), "logIndex": movement.logIndex,
            "token": movement.asset, "tokenId": movement.item, "symbol": denomination.symbol,
            "decimals": denomination.decimals, "from": movement.sender, "to": movement.recipient,
            "amount": movement.amount, "fee": movement.fee ?? 0, "contact": contact, "reference": claims.reference,
            "memo": claims.memo, "flags": flags.map(\.rawValue), "batch": batch,
            "safeTxHash": movement.safeRow?.safeTxHash, "conversion": claims.payout.conversion,
        ]
    }
}

/// A change in a balance that no movement accounts for.
package struct Unexplained: Sendable, JSONConvertible {
    package let account: Account
    package let currency: AssetInfo
    package let amount: SignedAmount
    /// The block of the checkpoint at which the change showed.
    package let block: UInt64
    package let time: UInt64

    package var json: JSON {
        [
            "wallet": account.wallet, "address": account.address, "token": currency.id.contract,
            "symbol": currency.denomination.symbol, "decimals": currency.denomination.decimals, "amount": amount,
            "block": block,
        ]
    }
}

/// Reads the books as entries for a person.
package struct History: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    /// Visits the entries one at a time, oldest first, and returns how many were hidden.
    @discardableResult
    package func forEachEntry(
        of accounts: [Account], during period: Period, includingHidden: Bool, _ visit: (Entry) throws -> Void
    ) throws -> Int {
        let annotator = try Annotator(books)
        let byAddress: [Address: Account] = accounts.byAddress
        // With most addresses wanted, reading in the table's own order beats sorting.
        let isMost: Bool = byAddress.count > 1 && 2 * byAddress.count > annotator.ownCount
        var hidden: Int = 0
        try MovementTable(books).forEachMovement(of: isMost ? nil : Array(byAddress.keys), during: period) { movement in
            guard let account = byAddress[movement.address] else { return }
            let entry: Entry = try annotator.entry(movement, of: account)
            if entry.isHidden, !includingHidden { hidden += 1 } else { try visit(entry) }
        }
        return hidden
    }

    /// The latest entries, newest first, from among the last thousand movements.
    package func latestEntries(_ count: Int) throws -> [Entry] {
        let start: UInt64? = try database.value(
            "SELECT time FROM movements WHERE chain_id = ? ORDER BY time DESC LIMIT 1 OFFSET 1000", chainID)
        var entries: [Entry] = []
        try forEachEntry(
            of: AccountTable(store).all(), during: Period(start: start ?? 0, end: Period.always.end),
            includingHidden: false
        ) { entries.append($0) }
        return entries.suffix(count).reversed()
    }

    package func unexplained(of accounts: [Account], during period: Period = .always) throws -> [Unexplained] {
        let byAddress: [Address: Account] = accounts.byAddress
        let currencies: [AssetInfo] = try TokenTable(store).currencies(on: network)
        return try CheckpointTable(books).withRemainders().compactMap { checkpoint in
            guard (period.start..<period.end).contains(checkpoint.time), let amount = checkpoint.remainder,
                let account = byAddress[checkpoint.holding.address],
                let currency = currencies.first(where: { $0.id == checkpoint.holding.asset })
            else { return nil }
            return Unexplained(
                account: account, currency: currency, amount: amount, block: checkpoint.block, time: checkpoint.time)
        }
    }
}

extension [Account] {
    /// An address that is in two wallets goes by the first.
    var byAddress: [Address: Account] { Dictionary(keepingFirst: map { ($0.address, $0) }) }
}
