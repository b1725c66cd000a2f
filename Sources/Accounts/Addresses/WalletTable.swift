import AddressBook
import Codecs
import Database
import Envelope
import Failures
import Platform

/// The wallets, each with its pairing and its watched addresses.
package struct WalletTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    package func wallets() throws -> [Wallet] {
        try database.rows("SELECT name, pairing FROM wallets ORDER BY rowid", read: readWallet)
    }

    package func wallet(named name: String) throws -> Wallet {
        guard let wallet = try findWallet(named: name) else {
            try GroupTable(store).refuseGroup(named: name)
            throw Failure(.notFound, "there is no wallet \(name.quoted)", next: "See \(watcher: "wallet list")")
        }
        return wallet
    }

    /// The wallet of that name, or those of the group.
    package func wallets(named name: String) throws -> [Wallet] {
        try (GroupTable(store).findGroup(named: name)?.wallets ?? [name]).map(wallet(named:))
    }

    @discardableResult
    package func addWallet(named name: String, pairing: Pairing, count: UInt32, replacing: Bool) throws -> Wallet {
        if let capacity = pairing.capacity, count > capacity {
            throw Failure(
                .usage, "the source gives only \(pluralized(capacity, "address", "addresses"))",
                next: "Lower \(option: "count"), or pair again with more accounts")
        }
        return try database.transaction {
            let old: Wallet? = try findWallet(named: name)
            let groups: [String] = try GroupTable(store).namesOfGroups(with: name)
            if replacing {
                try FormerNameTable(store).keepNames(of: old?.accounts.map(\.address) ?? [])
                try database.run("DELETE FROM wallets WHERE name = ?", name)
            }
            try checkFree(walletName: name)
            try database.run("INSERT INTO wallets (name, pairing) VALUES (?, ?)", name, pairing.json())
            try watch(0..<count, of: pairing, named: name)
            for group in groups { try GroupTable(store).insert(name, into: group) }
            try old.map(stopWatching)
            return try wallet(named: name)
        }
    }

    package func watch(_ indexes: Range<UInt32>, of pairing: Pairing, named name: String) throws {
        for (index, account) in zip(indexes, try pairing.accounts(at: indexes)) {
            try database.run(
                "INSERT OR IGNORE INTO addresses (wallet, position, address, path) VALUES (?, ?, ?, ?)", name, index,
                account.address, account.path)
            try database.run(
                "INSERT OR IGNORE INTO watched (address, added_at) VALUES (?, ?)", account.address, Clock.now)
        }
    }

    package func renameWallet(_ old: String, to new: String) throws {
        try database.transaction {
            _ = try wallet(named: old)
            if !NameRule.same(old, new) { try checkFree(walletName: new) }
            try database.run("UPDATE wallets SET name = ? WHERE name = ?", new, old)
        }
    }

    /// The wallet's history stays, and so do its payments, since they still hold their nonces.
    package func removeWallet(named name: String) throws {
        try database.transaction {
            let wallet: Wallet = try wallet(named: name)
            try FormerNameTable(store).keepNames(of: wallet.accounts.map(\.address))
            try database.run("DELETE FROM wallets WHERE name = ?", wallet.name)
            try stopWatching(wallet)
        }
    }

    /// Stops watching those of a removed wallet's addresses that no other wallet has.
    private func stopWatching(_ old: Wallet) throws {
        for account in old.accounts {
            try database.run(
                "DELETE FROM watched WHERE address = ?1 AND NOT EXISTS (SELECT 1 FROM addresses WHERE address = ?1)",
                account.address)
        }
    }

    package func findWallet(named name: String) throws -> Wallet? {
        try database.rows("SELECT name, pairing FROM wallets WHERE name = ?", name, read: readWallet).first
    }

    private func checkFree(walletName name: String) throws {
        try Namespace(store).check(name, for: .wallet)
        guard try findWallet(named: name) != nil else { return }
        throw Failure(
            .exists, "there is already a wallet named \(name.quoted)",
            next: "Choose another name, or replace it with \(watcher: "wallet add", options: "force")")
    }

    private func readWallet(_ row: Row) throws -> Wallet {
        let name: String = try row.next()
        let pairing: Pairing = try row.next(Pairing.init(json:))
        let sql: String = "SELECT position, address, path FROM addresses WHERE wallet = ? ORDER BY position"
        let accounts: [Account] = try database.rows(sql, name) {
            Account(
                wallet: name, index: try $0.next(), address: try $0.next(),
                keyHint: KeyHint(path: try $0.next(), fingerprint: pairing.fingerprint), device: pairing.device)
        }
        guard !accounts.isEmpty else {
            throw Failure.damagedDatabase("the wallet \(name.quoted) has lost its addresses")
        }
        return Wallet(name: name, pairing: pairing, accounts: accounts)
    }
}
