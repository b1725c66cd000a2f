import Database
import Envelope
import Payments
import Terminal

Program(
    name: "coldpair-watch",
    summary: "Watches Ethereum addresses, drafts requests for the signer, and broadcasts its answers.",
    formats: [
        ("request", Envelope.version), ("response", Envelope.version), ("pairing", Envelope.version),
        ("database", Schema.version), ("safe-transactions", SharedSafeTransactions.version),
    ],
    sharedOptions: [.network, .timeout],
    commands: [
        .networkAdd, .networkUse, .networkList, .networkCheck, .networkRemove,
        .walletAdd, .walletImport, .walletScan, .walletList, .walletRename, .walletRemove, .walletExport,
        .tokenAdd, .tokenImport, .tokenSearch, .tokenList, .tokenRemove,
        .contactAdd, .contactImport, .contactList, .contactExport, .contactRemove,
        .balance, .receive, .nfts, .approvals, .revoke,
        .send, .pay, .call, .read, .deploy, .authorize, .message, .verify,
        .safeAdd, .safeCreate, .safeList, .safeShow, .safeExport, .safeChange, .safeExecute, .safeShare, .safeImport,
        .broadcast, .status, .receipt, .show, .discard, .resend, .speedup, .cancel,
        .sync, .history, .statement, .alarmList, .alarmClear, .backup, .restore, .acknowledge,
        .serve, .siteAllow, .siteList, .siteRemove, .browserExtension,
    ]
)
.main()
