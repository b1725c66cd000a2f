import Books
import Database
import Envelope
import Exports
import Payments
import Terminal

Program(
    name: "coldpair-watch",
    summary: "Watches Ethereum addresses, and drafts and sends their payments.",
    formats: [
        ("request", Envelope.version), ("response", Envelope.version), ("pairing", Envelope.version),
        ("database", Schema.version), ("safe-transactions", SharedSafeTransactions.version), ("proof", Proof.version),
        ("watcher-export", WatcherExport.version),
    ],
    sharedOptions: [.network, .timeout],
    sections: [
        CommandSection("Everyday", [.setup, .balance, .receive, .send, .pay, .broadcast, .status, .sync, .history]),
        CommandSection(
            "Setting up",
            [
                .networkAdd, .networkUse, .networkList, .networkCheck, .networkRemove,
                .walletAdd, .walletImport, .walletScan, .walletList, .walletRename, .walletRemove, .walletExport,
                .groupAdd, .groupList, .groupRemove,
                .tokenAdd, .tokenImport, .tokenSearch, .tokenList, .tokenRemove,
                .contactAdd, .contactImport, .contactList, .contactExport, .contactRemove,
            ]),
        CommandSection("Open payments", [.show, .speedup, .cancel, .resend, .discard]),
        CommandSection(
            "Books", [.statement, .receipt, .label, .priceFetch, .priceImport, .priceList, .priceRemove, .nfts]),
        CommandSection(
            "Safety", [.alarmList, .alarmClear, .approvals, .revoke, .backup, .restore, .recover, .acknowledge]),
        CommandSection(
            "Safes",
            [
                .safeAdd, .safeCreate, .safeList, .safeShow, .safeExport, .safeChange, .safeExecute, .safeShare,
                .safeImport,
            ]),
        CommandSection("Contracts", [.call, .read, .deploy, .authorize]),
        CommandSection(
            "Messages", [.message, .verify, .proofRequest, .proofExport, .proofVerify, .proofList, .proofDiscard]),
        CommandSection("Dapps", [.serve, .siteAllow, .siteList, .siteRemove, .browserExtension]),
    ]
)
.main()
