import Accounts
import AddressBook
import Codecs
import Database
import Envelope
import Ethereum
import Exports
import Failures

/// Adds the exports' wallets and contacts to the store. Nothing that is there is replaced, so that no export can change
/// whom a name pays.
struct AddressBookRecovery {
    /// A signer looks for a key among this many addresses of a wallet.
    private static let searchDepth: UInt32 = 1000

    let store: Store
    let warn: (String) -> Void

    /// Returns the wallets' names in this store. Each is watched up to the last address that has signed, or that
    /// owns a Safe and is no contact.
    func addWallets(of exports: [WatcherExport]) throws -> [String] {
        let signers = Set(exports.flatMap(\.signed).map(\.from))
        let owners = Set(exports.flatMap(\.safes).flatMap(\.card.owners))
        let wanted: Set<Address> = signers.union(owners.subtracting(exports.flatMap(\.contacts).map(\.address)))
        let names: [String] = try exports.flatMap(\.wallets).map { wallet in
            let addresses: [Address] = try wallet.pairing.accounts(at: 0..<Self.searchDepth).map(\.address)
            return try add(wallet, count: UInt32(addresses.lastIndex(where: wanted.contains) ?? 0) + 1)
        }
        for signer in signers where try AccountTable(store).accounts(at: signer).isEmpty {
            warn("\(signer) has signed, but is in no exported wallet. Watch it with `wallet add`.")
        }
        return names.distinct
    }

    func addContacts(of exports: [WatcherExport]) throws {
        let exported: [Contact] = exports.flatMap(\.contacts)
        let namesakes = Dictionary(grouping: exported) { NameRule.key($0.name) }
        let stored = Dictionary(keepingFirst: try ContactTable(store).contacts().map { (NameRule.key($0.name), $0) })
        for key in exported.map({ NameRule.key($0.name) }).distinct {
            guard let versions = namesakes[key], let first = versions.first else { continue }
            let wallet: Wallet? = try WalletTable(store).findWallet(named: first.name)
            let present: Address? = stored[key]?.address ?? wallet?.accounts[0].address
            let places: String = versions.map(\.place).distinct.joined(separator: " and ")
            if let present {
                for other in versions.map(\.address).distinct where other != present {
                    warn("\(first.name) stays \(present). An export has \(other) under that name.")
                }
            } else if try Namespace(store).holder(of: first.name) == .group {
                warn("The contact \(first.name) is left out, since a group has that name: \(places).")
            } else if let agreed = versions.reduce(first, { (all: Contact?, next) in all?.merging(next) }) {
                try ContactTable(store).add(agreed, replacing: false)
            } else {
                warn("The contact \(first.name) is left out, since the exports disagree: \(places).")
            }
        }
    }

    /// The name itself, or the first of `NAME-2`, `NAME-3`, … that no wallet, group or contact has. One signer's
    /// contact may be another's wallet, so a contact of that name and address gives way.
    func takeName(like name: String, for address: Address) throws -> String {
        if try ContactTable(store).contacts(at: [address]).contains(where: { NameRule.same($0.name, name) }) {
            try ContactTable(store).removeContact(named: name)
        }
        var (free, number): (String, Int) = (name.replacing("/", with: "-"), 1)
        let stem = String(free.prefix(90))
        while try Namespace(store).holder(of: free) != nil {
            number += 1
            free = "\(stem)-\(number)"
        }
        if free != name { warn("The name \(name) is taken, so that wallet is watched as \(free).") }
        return free
    }

    private func add(_ wallet: WatcherExport.Wallet, count: UInt32) throws -> String {
        let table = WalletTable(store)
        guard let same = try table.wallets().first(where: { try $0.pairing.covers(wallet.pairing, count: count) })
        else {
            let first: Address = try wallet.pairing.accounts(at: 0..<1).first?.address ?? .zero
            let name: String = try takeName(like: wallet.name, for: first)
            return try table.addWallet(named: name, pairing: wallet.pairing, count: count, replacing: false).name
        }
        try table.watch(0..<count, of: same.pairing, named: same.name)
        return same.name
    }
}

extension Pairing {
    /// Whether this gives the same first `count` addresses.
    fileprivate func covers(_ other: Pairing, count: UInt32) throws -> Bool {
        guard try accounts(at: 0..<1).first?.address == other.accounts(at: 0..<1).first?.address else { return false }
        return try accounts(at: 0..<count).map(\.address) == other.accounts(at: 0..<count).map(\.address)
    }
}
