import Accounts
import Alarms
import Codecs
import Database
import Ethereum
import Failures
import Platform
import Reports
import Terminal

extension Command {
    static let alarmList = Command(
        "alarm list", ["[WALLET]"], summary: "List the alarms that stand, on every network"
    ) { invocation in
        let store: Store = try invocation.store()
        let alarms: [Alarm] = try invocation.standingAlarms(of: invocation.arguments.first, in: store)
        let layout: Layout = invocation.console.layout
        guard !alarms.isEmpty else {
            let checks = try AlarmCheckReport(of: NetworkTable(store).networksInUse(), in: store)
            return try invocation.console.result(["alarms": alarms], ["No alarm stands."] + checks.lines(layout))
        }
        let safes: [Address] = try SafeTable(store).all().map(\.address)
        let isAboutSafe: Bool = try alarms.contains { try $0.json.optional("address").map(safes.contains) ?? false }
        let advice: [Line] = layout.paragraph(
            (isAboutSafe ? "For a Safe, first ask its other owners: one may have acted and not shared it. " : "")
                + "If you do not know what this was, move what is left to a new wallet, and see `approvals`. "
                + "Then run `alarm clear`.")
        try invocation.console.result(["alarms": alarms], alarms.flatMap { $0.lines(layout) } + advice)
    }

    static let alarmClear = Command(
        "alarm clear", ["[NUMBER]"], summary: "Clear one alarm, or all, once you have looked into it"
    ) { invocation in
        let table = AlarmTable(try invocation.store())
        let number: String? = invocation.arguments.first
        let alarms: [Alarm] = try table.standing().filter { number == nil || $0.number == number }
        if let number, alarms.isEmpty {
            throw Failure(.notFound, "no alarm \(number.quoted) stands", next: "See `coldpair-watch alarm list`")
        }
        try table.mark(alarms, as: .cleared)
        try invocation.console.result(
            ["cleared": alarms],
            alarms.flatMap { invocation.console.layout.paragraph("\($0.number): \($0.message)") } + [
                "Cleared \(pluralized(alarms.count, "alarm"))."
            ])
    }
}

extension Invocation {
    /// The alarms of a wallet or a group, or all. Those that are left out are counted aloud, so none goes unnoticed.
    fileprivate func standingAlarms(of wallet: String?, in store: Store) throws -> [Alarm] {
        let all: [Alarm] = try AlarmTable(store).standing()
        guard let wallet else { return all }
        let addresses = Set(try AccountTable(store).accounts(wallet).map(\.address))
        let own: [Alarm] = try all.filter { try $0.json.optional("address").map(addresses.contains) ?? true }
        if own.count < all.count {
            console.warn("\(pluralized(all.count - own.count, "alarm stands", "alarms stand")) for other wallets.")
        }
        return own
    }

    /// Shows the open alarms and returns them. It runs before any node is asked, so they show even if the command
    /// fails.
    @discardableResult
    func showAlarmBanner(from store: Store) throws -> [Alarm] {
        let alarms: [Alarm] = try AlarmTable(store).standing()
        guard !alarms.isEmpty else { return [] }
        let lines: [Line] =
            alarms.prefix(3).flatMap { $0.lines(console.layout) }
            + [
                "\(pluralized(alarms.count, "alarm stands", "alarms stand")). See `alarm list`, then `alarm clear`.",
                "",
            ]
        if console.isJSON { console.note(lines) } else { try Descriptor.standardOutput.write(lines) }
        return alarms
    }
}

extension Alarm {
    fileprivate var number: String { id.map { "\($0)" } ?? "(not stored)" }

    func lines(_ layout: Layout) -> [Line] { layout.paragraph("ALARM \(number): \(message)", style: .danger) }
}
