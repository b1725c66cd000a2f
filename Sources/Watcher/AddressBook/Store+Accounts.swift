import Codecs
import Envelope
import Ethereum
import Failures

// These read rows alone. Reading a whole `Wallet` derives a key to check its pairing, and loads all of its addresses.
extension Store {
    /// `NAME`, `NAME/3`, or a watched address.
    package func account(_ text: String) throws -> Account {
        if let account = try findAccount(named: text) { return account }
        guard Address.isMeant(by: text) else { return try wallet(named: text).accounts[0] }
        let address = try Address(parsing: text)
        let accounts: [Account] = try accounts(at: address)
        guard let account = accounts.first(where: { $0.keyHint.path != nil }) ?? accounts.first else {
            throw Failure(.notFound, "\(address) is not watched", next: "Add it with `coldpair-watch wallet add`")
        }
        return account
    }

    /// Every address of `NAME`, the one of `NAME/3`, or with no name all that are watched.
    package func accounts(_ text: String?) throws -> [Account] {
        guard let text else { return try accounts(where: "true") }
        let named: [Account] = try accounts(where: "name = ?", text)
        return try named.isEmpty ? [account(text)] : named
    }

    package func accounts(first count: Int) throws -> [Account] { try accounts(where: "true", limit: count) }

    /// An address can be in more than one wallet.
    package func accounts(at address: Address) throws -> [Account] { try accounts(where: "address = ?", address) }

    func findAccount(named text: String) throws -> Account? {
        let (name, number) = text[...].cut(at: "/")
        guard let index = UInt32(decimal: number ?? "0") else { return nil }
        if let account = try accounts(where: "name = ? AND position = ?", String(name), index).first { return account }
        guard let wallet = try findWallet(named: String(name)) else { return nil }
        let watched: String = counted(wallet.accounts.count, "watched address", "watched addresses")
        throw Failure(
            .notFound, "\(wallet.name.quoted) has \(watched), counted from 0",
            next: "To watch more, add it again with --count \(UInt64(index) + 1) --force")
    }

    /// The outer join makes a wallet that has lost its addresses read as damage, so it cannot go unwatched in silence.
    func accounts(where condition: String, _ values: any Storable..., limit: Int = .max) throws -> [Account] {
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
