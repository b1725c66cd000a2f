import Envelope
import Keys
import Terminal
import Vault

Program(
    name: "coldpair-sign", summary: "Holds Ethereum keys offline, shows what a request does, and signs it.",
    formats: [
        ("request", Envelope.version), ("response", Envelope.version), ("pairing", Envelope.version),
        ("safe", Envelope.version), ("vault", Manifest.version), ("journal", Journal.version),
        ("keystore", Keystore.version),
        ("backup", SealedBox.version),
    ],
    sharedOptions: [.passwordFile],
    commands: [
        .walletCreate, .walletImport, .walletList, .walletExport, .walletCheck, .walletRename, .walletRemove,
        .addresses, .owns, .pair, .review, .sign,
        .contactAdd, .contactImport, .contactList, .contactRemove,
        .tokenAdd, .tokenImport, .tokenList, .tokenRemove,
        .safeAdd, .safeList, .safeRemove, .contractAdd, .contractList, .contractRemove,
        .descriptorAdd, .descriptorList, .descriptorRemove,
        .policySet, .policyShow, .policyRefill, .log, .logVerify,
        .password, .backup, .restore, .repair, .selftest,
    ]
)
.main(prepare: Offline.enter)
