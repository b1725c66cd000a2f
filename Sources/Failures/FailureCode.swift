/// Every `error.code` that the programs print. Other programs match on these, so none is ever renamed.
public enum FailureCode: String, CaseIterable, Sendable {
    // The work could not be done.
    case disk
    case locked
    case system
    case database
    case nodeUnreachable = "node-unreachable"
    case nodeSlow = "node-slow"
    case nodeBadReply = "node-bad-reply"
    case nodeRefused = "node-refused"
    case notPaid = "not-paid"
    case selftest

    // The usage or the input is wrong.
    case usage
    case noTerminal = "no-terminal"
    case unreadable
    case malformed
    case limit
    case newerVersion = "newer-version"
    case unsupported
    case badAddress = "bad-address"
    case badChecksum = "bad-checksum"
    case badAmount = "bad-amount"
    case badMnemonic = "bad-mnemonic"
    case badKey = "bad-key"
    case badPicture = "bad-picture"
    case incomplete
    case wrongKind = "wrong-kind"
    case notFound = "not-found"
    case ambiguous
    case exists
    case noNetwork = "no-network"

    // A person or a check said no.
    case declined
    case danger
    case policy
    case mismatch
    case unfaithfulExport = "unfaithful-export"
    case wrongPassword = "wrong-password"
    case vaultDamaged = "vault-damaged"
    case notOurs = "not-ours"
    case wrongChain = "wrong-chain"
    case insufficientFunds = "insufficient-funds"
    case simulationFailed = "simulation-failed"
    case mayPayTwice = "may-pay-twice"
    case nonceUsed = "nonce-used"
    case wrongSignature = "wrong-signature"
    case noDraft = "no-draft"
    case discarded
    case alreadySent = "already-sent"
    case batchChanged = "batch-changed"
    case nameMismatch = "name-mismatch"
    case alarm
    case restored

    public var exitStatus: Int32 {
        switch self {
        case .disk, .locked, .system, .database, .nodeUnreachable, .nodeSlow, .nodeBadReply, .nodeRefused, .notPaid,
            .selftest:
            1
        case .usage, .noTerminal, .unreadable, .malformed, .limit, .newerVersion, .unsupported, .badAddress,
            .badChecksum, .badAmount, .badMnemonic, .badKey, .badPicture, .incomplete, .wrongKind, .notFound,
            .ambiguous, .exists, .noNetwork:
            2
        case .declined, .danger, .wrongPassword, .vaultDamaged, .notOurs, .wrongChain, .insufficientFunds,
            .simulationFailed, .mayPayTwice, .nonceUsed, .wrongSignature, .noDraft, .discarded, .alreadySent, .policy,
            .mismatch, .unfaithfulExport, .batchChanged, .nameMismatch, .alarm, .restored:
            3
        }
    }
}
