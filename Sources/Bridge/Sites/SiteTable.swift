import Accounts
import Codecs
import Database
import Ethereum
import Failures

/// The sites that the person has allowed.
package struct SiteTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    package func sites() throws -> [Site] { try sites(where: "true") }
    package func site(at origin: Origin) throws -> Site? { try sites(where: "origin = ?", origin).first }

    @discardableResult
    package func allow(_ origin: Origin, toSee account: Account) throws -> Site {
        try refuseSafe(account)
        let site = Site(origin: origin, account: account, chainID: try site(at: origin)?.chainID)
        try database.run(
            "INSERT OR REPLACE INTO sites (origin, wallet, position, chain_id) VALUES (?, ?, ?, ?)", origin,
            account.wallet, account.index, site.chainID)
        return site
    }

    /// A site expects one key's answer at once, and a Safe has none. A site may hear this, so it holds no name.
    func refuseSafe(_ account: Account) throws {
        guard try SafeTable(store).isSafeAnywhere(account.address) else { return }
        throw Failure(
            .unsupported, "\(account.address) is a Safe, which has no key to answer a site with",
            next: "Open the site in Safe's own app, and connect an owner's wallet to that. "
                + "Or draft its call from the Safe with \(watcher: "call")")
    }

    package func move(_ site: Site, toChain chainID: ChainID) throws {
        try database.run("UPDATE sites SET chain_id = ? WHERE origin = ?", chainID, site.origin)
    }

    /// The site's drafts stay, since they may have been signed.
    package func removeSite(at origin: Origin) throws {
        guard try database.run("DELETE FROM sites WHERE origin = ?", origin) > 0 else {
            throw Failure(.notFound, "\(origin) is not allowed", next: "See \(watcher: "site list")")
        }
    }

    private func sites(where condition: String, _ values: any Storable...) throws -> [Site] {
        let sql: String =
            "SELECT origin, wallet || '/' || position, chain_id FROM sites WHERE \(condition) ORDER BY origin"
        return try database.rows(sql, values) {
            Site(origin: try $0.next(), account: try AccountTable(store).account($0.next()), chainID: try $0.next())
        }
    }
}
