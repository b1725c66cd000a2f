import Failures

/// The kinds of file that people give to the wrong command, each with the way on.
public enum KnownFile: Equatable, Sendable {
    case workbook
    case oldWorkbook
    case pdf
    case transactionBuilder
    case sharedSafeTransactions
    case metaMaskContacts
    case metaMaskVault
    case keystore
    case tokenList
    case request
    case response
    case pairing
    case proof

    public init?(_ bytes: Bytes) {
        if bytes.starts(with: [0x50, 0x4b, 3, 4]) {
            self = .workbook
        } else if bytes.starts(with: [0xd0, 0xcf, 0x11, 0xe0]) {
            self = .oldWorkbook
        } else if bytes.starts(with: "%PDF-".utf8) {
            self = .pdf
        } else {
            // What is not JSON is of no known kind, and the caller's own reader says what is wrong with it.
            guard bytes.prefix(64).contains(UInt8(ascii: "{")), let json = try? JSON(parsing: bytes) else { return nil }
            self.init(json: json)
        }
    }

    public init?(json: JSON) {
        let keys: [(kind: KnownFile, all: [String])] = [
            (.transactionBuilder, ["transactions", "chainId"]), (.metaMaskContacts, ["addressBook"]),
            (.metaMaskVault, ["data", "iv", "salt"]), (.keystore, ["crypto", "version"]),
            (.keystore, ["Crypto", "version"]), (.tokenList, ["tokens", "name"]),
        ]
        let formats: [(kind: KnownFile, name: String)] = [
            (.sharedSafeTransactions, "coldpair-safe-transactions"), (.request, "coldpair-request"),
            (.response, "coldpair-response"), (.pairing, "coldpair-pairing"), (.proof, "coldpair-proof"),
        ]
        let ours: KnownFile? = formats.first { json["format"] == .string($0.name) }?.kind
        guard let kind = ours ?? keys.first(where: { $0.all.allSatisfy { json[$0] != nil } })?.kind else { return nil }
        self = kind
    }

    /// The refusal of a command that does not take this kind.
    public var failure: Failure {
        let (name, remedy): (String, Remedy) = description
        return Failure(.wrongKind, "this is \(name)", next: remedy)
    }

    private var description: (name: String, remedy: Remedy) {
        switch self {
        case .workbook:
            (
                "a workbook or another zip archive",
                "Save it as CSV, or give it to \(watcher: "pay") or \(watcher: "contact import")"
            )
        case .oldWorkbook:
            ("an .xls workbook, or one with a password", "Save it as .xlsx with no password, or as CSV")
        case .pdf:
            ("a PDF", "Give the table that it was printed from")
        case .transactionBuilder:
            ("a batch from Safe's Transaction Builder", "Give it to \(watcher: "safe import")")
        case .sharedSafeTransactions:
            ("a shared Safe transaction", "Give it to \(watcher: "safe import")")
        case .metaMaskContacts:
            ("MetaMask's export of its contacts", "Give it to \(watcher: "contact import")")
        case .metaMaskVault:
            (
                "MetaMask's encrypted vault",
                "Have MetaMask reveal its Secret Recovery Phrase, and type that into \(signer: "wallet import")"
            )
        case .keystore:
            ("a keystore, which holds a private key", "Give it to \(signer: "wallet import") on the offline machine")
        case .tokenList:
            ("a token list", "Give it to \(watcher: "token import")")
        case .request:
            ("a request for the signer", "Give it to \(signer: "sign")")
        case .response:
            ("the signer's response", "Give it to \(watcher: "broadcast")")
        case .pairing:
            ("a wallet's pairing", "Give it to \(watcher: "wallet add")")
        case .proof:
            ("a proof of control", "Give it to \(watcher: "proof verify")")
        }
    }
}
