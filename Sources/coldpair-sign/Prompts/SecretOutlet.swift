import Failures
import Keys
import Platform
import Terminal
import Vault

extension Option {
    static let secretOut = Option(
        "--out", "FILE", short: "-o", help: "Write the secret to a file that only you can read")
    static let shares = Option("--shares", "K/N", help: "Make N SLIP-39 shares, of which any K give the wallet")
}

/// A secret goes to the file that `--out` names, or else to the screen. It never goes to standard output, which may be
/// a log.
enum SecretOutlet {
    case file(String, replacing: Bool)
    case screen(SecretScreen)

    /// Checks the destination now, before any secret is made or unlocked.
    init(_ invocation: Invocation) throws {
        if let path = invocation.value(.secretOut) {
            guard Stick() == nil else {
                throw Failure(
                    .usage, "an unencrypted secret is never written to a stick",
                    next: "Leave --out off, and copy it from the screen to paper")
            }
            try invocation.checkOutput(path)
            self = .file(path, replacing: invocation.has(.force))
        } else if let terminal = TTY() {
            self = .screen(SecretScreen(terminal: terminal))
        } else {
            throw Failure(.noTerminal, "there is no terminal to show the secret on", next: "Give --out FILE")
        }
    }

    /// Only words are quizzed, and only on the screen.
    func deliver(_ secret: WalletSecret, of name: String, sharing: ShareThreshold, quizzing: Bool) throws {
        let texts: [Secret] = try secret.texts(sharing: sharing)
        switch self {
        case .file(let path, let replacing):
            try Files.writeSecret(path, replacing: replacing) { file in
                for text in texts {
                    try text.withBytes(file.write)
                    try file.write("\n")
                }
            }
        case .screen(let screen):
            for (index, text) in texts.enumerated() {
                let title: String = Self.title(of: secret, named: name, share: index + 1, sharing: sharing)
                if quizzing {
                    try screen.showAndQuiz(text, titled: title) { try secret.hasWord($0, at: $1, of: text) }
                } else {
                    try screen.show(text, titled: title)
                }
            }
        }
    }

    private static func title(of secret: WalletSecret, named name: String, share: Int, sharing: ShareThreshold)
        -> String
    {
        switch secret {
        case .key: "The private key of \(name). Whoever has it can spend."
        case .mnemonic: "The words of \(name). Write them on paper, in order. Whoever has them can spend."
        case .masterSecret:
            "Share \(share) of \(sharing.count) of \(name). Write each share on its own paper: any \(sharing.threshold) can spend."
        }
    }
}

extension WalletSecret {
    fileprivate func hasWord(_ typed: Secret, at position: Int, of text: Secret) throws -> Bool {
        if case .mnemonic(let mnemonic) = self { return try mnemonic.hasWord(typed: typed, at: position) }
        let answer: Secret = try typed.withBytes { try Secret(copying: $0.lazy.filter { $0 > 0x20 }.map { $0 | 0x20 }) }
        let word: Secret = try text.words()[position]
        return try answer.matches(word) || answer.matches(word.part(0..<min(4, word.count)))
    }
}
