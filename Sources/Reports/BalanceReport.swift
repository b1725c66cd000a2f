import Accounts
import Codecs
import Ethereum
import Failures
import Node
import Platform
import Prices
import Terminal

/// Balances on one network, and their values if a currency was asked for.
package struct BalanceSheet {
    package let snapshot: BalanceSnapshot
    fileprivate let valuer: Valuer?
    private let day: Day

    /// Fetches the prices of the block's day. Last known balances are valued by the stored prices of their own day.
    package init(_ snapshot: BalanceSnapshot, in currency: Currency?, by session: ChainSession) throws {
        self.snapshot = snapshot
        guard let currency, snapshot.ageSeconds == nil else {
            day = Day(of: Clock.now - min(Clock.now, snapshot.ageSeconds ?? 0))
            valuer = try currency.map { try Valuer(in: $0, on: snapshot.network, store: session.store) }
            return
        }
        guard let block = try session.node.ask(.stamp(snapshot.block)) else {
            throw Failure(.nodeBadReply, "the node has lost block \(snapshot.block)", next: "Try again")
        }
        day = Day(of: block.time)
        let held: [AssetInfo] = snapshot.balances.filter { $0.amount > 0 }.map(\.currency).distinct
        valuer = try Valuer(in: currency, fetching: held, on: day, by: session)
    }

    package func value(of amount: UInt256, in asset: AssetInfo) throws -> Value? {
        try valuer?.value(of: SignedAmount(amount), in: asset.id, on: day)
    }
}

/// Balances on one network or several, with their totals.
package struct BalanceReport {
    package var sheets: [BalanceSheet] = []
    package var failures: [(network: Network, failure: Failure)] = []
    private let currency: Currency?

    package init(in currency: Currency?) { self.currency = currency }

    /// The warnings are complete once the values have been asked for.
    package var warnings: [String] {
        sheets.flatMap { $0.valuer?.warnings ?? [] } + failures.map { "\($0.name): \($1.message)" }
    }

    /// The value of everything. It is nil if an asset has no price, or if a network could not be read.
    package func totalValue() throws -> Value? {
        guard let currency else { return nil }
        var sum = ValueSum(in: currency)
        for sheet in sheets {
            for (asset, amount) in try sheet.snapshot.balances.totals() {
                try sum.add(sheet.value(of: amount, in: asset), of: SignedAmount(amount))
            }
        }
        return failures.isEmpty ? sum.total : nil
    }

    /// The top level describes the first network, and `networks` each of them.
    package func json() throws -> JSON {
        let snapshots: [BalanceSnapshot] = sheets.map(\.snapshot)
        let object: JSON = [
            "block": snapshots.first?.block, "ageSeconds": snapshots.compactMap(\.ageSeconds).max(),
            "balances": try sheets.flatMap { sheet in
                try sheet.snapshot.balances.map {
                    try sheet.json(
                        $0.amount, of: $0.currency, named: ["wallet": $0.account.wallet, "address": $0.account.address])
                }
            },
            "totals": try sheets.flatMap { try $0.totals(of: $0.snapshot.balances, named: [:]) },
            "walletTotals": try sheets.flatMap { sheet in
                try sheet.byWallet.flatMap { try sheet.totals(of: $1, named: ["wallet": $0]) }
            },
            "networks": sheets.map {
                $0.place.merging(["block": $0.snapshot.block, "ageSeconds": $0.snapshot.ageSeconds])
            },
        ]
        return object.merging(currency == nil ? [:] : ["currency": currency, "value": try totalValue()])
            .merging(failures.first.map { .error($1.code, "\($0.name): \($1.message)") } ?? [:])
    }

    package func lines(_ layout: Layout) throws -> [Line] {
        let total: [[Line]] = try totalValue().map { [[Line("In all: \($0)", style: .strong)]] } ?? []
        return Array(try (sheets.map { try $0.lines(layout) } + total).joined(separator: [""]))
    }
}

extension BalanceSheet {
    fileprivate var place: JSON { ["network": snapshot.network.name, "chainId": snapshot.network.chainID] }

    fileprivate var byWallet: [(wallet: String, balances: [Balance])] {
        let groups: [String: [Balance]] = Dictionary(grouping: snapshot.balances, by: \.account.wallet)
        return snapshot.balances.map(\.account.wallet).distinct.map { ($0, groups[$0] ?? []) }
    }

    fileprivate func json(_ amount: UInt256, of asset: AssetInfo, named name: JSON) throws -> JSON {
        name.merging(["token": asset.id]).merging(asset.denomination.json).merging(["amount": amount]).merging(place)
            .merging(valuer == nil ? [:] : ["value": try value(of: amount, in: asset)])
    }

    fileprivate func totals(of balances: [Balance], named name: JSON) throws -> [JSON] {
        try balances.totals().map { try json($1, of: $0, named: name) }
    }

    fileprivate func lines(_ layout: Layout) throws -> [Line] {
        func cells(_ amount: UInt256, of asset: AssetInfo) throws -> [String] {
            [asset.denomination.format(amount)] + (valuer == nil ? [] : [try value(of: amount, in: asset).cell])
        }
        func totalRows(_ label: String, _ balances: [Balance]) throws -> [[String]] {
            try balances.totals().map { try [label, "total"] + cells($1, of: $0) }
        }

        let wallets: [(wallet: String, balances: [Balance])] = byWallet
        var rows: [[String]] = []
        for (wallet, balances) in wallets {
            // A scanned wallet has many empty addresses.
            rows += try balances.filter { $0.amount > 0 || $0.account.index == balances[0].account.index }.map {
                try [$0.account.label, $0.account.address.description] + cells($0.amount, of: $0.currency)
            }
            if balances.contains(where: { $0.account.index != balances[0].account.index }) {
                rows += try totalRows(wallet, balances)
            }
        }
        if wallets.count > 1 { rows += try totalRows("All", snapshot.balances) }
        let age: String = snapshot.ageSeconds.map { ", as last known \(roughly(seconds: $0)) ago" } ?? ""
        let headings: [String] = ["Wallet", "Address", "Balance"] + (valuer.map { [$0.currency.code] } ?? [])
        return ["On \(snapshot.network.name), at block \(snapshot.block)\(age):"] + layout.table(headings, rows)
    }
}
