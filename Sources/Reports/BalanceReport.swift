import Accounts
import Codecs
import Ethereum
import Failures
import Terminal

/// Balances on one network or several, with their totals.
package struct BalanceReport {
    package var sheets: [BalanceSnapshot] = []
    package var failures: [(network: Network, failure: Failure)] = []

    package init(sheets: [BalanceSnapshot] = [], failures: [(network: Network, failure: Failure)] = []) {
        self.sheets = sheets
        self.failures = failures
    }

    /// The top level describes the first network, and `networks` each of them.
    package func json() throws -> JSON {
        let object: JSON = [
            "block": sheets.first?.block, "ageSeconds": sheets.compactMap(\.ageSeconds).max(),
            "balances": sheets.flatMap { sheet in sheet.balances.map { $0.json.merging(sheet.place) } },
            "totals": try sheets.flatMap { try $0.totals(of: $0.balances, named: [:]) },
            "walletTotals": try sheets.flatMap { sheet in
                try sheet.byWallet.flatMap { try sheet.totals(of: $1, named: ["wallet": $0]) }
            },
            "networks": sheets.map { $0.place.merging(["block": $0.block, "ageSeconds": $0.ageSeconds]) },
        ]
        return object.merging(failures.first.map { .error($1.code, "\($0.name): \($1.message)") } ?? [:])
    }

    package func lines(_ layout: Layout) throws -> [Line] {
        Array(try sheets.map { try $0.lines(layout) }.joined(separator: [""]))
    }
}

extension BalanceSnapshot {
    fileprivate var place: JSON { ["network": network.name, "chainId": network.chainID] }

    fileprivate var byWallet: [(wallet: String, balances: [Balance])] {
        let groups: [String: [Balance]] = Dictionary(grouping: balances, by: \.account.wallet)
        return balances.map(\.account.wallet).distinct.map { ($0, groups[$0] ?? []) }
    }

    fileprivate func totals(of balances: [Balance], named name: JSON) throws -> [JSON] {
        try balances.totals().map { name.merging($0.json).merging(["amount": $1]).merging(place) }
    }

    fileprivate func lines(_ layout: Layout) throws -> [Line] {
        func totalRows(_ label: String, _ balances: [Balance]) throws -> [[String]] {
            try balances.totals().map { [label, "total", $0.denomination.format($1)] }
        }

        let wallets: [(wallet: String, balances: [Balance])] = byWallet
        var rows: [[String]] = []
        for (wallet, balances) in wallets {
            // A scanned wallet has many empty addresses.
            rows += balances.filter { $0.amount > 0 || $0.account.index == balances[0].account.index }.map {
                [$0.account.label, $0.account.address.description, $0.currency.denomination.format($0.amount)]
            }
            if balances.contains(where: { $0.account.index != balances[0].account.index }) {
                rows += try totalRows(wallet, balances)
            }
        }
        if wallets.count > 1 { rows += try totalRows("All", balances) }
        let age: String = ageSeconds.map { ", as last known \(roughly(seconds: $0)) ago" } ?? ""
        return ["On \(network.name), at block \(block)\(age):"] + layout.table(["Wallet", "Address", "Balance"], rows)
    }
}

extension AssetInfo {
    fileprivate var json: JSON { ["token": id, "symbol": denomination.symbol, "decimals": denomination.decimals] }
}

extension Balance {
    fileprivate var json: JSON {
        (["wallet": account.wallet, "address": account.address] as JSON).merging(currency.json)
            .merging(["amount": amount])
    }
}
