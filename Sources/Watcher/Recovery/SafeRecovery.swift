import Accounts
import Codecs
import Envelope
import Ethereum
import Exports
import Failures
import Payments

/// Watches the Safes of one chain that a signer has a card of, has signed for or has created. Their owners are read
/// from the chain, and never taken from an export.
struct SafeRecovery: SessionClient {
    let session: ChainSession
    private let exports: SignerExports

    init(_ session: ChainSession, from exports: SignerExports) {
        self.session = session
        self.exports = exports
    }

    /// Returns each Safe with its state. One whose creation is not mined has the state that it will start with.
    func addSafes() throws -> [(address: Address, state: SafeState)] {
        let carded: [WatcherExport.Safe] = exports.all.flatMap(\.safes).filter { $0.card.chainID == network.chainID }
        let created: [SafeCreation] = try exports.history.requests.filter { $0.chainID == network.chainID }
            .compactMap { $0.payload?.transaction.flatMap { SafeCreation($0.call) } }.filter(hasOwnerOfOurs)
        let creations: [Address?: SafeCreation] = Dictionary(
            keepingFirst: (carded.compactMap(\.card.creation) + created).map { ($0.address(on: network.chainID), $0) })
        let addresses: [Address] =
            try carded.map(\.card.address)
            + exports.history.safeTransactions(on: network.chainID).map(\.transaction.safe)
            + created.compactMap { $0.address(on: network.chainID) } + watchedWithOwnerOfOurs()
        return try addresses.distinct.compactMap { address in
            let name: String? = carded.first { $0.card.address == address }?.name
            return try add(address, named: name, creation: creations[address]).map { (address, $0) }
        }
    }

    private func add(_ address: Address, named name: String?, creation: SafeCreation?) throws -> SafeState? {
        do {
            try name.map { try replacePlaceholderName(of: address, by: $0) }
            let safe: Safe =
                try SafeTable(store).safe(at: address, on: network.chainID).map(SafeReader(session).refresh)
                ?? SafeReader(session).addWithItsPast(address, creation: creation) {
                    try walletName(of: address, or: name)
                }
            return safe.state ?? safe.creation?.firstState
        } catch let failure as Failure where [.notFound, .unsupported, .exists].contains(failure.code) {
            observer.warn("The Safe \(address) and its transactions are left out: \(failure.cause).")
            return nil
        }
    }

    private func walletName(of address: Address, or given: String?) throws -> String {
        if let watched = try AccountTable(store).accounts(at: address).first { return watched.wallet }
        let contact: String? = try ContactTable(store).contacts(at: [address]).first?.name
        let name: String = try addressBook.takeName(
            like: given ?? contact ?? Self.placeholderName(of: address), for: address)
        if given == nil, contact == nil {
            observer.warn("No signer has a name for the Safe \(address). `wallet rename \(name) NAME` gives it one.")
        }
        return name
    }

    /// An export that comes later may have the card.
    private func replacePlaceholderName(of address: Address, by name: String) throws {
        let placeholder: String = Self.placeholderName(of: address)
        guard name != placeholder, try WalletTable(store).findWallet(named: placeholder)?.accounts[0].address == address
        else { return }
        try store.database.transaction {
            try WalletTable(store).renameWallet(placeholder, to: addressBook.takeName(like: name, for: address))
        }
    }

    private static func placeholderName(of address: Address) -> String { "safe-\(address.bytes.hex.prefix(8))" }

    private var addressBook: AddressBookRecovery { AddressBookRecovery(store: store, warn: observer.warn) }

    /// A journal of release 0.1.0 does not say which Safe it signed for, so the person adds that one first.
    private func watchedWithOwnerOfOurs() throws -> [Address] {
        let signers = Set(exports.history.requests.map(\.from))
        return try SafeTable(store).safes(on: network.chainID)
            .filter { $0.state?.owners.contains(where: signers.contains) == true }.map(\.address)
    }

    private func hasOwnerOfOurs(_ creation: SafeCreation) throws -> Bool {
        try creation.setup?.owners.contains { try !AccountTable(store).accounts(at: $0).isEmpty } ?? false
    }
}
