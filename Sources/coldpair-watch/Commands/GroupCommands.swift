import Accounts
import Codecs
import Database
import Terminal

extension Command {
    static let groupAdd = Command(
        "group add", ["NAME", "WALLET..."], summary: "Put wallets in a group, whose name then reads them together",
        example: "company treasury payroll"
    ) { invocation in
        let table = GroupTable(try invocation.store())
        try table.add(Array(invocation.arguments.dropFirst()), to: invocation.arguments[0])
        try invocation.show(table.groups())
    }

    static let groupList = Command("group list", summary: "List the groups and their wallets") { invocation in
        try invocation.show(GroupTable(invocation.store()).groups())
    }

    static let groupRemove = Command(
        "group remove", ["NAME", "[WALLET...]"], summary: "Remove a group, or some wallets from it; they stay watched",
        example: "company payroll"
    ) { invocation in
        let table = GroupTable(try invocation.store())
        try table.remove(Array(invocation.arguments.dropFirst()), from: invocation.arguments[0])
        try invocation.show(table.groups())
    }
}

extension Invocation {
    fileprivate func show(_ groups: [WalletGroup]) throws {
        let objects: [JSON] = groups.map { ["name": $0.name, "wallets": $0.wallets] }
        let rows: [[String]] = groups.flatMap { group in group.wallets.map { [group.name, $0] } }
        try console.result(
            ["groups": objects],
            rows.isEmpty
                ? ["There is no group. `group add` adds one."] : console.layout.table(["Group", "Wallet"], rows))
    }
}
