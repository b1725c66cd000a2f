import Accounts
import Alarms
import Codecs
import Database
import Ethereum
import Failures
import Reports
import Terminal

extension Option {
    fileprivate static let allNetworks = Option("--all-networks", help: "On the chosen network and each that you added")
    fileprivate static let block = Option("--block", "N", help: "At this block, if the node still has its state")
}

extension Command {
    static let balance = Command(
        "balance", ["[WALLET]"], summary: "Show what the wallets hold, all at one block",
        options: [.allNetworks, .block], example: "savings"
    ) { invocation in
        try invocation.refuse(.allNetworks, with: .block, .network)
        let store: Store = try invocation.store()
        let alarms: [Alarm] = try invocation.showAlarmBanner(from: store)
        let accounts: [Account] = try AccountTable(store).accounts(invocation.arguments.first)
        var report = BalanceReport()
        if invocation.has(.allNetworks) {
            for network in try NetworkTable(store).networksInUse() {
                do {
                    report.sheets.append(try invocation.balances(of: accounts, on: network, in: store))
                } catch let failure as Failure where failure.isAboutServer {
                    report.failures.append((network, failure))
                }
            }
        } else {
            report.sheets = [try invocation.balances(of: accounts, on: invocation.network(in: store), in: store)]
        }
        if report.sheets.isEmpty, report.failures.isEmpty { _ = try invocation.network(in: store) }
        let checks = try AlarmCheckReport(of: report.sheets.map(\.network) + report.failures.map(\.network), in: store)
        let layout: Layout = invocation.console.layout
        try invocation.console.result(
            report.json().merging(["alarms": alarms]).merging(checks.json), report.lines(layout) + checks.lines(layout))
        for (network, failure) in report.failures { invocation.console.warn("\(network.name): \(failure.message)") }
        if let first = report.failures.first { throw Reported(first.failure.code) }
    }
}

extension Invocation {
    fileprivate func balances(of accounts: [Account], on network: Network, in store: Store) throws -> BalanceSnapshot {
        let block: UInt64? = try number(.block, in: 0...UInt64.largestCount)
        do {
            return try BalanceReader(sessions(store).on(network)).balances(of: accounts, at: block)
        } catch let failure as Failure where block == nil && [.nodeUnreachable, .nodeSlow].contains(failure.code) {
            guard let known = try LastBalanceTable(store).lastKnownBalances(of: accounts, on: network) else {
                throw failure
            }
            console.warn("\(failure.cause). These are the last known figures.")
            return known
        }
    }
}
