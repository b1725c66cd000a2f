import AddressBook
import Codecs
import Database
import Envelope
import Ethereum
import Failures

/// The watched addresses that are Safes, on each chain. A Safe's name is that of its wallet.
package struct SafeTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    package func all() throws -> [Safe] { try safes(where: "TRUE") }
    package func safes(on chainID: ChainID) throws -> [Safe] { try safes(where: "chain_id = ?", chainID) }

    package func safe(at address: Address, on chainID: ChainID) throws -> Safe? {
        try safes(where: "address = ? AND chain_id = ?", address, chainID).first
    }

    /// Gives nil for an address that is no Safe on any chain, and refuses one that is a Safe on other chains only.
    /// What is sent to it here may be lost, or belong to its first owners.
    package func safe(at address: Address, on network: Network) throws -> Safe? {
        let known: [Safe] = try safes(where: "address = ?", address)
        guard let other = known.first else { return nil }
        guard let safe = known.first(where: { $0.chainID == network.chainID }) else {
            throw Failure(
                .wrongChain,
                "\(other.name.quoted) is a Safe on \(Chain(id: other.chainID).label), not on \(network.name)",
                next:
                    "Name its network with \(option: "network"). If it is here too, add it with \(watcher: "safe add")")
        }
        return safe
    }

    /// `text` is a wallet's name or a watched address.
    package func safe(named text: String, on network: Network) throws -> Safe {
        let address: Address =
            try NameRule.isAddress(text) ? Address(parsing: text) : AccountTable(store).account(text).address
        guard let safe = try safe(at: address, on: network) else {
            throw Failure(
                .notFound, "\(text.quoted) is not watched as a Safe", next: "Add it with \(watcher: "safe add")")
        }
        return safe
    }

    package func isSafeAnywhere(_ address: Address) throws -> Bool { try !safes(where: "address = ?", address).isEmpty }

    /// A wallet of that name which holds just this address becomes the Safe's, and keeps its history.
    @discardableResult
    package func add(_ safe: Safe) throws -> Safe {
        try database.transaction {
            let wallet: Wallet? = try WalletTable(store).findWallet(named: safe.name)
            if wallet?.accounts.map(\.address) != [safe.address] {
                try refuseSecondName(for: safe.address)
                try WalletTable(store).addWallet(
                    named: safe.name, pairing: Pairing(watching: safe.address), count: 1, replacing: false)
            }
            try database.run(
                "INSERT OR IGNORE INTO safes (chain_id, address, block) VALUES (?, ?, ?)", safe.chainID, safe.address,
                safe.block)
            try saveState(of: safe)
            try SafeBaselineTable(store, on: safe.chainID).startWatching(safe)
            if let creation = safe.creation { try save(creation, of: safe) }
            return try self.safe(at: safe.address, on: safe.chainID) ?? safe
        }
    }

    package func save(_ creation: SafeCreation, of safe: Safe) throws {
        let call: JSON = ["to": creation.factory, "data": creation.call.data.prefixedHex]
        try database.run(
            "UPDATE safes SET creation = ? WHERE address = ? AND chain_id = ?", call, safe.address, safe.chainID)
    }

    func saveState(of safe: Safe) throws {
        try database.run(
            "UPDATE safes SET state = ?, block = ? WHERE address = ? AND chain_id = ?", safe.state?.json, safe.block,
            safe.address, safe.chainID)
    }

    private func refuseSecondName(for address: Address) throws {
        guard let twin = try AccountTable(store).accounts(at: address).first else { return }
        throw Failure(
            .exists, "\(address) is watched as \(twin.label.quoted)",
            next: "Give that name, or change it first with \(watcher: "wallet rename")")
    }

    private func safes(where condition: String, _ values: any Storable...) throws -> [Safe] {
        let sql: String = """
            SELECT (SELECT min(wallet) FROM addresses WHERE addresses.address = safes.address), chain_id, address,
                creation, state, block
            FROM safes WHERE \(condition) ORDER BY rowid
            """
        return try database.rows(sql, values) { row in
            Safe(
                name: try row.next(), chainID: try row.next(), address: try row.next(),
                creation: try row.next { (call: JSON?) in try call.flatMap { SafeCreation(try Call(json: $0)) } },
                state: try row.next { (state: JSON?) in try state.map(SafeState.init(json:)) }, block: try row.next())
        }
    }
}

extension Safe {
    /// A Safe whose creation is drafted, and not mined yet.
    package init(name: String, chainID: ChainID, address: Address, creation: SafeCreation, draftedAt block: UInt64) {
        self.init(name: name, chainID: chainID, address: address, creation: creation, state: nil, block: block)
    }
}
