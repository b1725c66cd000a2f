import Codecs
import Database
import Ethereum
import Node

package struct Balance: Sendable {
    package let account: Account
    package let currency: AssetInfo
    package let amount: UInt256
}

/// What some accounts hold on one network.
package struct BalanceSnapshot: Sendable {
    package let network: Network
    package let block: UInt64
    package let balances: [Balance]
    /// How long ago the oldest balance was read, if these are last known figures.
    package let ageSeconds: UInt64?

    /// A built-in token that was never added is listed only where there is some.
    init(
        of accounts: [Account], on network: Network, in store: Store, block: UInt64, amounts: [BalanceKey: UInt256],
        ageSeconds: UInt64? = nil
    ) throws {
        let added = Set(try TokenTable(store).addedTokens(on: network.chainID).map(\.address))
        let currencies: [AssetInfo] = try TokenTable(store).currencies(on: network)
        self.network = network
        self.block = block
        self.ageSeconds = ageSeconds
        balances = accounts.flatMap { account in
            currencies.compactMap { currency in
                amounts[BalanceKey(address: account.address, asset: currency.id)]
                    .map { Balance(account: account, currency: currency, amount: $0) }
            }
        }.filter { balance in
            let isAlwaysListed = balance.currency.id.contract.map(added.contains) ?? true
            return isAlwaysListed || balance.amount > 0
        }
    }
}

extension [Balance] {
    /// The total of each asset. An address that is in two wallets counts once.
    package func totals() throws -> [(currency: AssetInfo, amount: UInt256)] {
        var counted: Set<BalanceKey> = []
        var sums: [AssetInfo: UInt256] = [:]
        for balance in self
        where counted.insert(BalanceKey(address: balance.account.address, asset: balance.currency.id)).inserted {
            sums[balance.currency] = try balance.amount.plus(sums[balance.currency] ?? 0)
        }
        return map(\.currency).distinct.map { ($0, sums[$0] ?? 0) }
    }
}
