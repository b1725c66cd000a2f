import Codecs
import Ethereum
import Failures
import Keys
import Platform
import Terminal
import Vault

extension Command {
    static let walletCreate = Command(
        "wallet create", ["NAME"], summary: "Make a new wallet, and show its words",
        options: [.words, .shares, .key, .dice, .passphrase, .passphraseFile] + Option.schemeOptions + [
            .secretOut, .force, .lightKDF,
        ],
        example: "savings"
    ) { invocation in
        let name: String = invocation.arguments[0]
        try invocation.refuse(.key, with: .words, .shares, .passphrase, .passphraseFile, .scheme, .coinType, .account)
        try invocation.refuse(.shares, with: .passphrase, .passphraseFile)
        let sharing: ShareThreshold? = try invocation.value(.shares, ShareThreshold.init(parsing:))
        let size: Int = try invocation.value(.words, entropySize(ofWords:)) ?? 32
        let choice: SchemeChoice = try invocation.schemeChoice()
        let snapshot: Snapshot? = try invocation.snapshot(withRoomFor: name)
        let outlet: SecretOutlet? =
            invocation.has(.key) && !invocation.has(.secretOut) ? nil : try SecretOutlet(invocation)
        let diceTable: TTY? =
            invocation.has(.dice) ? try TTY.required(for: "the rolls", otherwise: "Leave --dice out") : nil
        try SelfTest.require()

        try invocation.warnOfExposure()
        let vault: Vault = try invocation.unlockOrStart(snapshot)
        let passphrase: Secret? = try invocation.newPassphrase()
        let kernel: Secret = try Random.secret(count: 32)
        let entropy: Secret = try (diceTable.map(SecretScreen.init)?.mixDice(into: kernel) ?? kernel).part(0..<size)
        let secret: WalletSecret =
            try invocation.has(.key)
            ? .key(PrivateKey(entropy))
            : sharing == nil ? .mnemonic(Mnemonic(entropy: entropy)) : .masterSecret(MasterSecret(entropy))

        // The words are delivered first, so that nobody can pay a wallet that has no backup.
        try outlet?.deliver(secret, of: name, sharing: sharing ?? .usual, quizzing: true)
        let wallet: Wallet = try vault.add([(name, choice.keyring(for: secret, passphrase: passphrase).keyring)])[0]
        try invocation.console.result(wallet.summary, wallet.lines(saying: "Created", in: invocation.console.layout))
        for advice in advice(on: wallet, writtenTo: invocation.value(.secretOut)) { invocation.console.note(advice) }
    }
}

private func entropySize(ofWords text: String) throws -> Int {
    guard let count = UInt8(decimal: text), (12...24).contains(count), count.isMultiple(of: 3) else {
        throw Failure(.usage, "\(text.quoted) is not a length that BIP-39 has", next: "Choose 12 or 24")
    }
    return 4 * Int(count) / 3
}

private func advice(on wallet: Wallet, writtenTo path: String?) -> [String] {
    let backup: String =
        "A lone key has no words. Back it up now: `coldpair-sign wallet export \(wallet.name) --format keystore --out FILE`."
    let advice: [String?] = [
        path.map { "\($0) holds the secret unencrypted. Copy it to paper, and destroy the file." },
        wallet.kind == .key ? backup : nil,
        wallet.scheme.flatMap { $0 == .standard ? nil : "Note the path scheme with the backup: \($0.summary)." },
        wallet.hasPassphrase
            ? "The passphrase is stored nowhere, and the words do not give the wallet without it." : nil,
    ]
    return advice.compactMap(\.self)
}

extension Option {
    fileprivate static let words = Option("--words", "12|24", help: "How many words (default: 24)")
    fileprivate static let key = Option("--key", help: "Make one private key instead of words")
    fileprivate static let dice = Option("--dice", help: "Mix rolls of a die into the kernel's randomness")
}
