import Codecs
import Ethereum
import Failures
import Keys
import Platform
import Review

/// What can be saved of a damaged home. Nothing is written until it is applied.
package struct Repair {
    /// Whether the manifest passed its check, so that `trust` is as the person left it.
    package let isTrustAuthentic: Bool
    package private(set) var trust = Trust()
    /// Sentences on what is gone or has changed.
    package private(set) var losses: [String] = []

    private let home: Home
    private let wreck: Wreck
    private let key: DerivedKey
    private let rescued: [WalletRescue.Find]
    private var journal = Journal()
    private let counter: UInt64

    package var wallets: [Wallet] { rescued.map(\.wallet) }

    /// `passphrase` gives nil where none can be had.
    package init(of home: Home, password: Secret, passphrase: @escaping (_ walletName: String) throws -> Secret?) throws
    {
        self.home = home
        let wreck: Wreck = try home.lockedForReading { try Wreck(in: home) }
        self.wreck = wreck
        let stated: JSON = try salvaged { try JSON(parsing: wreck.sealedManifest) } ?? [:]
        let statedKey: DerivedKey? = try salvaged { try KeyDerivation(json: stated) }?.derive(from: password)
        isTrustAuthentic = try statedKey.map { try Manifest.isAuthentic(wreck.sealedManifest, under: $0) } ?? false
        let manifest: Manifest? = isTrustAuthentic ? try Manifest(sealed: wreck.sealedManifest, at: home.manifest) : nil

        let passesCheck: Bool? = try statedKey.map { try Manifest.passesPasswordCheck(wreck.sealedManifest, under: $0) }

        var rescue = try WalletRescue(listed: manifest?.wallets, password: password, passphrase: passphrase)
        try rescue.search(wreck.walletFiles)
        guard rescue.cost != nil || passesCheck == true else { throw Failure.opensNothing }
        if let shut = rescue.shutFiles.first, try passesCheck == false || wreck.changesPassword(after: manifest) {
            throw Failure.retiredPassword(shut: shut.path, among: rescue.shutFiles.count)
        }
        rescued = rescue.finds
        // A new salt, so that no file from before the repair can pass for one from after it.
        key = try Vault.freshKey(from: password, cost: manifest?.derivation.cost ?? rescue.cost ?? .standard)
        counter = UInt64(try salvaged { try stated.required("counter", UInt32.init(json:)) } ?? 0)

        if manifest == nil { losses.append(Self.doubt(ofManifestThatPassesCheck: passesCheck)) }
        losses += rescue.losses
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
        var draft = Draft(from: base, key: key)
        for find in rescued { try draft.put(find.wallet, holding: find.secret) }
        draft.record(.repair, (["Repaired the vault."] + losses).joined(separator: " "))
        return try home.locked {
            guard try Wreck(in: home) == wreck else {
                throw Failure(.locked, "the home has changed since it was examined", next: "Run the repair again")
            }
            return try home.replace(with: draft, reason: .repair)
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
    }

    private mutating func part<Value>(_ name: String, of manifest: JSON, _ read: (JSON) throws -> Value) throws
        -> Value?
    {
        let value: Value? = try salvaged { try manifest.required(name, read) }
        if value == nil {
            losses.append("Lost: the \(name), if there \(name.hasSuffix("s") ? "were any" : "was one").")
        }
        return value
    }

    private mutating func salvageJournal(expecting head: Journal.Head?) throws {
        let linked = try Journal(salvaging: wreck.journal)
        if try salvaged(linked.entries) != nil { journal = linked }
        guard try journal.head() != head || journal.bytes.count != wreck.journal.count else { return }
        let listed: String = head.map { " of the \($0.count) that the manifest lists" } ?? ""
        losses.append(
            "The journal keeps \(counted(journal.count, "entry", "entries"))\(listed), which nothing vouches for now. "
                + "A review cannot warn of payments that are missing from it.")
    }
}

extension Failure {
    fileprivate static let opensNothing = Failure(
        .wrongPassword, "the password opens neither the manifest nor any wallet file",
        next: "Try again; if it is surely right, use `coldpair-sign restore`, or import the words into a new home")

    /// Going on would drop the newer wallets, and bring back a password that may have been changed for a reason.
    fileprivate static func retiredPassword(shut path: String, among count: Int) -> Failure {
        Failure(
            .wrongPassword,
            "this seems to be an earlier password: it leaves \(counted(count, "wallet file")) shut, such as \(path.escaped)",
            next: "Use the newest password. If that is lost, move the files that stay shut out of the home first")
    }
}
