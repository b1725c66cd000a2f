import AddressBook
import Codecs
import Ethereum
import Failures
import Keys
import Platform
import Review

/// A repair works out what can be saved of a damaged home. Nothing is written until it is applied.
package struct Repair {
    /// Whether the manifest passed its check, so that `trust` is as the person left it.
    package let isTrustAuthentic: Bool
    package private(set) var trust = Trust()
    /// Each sentence tells the person of something that is gone or has changed.
    package private(set) var losses: [String] = []

    private let home: Home
    private let damaged: DamagedHome
    private let key: DerivedKey
    private let recovered: [WalletRecovery.RecoveredWallet]
    private var journal = Journal()
    private let counter: UInt64

    package var wallets: [Wallet] { recovered.map(\.wallet) }

    /// `passphrase` returns nil if there is no way to ask for one.
    package init(of home: Home, password: Secret, passphrase: @escaping (_ walletName: String) throws -> Secret?) throws
    {
        self.home = home
        let damaged: DamagedHome = try home.lockedForReading { try DamagedHome(in: home) }
        self.damaged = damaged
        let stated: JSON = try salvaged { try JSON(parsing: damaged.sealedManifest) } ?? [:]
        let statedKey: DerivedKey? = try salvaged { try KeyDerivation(json: stated) }?.derive(from: password)
        isTrustAuthentic = try statedKey.map { try Manifest.isAuthentic(damaged.sealedManifest, under: $0) } ?? false
        let manifest: Manifest? =
            isTrustAuthentic ? try Manifest(sealed: damaged.sealedManifest, at: home.manifest) : nil

        let passesCheck: Bool? = try statedKey.map {
            try Manifest.passesPasswordCheck(damaged.sealedManifest, under: $0)
        }

        var recovery = try WalletRecovery(listed: manifest?.wallets, password: password, passphrase: passphrase)
        try recovery.search(damaged.walletFiles)
        let opensAWallet = recovery.cost != nil
        guard opensAWallet || passesCheck == true else { throw Failure.opensNothing }
        if let locked = recovery.lockedFiles.first {
            let isEarlierPassword = try passesCheck == false || damaged.changesPassword(after: manifest)
            if isEarlierPassword {
                throw Failure.retiredPassword(leavingLocked: locked.path, among: recovery.lockedFiles.count)
            }
        }
        recovered = recovery.recovered
        // The key gets a new salt, so that no file from before the repair can pass for one from after it.
        key = try Vault.freshKey(from: password, cost: manifest?.derivation.cost ?? recovery.cost ?? .standard)
        counter = UInt64(try salvaged { try stated.required("counter", UInt32.init(json:)) } ?? 0)

        if manifest == nil { losses.append(Self.doubt(ofManifestThatPassesCheck: passesCheck)) }
        losses += recovery.losses
        try salvageTrust(from: stated)
        try salvageJournal(expecting: manifest?.journal)
    }

    /// Returns where the damaged home was put.
    package func apply(trusting confirmed: Trust) throws -> String? {
        var manifest = try Manifest(derivation: key.derivation)
        manifest.counter = max(counter, UInt64(journal.count))
        manifest.trust = confirmed
        manifest.spending = Spending(isUnknown: true)
        let base = Snapshot(home: home, manifest: manifest, sealedManifest: [], walletFiles: [:], journal: journal)
        var pending = PendingChange(from: base, key: key)
        for item in recovered { try pending.put(item.wallet, holding: item.secret) }
        pending.record(.repair, (["Repaired the vault."] + losses).joined(separator: " "))
        return try home.locked {
            guard try DamagedHome(in: home) == damaged else {
                throw Failure(.locked, "the home has changed since it was examined", next: "Run the repair again")
            }
            return try home.replace(with: pending, reason: .repair)
        }
    }

    private static func doubt(ofManifestThatPassesCheck passesCheck: Bool?) -> String {
        guard passesCheck == false else {
            return "The manifest is missing or was edited, so nothing in it is vouched for."
        }
        return "The manifest has another password or was edited, so nothing in it is vouched for. "
            + "The password that was just given becomes the vault's."
    }

    private mutating func salvageTrust(from manifest: JSON) throws {
        trust.contacts = try part("contacts", of: manifest, [Contact].init(json:)) ?? []
        trust.tokens = try part("tokens", of: manifest, [Token].init(json:)) ?? []
        trust.descriptors = try part("descriptors", of: manifest, [ContractDescriptor].init(json:)) ?? []
        trust.policy = try part("policy", of: manifest, Policy.init(stored:)) ?? Policy()
        guard manifest["version"] != UInt8(1).json else { return }
        trust.safes = try part("safes", of: manifest, [TrustedSafe].init(json:)) ?? []
        trust.contracts = try part("contracts", of: manifest, [TrustedContract].init(json:)) ?? []
        trust.descriptorFolders =
            try part("descriptorFolders", called: "descriptors' folders", of: manifest, [DescriptorFolder].init(json:))
            ?? []
        // Nobody can read a packed descriptor, so nobody could confirm that it was not edited.
        guard !isTrustAuthentic else { return }
        losses += trust.descriptorFolders.map { "Lost: \($0.summary). Add it again." }
        trust.descriptorFolders = []
    }

    private mutating func part<Value>(
        _ key: String, called title: String? = nil, of manifest: JSON, _ read: (JSON) throws -> Value
    ) throws -> Value? {
        let name: String = title ?? key
        let value: Value? = try salvaged { try manifest.required(key, read) }
        if value == nil {
            losses.append("Lost: the \(name), if there \(name.hasSuffix("s") ? "were any" : "was one").")
        }
        return value
    }

    private mutating func salvageJournal(expecting head: Journal.Head?) throws {
        let linked = try Journal(salvaging: damaged.journal)
        if try salvaged(linked.entries) != nil { journal = linked }
        guard try journal.head() != head || journal.bytes.count != damaged.journal.count else { return }
        let listed: String = head.map { " of the \($0.count) that the manifest lists" } ?? ""
        losses.append(
            "The journal keeps \(pluralized(journal.count, "entry", "entries"))\(listed), which nothing vouches for now. "
                + "A review cannot warn of payments that are missing from it.")
    }
}

extension Failure {
    fileprivate static let opensNothing = Failure(
        .wrongPassword, "the password opens neither the manifest nor any wallet file",
        next: "Try again; if it is surely right, use \(signer: "restore"), or import the words into a new home")

    /// A repair under an earlier password would drop the newer wallets, and bring back a password that may have been
    /// changed for a reason.
    fileprivate static func retiredPassword(leavingLocked path: String, among count: Int) -> Failure {
        Failure(
            .wrongPassword,
            "this seems to be an earlier password: it leaves \(pluralized(count, "wallet file")) shut, such as \(path.escaped)",
            next: "Use the newest password. If that is lost, move the files that stay shut out of the home first")
    }
}
