import AddressBook
import Database
import Failures

/// Wallets that are read together under one name.
package struct WalletGroup: Sendable {
    package let name: String
    package let wallets: [String]
}

/// The groups of wallets. A group lasts as long as it has a wallet, so its name never stands for nothing.
package struct GroupTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    package func groups() throws -> [WalletGroup] {
        let names: [String] = try database.rows("SELECT DISTINCT name FROM group_members ORDER BY name") {
            try $0.next()
        }
        return try names.compactMap(findGroup(named:))
    }

    /// Creates the group, or adds the wallets to it.
    package func add(_ wallets: [String], to name: String) throws {
        try database.transaction {
            try Namespace(store).check(name, for: .group)
            let spelling: String = try findGroup(named: name)?.name ?? name
            for wallet in wallets { try insert(WalletTable(store).wallet(named: wallet).name, into: spelling) }
        }
    }

    /// Takes the wallets out of the group, or all of them if none is named. They stay watched.
    package func remove(_ wallets: [String], from name: String) throws {
        try database.transaction {
            guard let group = try findGroup(named: name) else {
                throw Failure(.notFound, "there is no group \(name.quoted)", next: "See \(watcher: "group list")")
            }
            for wallet in wallets.isEmpty ? group.wallets : wallets {
                guard group.wallets.contains(where: { NameRule.same($0, wallet) }) else {
                    throw Failure(
                        .notFound, "the group \(group.name.quoted) has no wallet \(wallet.quoted)",
                        next: "See \(watcher: "group list")")
                }
                try database.run("DELETE FROM group_members WHERE name = ? AND wallet = ?", name, wallet)
            }
        }
    }

    package func findGroup(named name: String) throws -> WalletGroup? {
        let members: [(group: String, wallet: String)] = try database.rows(
            "SELECT name, wallet FROM group_members WHERE name = ? ORDER BY wallet", name
        ) { (try $0.next(), try $0.next()) }
        return members.first.map { WalletGroup(name: $0.group, wallets: members.map(\.wallet)) }
    }

    func namesOfGroups(with wallet: String) throws -> [String] {
        try database.rows("SELECT name FROM group_members WHERE wallet = ?", wallet) { try $0.next() }
    }

    func insert(_ wallet: String, into group: String) throws {
        try database.run("INSERT OR IGNORE INTO group_members (name, wallet) VALUES (?, ?)", group, wallet)
    }

    /// Refuses a group's name where one wallet or one address is needed.
    func refuseGroup(named name: String) throws {
        guard let group = try findGroup(named: name) else { return }
        throw Failure(
            .wrongKind, "\(group.name.quoted) is a group, and one wallet is needed here",
            next: "Name one of its wallets, such as \(group.wallets[0].quoted)")
    }
}
