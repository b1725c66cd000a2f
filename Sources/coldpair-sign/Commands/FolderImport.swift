import Codecs
import Failures
import Keys
import Platform
import Terminal
import Vault

/// Runs `wallet import` on a folder: each keystore in it becomes NAME-1, NAME-2 and so on. Running it again with
/// another password takes in the files that have that one.
struct FolderImport {
    private let folder: String
    private let invocation: Invocation
    private var stem: String { invocation.arguments[0] }
    private var console: Console { invocation.console }

    init(_ folder: String, _ invocation: Invocation) throws {
        if let option = (Option.schemeOptions + [.expect, .passphrase]).first(where: invocation.has) {
            throw Failure(.usage, "\(option.name) is for one wallet, not a folder", next: "Import that file alone")
        }
        self.folder = folder
        self.invocation = invocation
    }

    func run(with source: SecretSource) throws {
        try Wallet.check(name: "\(stem)-1", isFreeAmong: [])
        let snapshot: Snapshot? = try invocation.signerHome().snapshot()
        var failures: [Failure] = []
        let files: [(path: String, file: WalletFile)] = try Files.visibleFiles(in: folder).compactMap { path in
            try attempt(&failures) { try Self.keystore(at: path, console).map { (path, $0) } } ?? nil
        }
        guard !files.isEmpty else {
            throw failures.first ?? Failure(.notFound, "\(folder.escaped) holds no keystore", next: "Check the folder")
        }

        try invocation.warnOfExposure()
        let opener: KeystoreOpener = try source.opener()
        // A person may delete a file on hearing that the vault holds it, so only an authenticated manifest may say so.
        let vault: Vault? = try snapshot.map(invocation.unlockOrStart)
        var plan = ImportPlan(stem: stem, beside: vault?.manifest.wallets ?? [])
        for (path, file) in files {
            try attempt(&failures) {
                let keyring: Keyring = try withContext(path.escaped) { try open(file, at: path, with: opener) }
                let outcome = try plan.add(keyring)
                switch outcome {
                case .added: break
                case .alreadyInVault(let name):
                    console.note("Passed over \(path): the vault holds it already, as \(name).")
                case .alreadyInPlan(let name):
                    console.note("Passed over \(path): another file here has it too, as \(name).")
                }
            }
        }
        guard !plan.newWallets.isEmpty else { return try report([], failures) }
        let destination: Vault = try vault ?? invocation.unlockOrStart(nil)
        try report(destination.add(plan.newWallets), failures)
    }

    /// Returns nil for a file that is not a keystore.
    private static func keystore(at path: String, _ console: Console) throws -> WalletFile? {
        guard try WalletFile.looksLike(Files.read(path)) else {
            console.note("Passed over \(path): it is not a keystore.")
            return nil
        }
        return try SecretSource.walletFile(at: path)
    }

    private func open(_ file: WalletFile, at path: String, with opener: KeystoreOpener) throws -> Keyring {
        let entry: SecretSource.Entry = try SecretSource.open(file, with: opener) { isNeeded in
            let statesAddress: Bool = file.keystore.accounts.first?.address != nil
            guard isNeeded || statesAddress || !invocation.has(.passphraseFile) else {
                throw Failure(
                    .usage, "the file does not say whether the passphrase is for its words",
                    next: "Import that file alone, or leave --passphrase-file out")
            }
            return isNeeded ? try invocation.passphrase(ofWallet: path) : nil
        }
        return try Keyring(entry.secret, passphrase: entry.passphrase, scheme: file.scheme ?? .standard)
    }

    /// One file's failure does not keep the others out.
    private func attempt<Value>(_ failures: inout [Failure], _ body: () throws -> Value) throws -> Value? {
        do {
            return try body()
        } catch let failure as Failure where failure.code != .declined {
            console.warn(failure.cause + ".")
            failures.append(failure)
            return nil
        }
    }

    private func report(_ wallets: [Wallet], _ failures: [Failure]) throws {
        let lines: [Line] =
            [Line("Imported \(pluralized(wallets.count, "wallet")).")] + wallets.table(in: console.layout)
        guard let first = failures.first else { return try console.result(["wallets": wallets.map(\.summary)], lines) }
        console.note(lines)
        throw Failure(
            first.code,
            "\(pluralized(wallets.count, "keystore")) came in and \(failures.count) did not, the first being \(first.cause)",
            next: first.remedy)
    }
}
