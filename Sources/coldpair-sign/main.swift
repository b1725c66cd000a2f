import Envelope
import Exports
import Keys
import Terminal
import Vault

Program(
    name: "coldpair-sign", summary: "Holds Ethereum keys offline, shows what a request does, and signs it.",
    formats: [
        ("request", Envelope.version), ("response", Envelope.version), ("pairing", Envelope.version),
        ("safe", Envelope.version), ("vault", Manifest.version), ("journal", Journal.version),
        ("keystore", Keystore.version),
        ("backup", SealedBox.version), ("watcher-export", WatcherExport.version),
    ],
    sharedOptions: [.passwordFile, .page],
    sections: [
        CommandSection("Everyday", [.menu, .sign, .review, .addresses, .pair]),
        CommandSection(
            "Wallets",
            [
                .walletCreate, .walletImport, .walletList, .walletExport, .walletCheck, .walletRename, .walletRemove,
                .owns,
            ]),
        CommandSection(
            "Whom to trust",
            [
                .contactAdd, .contactImport, .contactList, .contactRemove,
                .tokenAdd, .tokenImport, .tokenList, .tokenRemove,
                .safeAdd, .safeList, .safeRemove, .contractAdd, .contractList, .contractRemove,
                .descriptorAdd, .descriptorList, .descriptorRemove,
            ]),
        CommandSection("Limits", [.policySet, .policyShow, .policyRefill]),
        CommandSection("What was signed", [.log, .logVerify, .exportWatcher]),
        CommandSection("The vault", [.password, .backup, .restore, .repair, .selftest]),
    ]
)
.main(prepare: Offline.enter)
