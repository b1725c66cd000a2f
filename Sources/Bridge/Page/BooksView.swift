import Accounts
import Books
import Codecs
import Database
import Ethereum
import Failures
import Prices
import Reports
import Watcher

/// The page's balances and history, with their values if `serve` was given a currency.
struct BooksView {
    let bridge: Bridge
    let store: Store

    func balances(first count: Int, on chainID: ChainID) throws -> JSON {
        let session: ChainSession = try bridge.sessions(store).forChain(chainID)
        let snapshot: BalanceSnapshot = try BalanceReader(session).balances(
            of: AccountTable(store).accounts(first: count))
        let sheet = try BalanceSheet(snapshot, in: bridge.currency, by: session)
        let rows: [JSON] = try snapshot.balances.map {
            [
                "wallet": $0.account.label, "amount": $0.currency.denomination.format($0.amount).escaped,
                "value": text(of: try sheet.value(of: $0.amount, in: $0.currency), for: $0.amount),
            ]
        }
        return ["block": snapshot.block, "balances": rows]
    }

    /// The entries that `sync` has read, newest first. Address poisoning is left out, so that nobody copies from it.
    func history(latest count: Int) throws -> JSON {
        let books = Books(store, on: try NetworkTable(store).network(named: bridge.networkName))
        let valuer: Valuer? = try bridge.currency.map { try Valuer(in: $0, on: books.network, store: store) }
        let entries: [Entry] = try books.latestEntries(count + 1)
        let rows: [JSON] = try entries.prefix(count).map { entry in
            let movement: Movement = entry.movement
            let value: Value? = try valuer?.value(
                of: SignedAmount(movement.amount), in: movement.asset, on: Day(of: movement.time))
            return [
                "wallet": entry.account.label, "time": entry.moment, "direction": entry.direction,
                "amount": entry.signedAmount.escaped, "party": movement.counterparty,
                "notes": entry.notes.map(\.escaped), "hash": movement.hash, "logIndex": movement.logIndex,
                "value": entry.isCounted ? text(of: value, for: movement.amount) : nil,
            ]
        }
        return [
            "block": try CoverageReader(books).coverage(of: AccountTable(store).all())?.last, "entries": rows,
            "chainId": books.chainID, "hasOlder": entries.count > count,
        ]
    }

    private func text(of value: Value?, for amount: UInt256) -> String? {
        guard let currency = bridge.currency, amount > 0 else { return nil }
        return value?.description ?? "no price in \(currency)"
    }
}
