import Codecs
import Ethereum
import Failures
import Keys
import Platform
import Terminal
import Vault

extension Command {
    static let walletImport = Command(
        "wallet import", ["NAME"], summary: "Take in words, a key, shares, a keystore file or a folder of them",
        options: SecretSource.options + Option.schemeOptions + [.expect, .lightKDF],
        example: "old --format mnemonic --expect 0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"
    ) { invocation in
        let source = try SecretSource(invocation)
        if source.format == .keystore, let path = invocation.value(.file), Files.kind(of: path) == .folder {
            return try FolderImport(path, invocation).run(with: source)
        }
        let name: String = invocation.arguments[0]
        let choice: SchemeChoice = try invocation.schemeChoice()
        let snapshot: Snapshot? = try invocation.snapshot(withRoomFor: name)
        try invocation.warnOfExposure()
        let entry: SecretSource.Entry = try source.read { isNeeded in
            try isNeeded ? invocation.passphrase(ofWallet: name) : invocation.newPassphrase()
        }
        if case .key = entry.secret { try invocation.refuseTreeOptions() }
        let (keyring, index) = try choice.keyring(
            for: entry.secret, passphrase: entry.passphrase, usual: entry.file?.scheme ?? .standard)

        let wallet: Wallet = try invocation.unlockOrStart(snapshot).add([(name, keyring)])[0]
        try invocation.console.result(wallet.summary, wallet.lines(saying: "Imported", in: invocation.console.layout))
        if let index, let expected = choice.expected {
            invocation.console.note("\(expected) is \(wallet.label(at: index)).")
        }
    }
}

extension Option {
    static let schemeOptions: [Option] = [.scheme, .coinType, .account]
    static let scheme = Option(
        "--scheme", "SCHEME", choices: PathScheme.Layout.choices, help: "bip44 (default), ledger-live or ledger-legacy")
    static let coinType = Option(
        "--coin-type", "N", help: "60 (default); 61 for Classic, 178 POA, 820 Callisto, 6060 GoChain")
    static let account = Option("--account", "N", help: "The account number in the path (default: 0)")
    static let expect = Option(
        "--expect", "ADDRESS", help: "Find the scheme that gives this address, or import nothing")
}

extension Invocation {
    func schemeChoice() throws -> SchemeChoice {
        SchemeChoice(
            layout: try choice(.scheme), coinType: try number(.coinType, in: 0...PathScheme.lastIndex),
            account: try number(.account, in: 0...PathScheme.lastIndex),
            expected: try value(.expect, Address.init(parsing:)))
    }

    /// Refuses a bad or taken name before any secret is typed for it.
    func snapshot(withRoomFor name: String) throws -> Snapshot? {
        let snapshot: Snapshot? = try signerHome().snapshot()
        try Wallet.check(name: name, isFreeAmong: snapshot?.manifest.wallets ?? [])
        return snapshot
    }

    fileprivate func refuseTreeOptions() throws {
        guard let option = (Option.schemeOptions + [.passphrase, .passphraseFile]).first(where: has) else { return }
        throw Failure(.usage, "\(option.name) means nothing for a lone key", next: "Leave it out")
    }
}
