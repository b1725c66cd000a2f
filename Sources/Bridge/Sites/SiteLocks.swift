import Codecs
import Database
import Ethereum
import Platform

/// A lock that puts one site's calls in order. It may be held while a node or a socket is waited for, since it keeps
/// out no other site and no command.
package enum SiteLock: String {
    /// Held from the search for an earlier call until the new one is stored, so that a retry finds the first.
    case drafting
    /// Held from the sending of an answer until it is recorded, so that the site's next call is not taken for a retry.
    case answering
}

/// Takes the sites' locks, which are files beside the database.
package struct SiteLocks: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    package func lock(_ purpose: SiteLock, of origin: Origin) throws -> FileLock {
        let site: String = Bytes(Hash(keccak: origin.description).bytes.prefix(8)).hex
        return try FileLock(at: "\(store.folder)/lock-\(purpose.rawValue)-\(site)")
    }

    package func holding<Result>(_ purpose: SiteLock, of origin: Origin, _ body: () throws -> Result) throws -> Result {
        try withExtendedLifetime(lock(purpose, of: origin), body)
    }
}
