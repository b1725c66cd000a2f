import Codecs
import Failures
import Keys
import Platform
import Terminal
import Vault

extension Option {
    static let sourceFormat = Option(
        "--format", "FORMAT", choices: SecretSource.Format.choices, help: "mnemonic, key, keystore or shares")
    static let file = Option("--file", "F", help: "Read it from a file (- for standard input) instead of a prompt")
    static let keystorePasswordFile = Option(
        "--keystore-password-file", "F", help: "Read the keystore's own password from a file")
}

/// Reads a secret that is to be imported or checked.
struct SecretSource {
    enum Format: String, CaseIterable {
        case mnemonic
        case key
        case keystore
        case shares
    }

    struct Entry {
        let secret: WalletSecret
        /// Only a mnemonic carries its passphrase here. That of SLIP-39 shares has been applied already.
        var passphrase: Secret?
        var file: WalletFile?
        var shares: Shares?
    }

    struct Shares {
        var set = ShareSet()
        /// Why the last share that was typed was not taken, if it was not.
        var slip: Failure?
    }

    static let options: [Option] = [.sourceFormat, .file, .keystorePasswordFile, .passphrase, .passphraseFile]

    let format: Format
    private let invocation: Invocation

    init(_ invocation: Invocation) throws {
        guard let format: Format = try invocation.choice(.sourceFormat) else {
            throw Failure(.usage, "--format is missing", next: "Add --format mnemonic, key, keystore or shares")
        }
        self.format = format
        self.invocation = invocation
    }

    /// `passphrase` is told whether the source itself says that there is one.
    func read(passphrase: (_ isNeeded: Bool) throws -> Secret?) throws -> Entry {
        switch format {
        case .key:
            return Entry(secret: .key(try PrivateKey(typed: text("the private key", progress: Self.keyProgress))))
        case .mnemonic:
            let words = try Mnemonic(typed: text("the words", progress: Mnemonic.progress))
            return Entry(secret: .mnemonic(words), passphrase: try passphrase(false))
        case .shares:
            let shares: Shares = try shares()
            let secret: MasterSecret = try shares.set.masterSecret(
                passphrase: shares.set.isComplete ? passphrase(false) : nil)
            return Entry(secret: .masterSecret(secret), shares: shares)
        case .keystore:
            let file: WalletFile = try Self.walletFile(at: invocation.required(.file))
            return try Self.open(file, with: opener(), passphrase: passphrase)
        }
    }

    func opener() throws -> KeystoreOpener {
        try KeystoreOpener(password: invocation.secret("the keystore's password", from: .keystorePasswordFile))
    }

    static func walletFile(at path: String) throws -> WalletFile {
        let content: [UInt8] = try SecretFile.open(path).readToEnd()
        return try withContext(path.escaped) { try WalletFile(content) }
    }

    static func open(_ file: WalletFile, with opener: KeystoreOpener, passphrase: (Bool) throws -> Secret?) throws
        -> Entry
    {
        var entry = Entry(secret: try opener.open(file.keystore), file: file)
        if case .mnemonic = entry.secret { entry.passphrase = try passphrase(file.needsPassphrase) }
        try file.keystore.checkAddresses(of: entry.secret, passphrase: entry.passphrase)
        return entry
    }

    private func text(_ name: String, progress: (Secret) throws -> String?) throws -> Secret {
        try invocation.value(.file).map(SecretFile.read) ?? terminal(for: name).askSecretText(name, progress: progress)
    }

    private static func keyProgress(ofTyped text: Secret) -> String? {
        let digits: Int = text.withBytes { bytes in
            let afterPrefix = bytes.split { $0 | 0x20 == UInt8(ascii: "x") }.last
            return afterPrefix?.count { Hex.value(of: $0) != nil } ?? 0
        }
        return digits == 64 ? nil : "\(digits) of 64 digits"
    }

    /// Keeps asking after there are enough shares: a person with one more would type it into the shell, and never have
    /// it checked.
    private func shares() throws -> Shares {
        var shares = Shares()
        if let path = invocation.value(.file) {
            try shares.set.add(typed: SecretFile.read(path))
            return shares
        }
        try terminal(for: "the shares").askSecretLines("Enter a share, on one line: ") { typed in
            do {
                try shares.set.add(typed: typed)
            } catch let failure as Failure {
                shares.slip = failure
                throw failure
            }
            shares.slip = nil
            return "\(shares.set.progress) so far. Enter a share, or nothing if that is all: "
        }
        return shares
    }

    private func terminal(for name: String) throws -> TTY {
        try TTY.required(for: name, otherwise: "Give --file F")
    }
}
