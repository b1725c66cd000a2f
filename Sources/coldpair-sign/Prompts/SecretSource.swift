import Failures
import Keys
import Platform
import Terminal
import Vault

extension Option {
    static let sourceFormat = Option("--format", "FORMAT", help: "mnemonic, key, keystore or shares")
    static let file = Option("--file", "F", help: "Read it from a file (- for standard input) instead of a prompt")
    static let keystorePasswordFile = Option(
        "--keystore-password-file", "F", help: "Read the keystore's own password from a file")
}

/// A secret on its way in, to be imported or checked.
struct SecretSource {
    enum Format: String, CaseIterable {
        case mnemonic
        case key
        case keystore
        case shares
    }

    struct Entry {
        let secret: WalletSecret
        /// For a mnemonic only: shares have had theirs applied.
        var passphrase: Secret?
        var file: WalletFile?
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
            return Entry(secret: .key(try PrivateKey(typed: text("the private key"))))
        case .mnemonic:
            let words = try Mnemonic(typed: text("the words, on one line"))
            return Entry(secret: .mnemonic(words), passphrase: try passphrase(false))
        case .shares:
            return Entry(secret: .masterSecret(try masterSecret { try passphrase(false) }))
        case .keystore:
            let file: WalletFile = try Self.walletFile(at: invocation.required(.file))
            return try Self.open(file, with: opener(), passphrase: passphrase)
        }
    }

    func opener() throws -> KeystoreOpener {
        try KeystoreOpener(password: invocation.secret("the keystore's password", from: .keystorePasswordFile))
    }

    static func walletFile(at path: String) throws -> WalletFile {
        let content: [UInt8] = try path == "-" ? Descriptor.standardInput.readToEnd() : Files.read(path)
        return try at(path.escaped) { try WalletFile(content) }
    }

    static func open(_ file: WalletFile, with opener: KeystoreOpener, passphrase: (Bool) throws -> Secret?) throws
        -> Entry
    {
        var entry = Entry(secret: try opener.open(file.keystore), file: file)
        if case .mnemonic = entry.secret { entry.passphrase = try passphrase(file.needsPassphrase) }
        try file.keystore.checkAddresses(of: entry.secret, passphrase: entry.passphrase)
        return entry
    }

    private func text(_ name: String) throws -> Secret {
        try invocation.value(.file).map(SecretFile.read) ?? terminal(for: name).askPastedSecret("Enter \(name): ")
    }

    private func masterSecret(passphrase: () throws -> Secret?) throws -> MasterSecret {
        if let path = invocation.value(.file) {
            return try MasterSecret(typedShares: SecretFile.read(path), passphrase: passphrase())
        }
        let terminal: Teletype = try terminal(for: "the shares")
        var shares = ShareSet()
        while !shares.isComplete {
            let typed: Secret = try terminal.askPastedSecret("Enter a share, on one line: ")
            do {
                try shares.add(typed: typed)
                invocation.console.note(shares.progress)
            } catch let failure as Failure where failure.code.exitStatus != 1 {
                // One slip must not cost the shares that were typed before it.
                invocation.console.warn(failure.message)
            }
        }
        return try shares.masterSecret(passphrase: passphrase())
    }

    private func terminal(for name: String) throws -> Teletype {
        try Teletype.required(for: name, otherwise: "Give --file F")
    }
}
