import Codecs
import Database
import Envelope
import Ethereum
import Failures

/// Reads watched addresses as rows alone. Reading a whole `Wallet` derives a key to check its pairing, and loads all
/// of its addresses.
package struct AccountTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// `text` is `NAME`, `NAME/3` or a watched address.
    package func account(_ text: String) throws -> Account {
        if let account = try findAccount(named: text) { return account }
        guard Address.looksLike(text) else { return try WalletTable(store).wallet(named: text).accounts[0] }
        let address = try Address(parsing: text)
        let accounts: [Account] = try accounts(at: address)
        guard let account = accounts.first(where: { $0.keyHint.path != nil }) ?? accounts.first else {
            throw Failure(.notFound, "\(address) is not watched", next: "Add it with \(watcher: "wallet add")")
        }
        return account
    }

    package func all() throws -> [Account] { try accounts(where: "true") }

    /// Every address of the wallet or group `NAME`, the one of `NAME/3`, or all watched addresses if there is no name.
    package func accounts(_ text: String?) throws -> [Account] {
        guard let text else { return try all() }
        let named: [Account] = try accounts(
            where: "name = ? OR name IN (SELECT wallet FROM group_members WHERE group_members.name = ?)", text, text)
        return try named.isEmpty ? [account(text)] : named
    }

    package func accounts(first count: Int) throws -> [Account] { try accounts(where: "true", limit: count) }

    /// All accounts of the wallets that have an address which is, or looks like, one of these.
    package func accounts(resembling addresses: [Address]) throws -> [Account] {
        try accounts(
            where: "name IN (SELECT wallet FROM addresses WHERE \(LookalikeQuery.condition))",
            LookalikeQuery.value(for: addresses))
    }

    /// An address can be in more than one wallet.
    package func accounts(at address: Address) throws -> [Account] { try accounts(where: "address = ?", address) }

    func findAccount(named text: String) throws -> Account? {
        let (name, number) = text[...].cut(at: "/")
        guard let index = UInt32(decimal: number ?? "0") else { return nil }
        if let account = try accounts(where: "name = ? AND position = ?", String(name), index).first { return account }
        try GroupTable(store).refuseGroup(named: text)
        guard let wallet = try WalletTable(store).findWallet(named: String(name)) else { return nil }
        let watched: String = pluralized(wallet.accounts.count, "watched address", "watched addresses")
        throw Failure(
            .notFound, "\(wallet.name.quoted) has \(watched), counted from 0",
            next: "To watch more, add it again with \(option: "count \(UInt64(index) + 1)") \(option: "force")")
    }

    /// The outer join makes a wallet that has lost its addresses read as damage, so it cannot go unwatched in silence.
    package func accounts(where condition: String, _ values: any Storable..., limit: Int = .max) throws -> [Account] {
        let sql: String = """
            SELECT name, position, address, path,
                json_extract(pairing, '$.fingerprint'), json_extract(pairing, '$.device')
            FROM wallets LEFT JOIN addresses ON wallet = name
            WHERE \(condition) ORDER BY wallets.rowid, position LIMIT ?
            """
        return try database.rows(sql, values + [limit]) { row in
            Account(
                wallet: try row.next(), index: try row.next(), address: try row.next(),
                keyHint: KeyHint(path: try row.next(), fingerprint: try row.next()), device: try row.next())
        }
    }
}
