import Codecs
import Failures
import Keys
import Platform
import Terminal
import Vault

/// `wallet import` of a folder: each keystore in it becomes NAME-1, NAME-2 and so on. Running it again with another
/// password takes in the files that have that one.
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
        // A person may delete a file on hearing that it is held, so only an authenticated manifest may say so.
        let vault: Vault? = try snapshot.map(invocation.unlockOrStart)
        let held: [Wallet] = vault?.manifest.wallets ?? []
        var holdings = Holdings(held)
        var taken = Set(held.map { $0.name.lowercased() })
        var new: [(name: String, keyring: Keyring)] = []
        for (path, file) in files {
            let name: String = freeName(beside: taken)
            try attempt(&failures) {
                let keyring: Keyring = try at(path.escaped) { try open(file, at: path, with: opener) }
                if let holder = try holdings.admit(keyring, as: name) {
                    let isNew: Bool = new.contains { $0.name == holder }
                    let reason: String = isNew ? "another file here has it too," : "the vault holds it already,"
                    return console.note("Passed over \(path): \(reason) as \(holder).")
                }
                taken.insert(name.lowercased())
                new.append((name, keyring))
            }
        }
        try report(new.isEmpty ? [] : (vault ?? invocation.unlockOrStart(nil)).add(new), failures)
    }

    /// Nil for the other things that lie in key folders.
    private static func keystore(at path: String, _ console: Console) throws -> WalletFile? {
        guard try WalletFile.isMeant(by: Files.read(path)) else {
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

    private func freeName(beside taken: Set<String>) -> String {
        var number: Int = 1
        while taken.contains("\(stem)-\(number)".lowercased()) { number += 1 }
        return "\(stem)-\(number)"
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
        let lines: [Line] = [Line("Imported \(counted(wallets.count, "wallet")).")] + wallets.table(in: console.layout)
        guard let first = failures.first else { return try console.result(["wallets": wallets.map(\.summary)], lines) }
        console.note(lines)
        throw Failure(
            first.code,
            "\(counted(wallets.count, "keystore")) came in and \(failures.count) did not, the first being \(first.cause)",
            next: first.nextStep)
    }
}
