import Codecs
import Ethereum
import Terminal
import Watcher

extension Command {
    static let balance = Command(
        "balance", ["[WALLET]"], summary: "Show what the wallets hold, all at one block", example: "savings"
    ) {
        invocation in
        let watcher: Watcher = try invocation.watcher()
        let (block, balances) = try watcher.balances(of: watcher.store.accounts(invocation.arguments.first))
        let rows: [[String]] = balances.map {
            [$0.account.label, $0.account.address.description, $0.currency.denomination.format($0.amount)]
        }
        try invocation.console.result(
            ["block": block, "balances": balances.map(\.json)],
            ["On \(watcher.network.name), at block \(block):"]
                + invocation.console.layout.table(["Wallet", "Address", "Balance"], rows))
    }
}

extension Balance {
    fileprivate var json: JSON {
        [
            "wallet": account.wallet, "address": account.address, "token": currency.token,
            "symbol": currency.denomination.symbol,
            "decimals": currency.denomination.decimals, "amount": amount,
        ]
    }
}
