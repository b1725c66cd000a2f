import Ethereum
import Node

package struct Balance: Sendable {
    package let account: Account
    package let currency: Currency
    package let amount: UInt256
}

extension Watcher {
    /// Every balance at one block. A built-in token that was never added is listed only where there is some.
    package func balances(of accounts: [Account]) throws -> (block: UInt64, balances: [Balance]) {
        let block: UInt64 = try node.ask(.latestHeader).number
        let added = Set(try store.addedTokens(on: network.chainID).map(\.address))
        let currencies: [Currency] = try store.currencies(on: network)
        let queries: [Query<Balance>] = accounts.flatMap { account in
            currencies.map { currency in
                Query.balance(of: account.address, in: currency.token, at: .number(block))
                    .map { Balance(account: account, currency: currency, amount: $0) }
            }
        }
        let balances: [Balance] = try ask(each: queries, doing: "Reading balances")
        return (block, balances.filter { $0.amount > 0 || $0.currency.token.map(added.contains) ?? true })
    }
}
