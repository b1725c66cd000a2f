import Codecs
import Ethereum
import Failures
import Node
import Platform

package struct Balance: Sendable {
    package let account: Account
    package let currency: Currency
    package let amount: UInt256
}

/// What some accounts hold on one network.
package struct BalanceSheet: Sendable {
    package let network: Network
    package let block: UInt64
    package let balances: [Balance]
    /// Set if these are last known figures: how long ago the oldest of them was read.
    package let ageSeconds: UInt64?

    /// A built-in token that was never added is listed only where there is some.
    fileprivate init(
        of accounts: [Account], on network: Network, in store: Store, block: UInt64, amounts: [Holding: UInt256],
        ageSeconds: UInt64? = nil
    ) throws {
        let added = Set(try store.addedTokens(on: network.chainID).map(\.address))
        let currencies: [Currency] = try store.currencies(on: network)
        self.network = network
        self.block = block
        self.ageSeconds = ageSeconds
        balances = accounts.flatMap { account in
            currencies.compactMap { currency in
                amounts[Holding(address: account.address, token: currency.token)]
                    .map { Balance(account: account, currency: currency, amount: $0) }
            }
        }.filter { $0.amount > 0 || $0.currency.token.map(added.contains) ?? true }
    }
}

extension [Balance] {
    /// By asset. An address that is in two wallets counts once.
    package func totals() throws -> [(currency: Currency, amount: UInt256)] {
        var counted: Set<Holding> = []
        var sums: [Currency: UInt256] = [:]
        for balance in self
        where counted.insert(Holding(address: balance.account.address, token: balance.currency.token)).inserted {
            sums[balance.currency] = try balance.amount.plus(sums[balance.currency] ?? 0)
        }
        return map(\.currency).distinct.map { ($0, sums[$0] ?? 0) }
    }
}

extension Watcher {
    /// Every balance at one block. The latest are kept as the last known.
    package func balances(of accounts: [Account], at past: UInt64? = nil) throws -> BalanceSheet {
        let head: UInt64 = try node.ask(.head).number
        let block: UInt64 = past ?? head
        guard block <= head else {
            throw Failure(.notFound, "\(network.name) has no block \(block) yet", next: "Its latest is \(head)")
        }
        let holdings = Holding.all(of: accounts.map(\.address).distinct, in: try store.currencies(on: network))
        let reading: Reading = try read(holdings, at: block)
        let added: [Address] = past == nil ? try store.addedTokens(on: network.chainID).map(\.address) : []
        if let token = reading.unreadable.first ?? added.first(where: reading.absent.contains) {
            throw Failure.unreadableBalance(of: token)
        }
        if past == nil { try store.saveLastKnown(reading.amounts, at: block, on: network.chainID) }
        return try BalanceSheet(of: accounts, on: network, in: store, block: block, amounts: reading.amounts)
    }
}

extension Store {
    /// Nil unless each balance has been read at some time. The alarm's check rewrites only the balances that have
    /// changed, so each is at least as new as that check.
    package func lastKnownBalances(of accounts: [Account], on network: Network) throws -> BalanceSheet? {
        let wanted = Set(Holding.all(of: accounts.map(\.address), in: try currencies(on: network)))
        let rows: [(holding: Holding, amount: UInt256, block: UInt64, time: UInt64)] = try database.rows(
            """
            SELECT address, token, amount, max(last_balances.block, coalesce(alarm_checks.block, 0)),
                max(read_at, coalesce(checked_at, 0))
            FROM last_balances LEFT JOIN alarm_checks USING (chain_id) WHERE chain_id = ?
            """, network.chainID
        ) { (try Holding($0), try $0.next(), try $0.next(), try $0.next()) }.filter { wanted.contains($0.holding) }
        guard rows.count == wanted.count, let oldest = rows.min(by: { $0.time < $1.time }) else { return nil }
        return try BalanceSheet(
            of: accounts, on: network, in: self, block: oldest.block,
            amounts: Dictionary(keepingFirst: rows.map { ($0.holding, $0.amount) }),
            ageSeconds: max(Clock.now, oldest.time) - oldest.time)
    }

    func saveLastKnown(_ amounts: [Holding: UInt256], at block: UInt64, on chainID: UInt64, ifChanged: Bool = false)
        throws
    {
        let now: UInt64 = Clock.now
        try database.transaction {
            for (holding, amount) in amounts {
                try database.run(
                    """
                    INSERT INTO last_balances (chain_id, address, token, block, read_at, amount)
                    VALUES (?1, ?2, ?3, ?4, ?5, ?6)
                    ON CONFLICT DO UPDATE SET block = ?4, read_at = ?5, amount = ?6 WHERE amount <> ?6 OR NOT ?7
                    """, chainID, holding.address, holding.tokenKey, block, now, amount, ifChanged)
            }
        }
    }

    func forgetLastKnown(of token: Address, on chainID: UInt64) throws {
        try database.run("DELETE FROM last_balances WHERE chain_id = ? AND token = ?", chainID, token)
    }
}

extension Failure {
    static func unreadableBalance(of token: Address) -> Failure {
        Failure(
            .nodeRefused, "a balance could not be read from the token \(token)",
            next: "Try another node. If the token is broken, run `coldpair-watch token remove \(token)`")
    }

    /// Whether a node or an explorer let us down, as opposed to this machine or the person.
    package var isAboutServer: Bool {
        [.nodeUnreachable, .nodeSlow, .nodeBadReply, .nodeRefused, .wrongChain].contains(code)
    }
}
