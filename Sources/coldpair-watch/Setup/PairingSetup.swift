import AddressBook
import Envelope
import Ethereum
import Failures
import Platform
import Terminal
import Transport

/// The step of `setup` that stands for `wallet add`.
struct PairingSetup {
    private let dialogue: SetupDialogue
    private var invocation: Invocation { dialogue.invocation }

    init(_ dialogue: SetupDialogue) { self.dialogue = dialogue }

    /// The address is compared before anything is stored, so that stopping half-way cannot skip the comparison.
    func pair() throws {
        dialogue.say(
            "On the signer, run `coldpair-sign pair NAME` to show a QR code, or add `--out pairing.json` and carry "
                + "the file here. If it has no wallet yet, `coldpair-sign wallet create NAME` makes one.")
        var pairing = try read()
        while try !matchesSigner(pairing) {
            invocation.console.warn("Then this is another wallet's pairing, or someone changed it. It was not kept.")
            pairing = try read()
        }
        try dialogue.ask("A name for this wallet", suggesting: "savings") { name in
            try invocation.watch(pairing, named: name)
        }
    }

    private func read() throws -> Pairing {
        try dialogue.ask("The file's path, `camera` or `scanner`") { answer in
            switch answer.lowercased() {
            case "camera": try invocation.with(options: [(.camera, "")]).pairing(from: [])
            case "scanner": try invocation.pairing(from: ["-"])
            default: try invocation.pairing(from: [Self.path(typedAs: answer)])
            }
        }
    }

    private func matchesSigner(_ pairing: Pairing) throws -> Bool {
        let addresses = try pairing.accounts(at: 0..<1).map { Line("  \($0.address)", style: .strong) }
        invocation.console.note(["The wallet's first address is:"] + addresses)
        return try dialogue.agrees("Does the signer's own screen show the same, to the last digit?")
    }

    /// No shell reads this answer, yet people type `~/`, and a terminal puts quotes around a file that is dropped on it.
    private static func path(typedAs answer: String) -> String {
        let isQuoted = answer.count > 2 && ["'", "\""].contains { answer.hasPrefix($0) && answer.hasSuffix($0) }
        if isQuoted { return String(answer.dropFirst().dropLast()) }
        guard answer.hasPrefix("~/"), let home = Environment.value("HOME") else { return answer }
        return home + answer.dropFirst()
    }
}
