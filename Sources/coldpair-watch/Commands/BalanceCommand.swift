import Accounts
import Alarms
import Codecs
import Database
import Ethereum
import Failures
import Prices
import Reports
import Terminal

extension Option {
    fileprivate static let block = Option("--block", "N", help: "At this block, if the node still has its state")
}

extension Command {
    static let balance = Command(
        "balance", ["[WALLET]"], summary: "Show what the wallets hold, all at one block",
        options: [.currency, .allNetworks, .block], example: "savings"
    ) { invocation in
        try invocation.refuse(.allNetworks, with: .block, .network)
        let currency: Currency? = try invocation.currency()
        let store: Store = try invocation.store()
        let alarms: [Alarm] = try invocation.showAlarmBanner(from: store)
        let accounts: [Account] = try AccountTable(store).accounts(invocation.arguments.first)
        let networks: [Network] = try invocation.networks(in: store)
        if currency != nil { try invocation.noteOtherNetworks(than: networks, in: store) }
        var report = BalanceReport(in: currency)
        for network in networks {
            do {
                let session: ChainSession = try invocation.sessions(store).on(network)
                report.sheets.append(
                    try BalanceSheet(invocation.balances(of: accounts, by: session), in: currency, by: session))
            } catch let failure as Failure where failure.isAboutServer && invocation.has(.allNetworks) {
                report.failures.append((network, failure))
            }
        }
        let checks = try AlarmCheckReport(of: networks, in: store)
        let layout: Layout = invocation.console.layout
        try invocation.console.result(
            report.json().merging(["alarms": alarms]).merging(checks.json), report.lines(layout) + checks.lines(layout))
        report.warnings.forEach(invocation.console.warn)
        if let first = report.failures.first { throw Reported(first.failure.code) }
    }
}

extension Invocation {
    fileprivate func balances(of accounts: [Account], by session: ChainSession) throws -> BalanceSnapshot {
        let block: UInt64? = try number(.block, in: 0...UInt64.largestCount)
        do {
            return try BalanceReader(session).balances(of: accounts, at: block)
        } catch let failure as Failure where block == nil && [.nodeUnreachable, .nodeSlow].contains(failure.code) {
            guard let known = try LastBalanceTable(session.store).lastKnownBalances(of: accounts, on: session.network)
            else {
                throw failure
            }
            console.warn("\(failure.cause). These are the last known figures.")
            return known
        }
    }
}
