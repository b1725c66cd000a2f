import AddressBook
import Codecs
import Ethereum
import Failures
import Keys
import Platform

/// Rebuilds the wallets' records from their secrets, trusting no address that a file states.
struct WalletRecovery {
    struct RecoveredWallet {
        let wallet: Wallet
        let secret: WalletSecret
    }

    /// These are the manifest's wallets, or nil if the manifest is not authentic.
    private let listed: [Wallet]?
    private let opener: KeystoreOpener
    private let passphrase: (_ walletName: String) throws -> Secret?

    private(set) var recovered: [RecoveredWallet] = []
    private(set) var losses: [String] = []
    /// This is the scrypt cost of the files that the password opened, or nil if it opened none.
    private(set) var cost: ScryptCost?
    /// The files in `keystore/` that are well formed, and that the password does not open.
    var lockedFiles: [DamagedHome.File] {
        // A file that shares its salt with an opened file has the same password, and is only damaged.
        unopened.filter { !$0.file.isStaged && !openedDerivations.contains($0.derivation) }.map(\.file)
    }

    private var unopened: [(file: DamagedHome.File, derivation: KeyDerivation?)] = []
    private var openedDerivations: [KeyDerivation?] = []

    init(listed: [Wallet]?, password: Secret, passphrase: @escaping (_ walletName: String) throws -> Secret?) throws {
        self.listed = listed
        opener = try KeystoreOpener(password: password)
        self.passphrase = passphrase
    }

    mutating func search(_ files: [DamagedHome.File]) throws {
        var others: [DamagedHome.File] = []
        for file in files {
            let wallet = try listed?.first { try $0.matches(file.content) }
            let opened = wallet == nil ? nil : try open(file)
            if let wallet, let (_, secret) = opened {
                keep(wallet, secret)
            } else if !file.isStaged || listed == nil {
                others.append(file)
            }
        }
        for file in others { try rebuild(from: file) }
        for wallet in listed ?? [] where !recovered.contains(where: { $0.wallet.id == wallet.id }) {
            losses.append("Lost: the wallet \(wallet.name) (\(wallet.address)). Import it again from its backup.")
        }
    }

    private mutating func rebuild(from file: DamagedHome.File) throws {
        guard let (stated, secret) = try open(file) else {
            return losses.append("Left out: a file that is damaged or has another password, kept as \(file.copyPath).")
        }
        let record: Wallet? = listed?.first { file.path.hasSuffix("/" + $0.file) }
        let name: String = record?.name ?? freeName(like: stated.name)
        let needsPassphrase: Bool = record?.hasPassphrase ?? stated.needsPassphrase
        let keyring = try Keyring(
            secret, passphrase: needsPassphrase ? passphrase(name) : nil,
            scheme: record?.scheme ?? stated.scheme ?? .standard)
        let isAsStated: Bool = keyring.address == (record?.address ?? stated.keystore.accounts.first?.address)
        guard isAsStated || !needsPassphrase || keyring.fingerprint == stated.fingerprint else {
            return losses.append(
                "Left out: the wallet \(name), for want of its passphrase. Import \(file.copyPath) with it.")
        }
        if let record, isAsStated { return keep(record, secret) }
        let isDuplicate = recovered.map(\.wallet).contains {
            $0.address == keyring.address && $0.scheme == keyring.scheme && $0.kind == keyring.kind
        }
        guard !isDuplicate else { return }
        let wallet = try Wallet(named: record == nil ? name : freeName(like: name), for: keyring)
        keep(wallet, secret)
        if !isAsStated {
            losses.append(
                "The file kept as \(file.copyPath) does not give the address that was stated for it, but \(keyring.address). "
                    + "Check the wallet \(wallet.name) against its backup before using it.")
        } else if listed != nil {
            losses.append(
                "Taken in as the wallet \(wallet.name): a file that was not listed, kept as \(file.copyPath).")
        }
    }

    private mutating func open(_ file: DamagedHome.File) throws -> (WalletFile, WalletSecret)? {
        guard let stated = try salvaged({ try WalletFile(file.content) }) else { return nil }
        guard let secret = try salvaged({ [opener] in try opener.open(stated.keystore) }) else {
            unopened.append((file, stated.keystore.derivation))
            return nil
        }
        openedDerivations.append(stated.keystore.derivation)
        // A planted file must not lower the cost, so anything but our light one counts as the standard.
        if cost != .standard { cost = stated.keystore.derivation?.cost == .light ? .light : .standard }
        return (stated, secret)
    }

    private mutating func keep(_ wallet: Wallet, _ secret: WalletSecret) {
        if !recovered.contains(where: { $0.wallet.id == wallet.id }) {
            recovered.append(RecoveredWallet(wallet: wallet, secret: secret))
        }
    }

    private func freeName(like wanted: String?) -> String {
        let stem: String = wanted.flatMap { NameRule.problem(with: $0) == nil ? $0 : nil } ?? "wallet"
        let taken = Set((recovered.map(\.wallet) + (listed ?? [])).map { $0.name.lowercased() })
        var name: String = stem
        var number: Int = 1
        while taken.contains(name.lowercased()) {
            number += 1
            name = "\(stem)-\(number)"
        }
        return name
    }
}
