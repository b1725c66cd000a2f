import Review

// Release 0.1.0 refuses a whole journal for one name that it does not know. These lists are its names, and never grow.
extension JournalEntry {
    private static let version1Actions: Set<Action> = [
        .wallet, .password, .contact, .token, .descriptor, .policy, .restore, .repair,
    ]

    private static let version1Findings: Set<Finding.Code> = [
        .delegatecall, .safeConfig, .unlimitedApproval, .delegation, .blindHash, .noReplayProtection, .highFee,
        .lookalikeAddress, .burnAddress, .claimMismatch, .nonceReuse, .paidBefore, .policy, .siblingKeys,
        .simulationFailed, .mayPayTwice, .discarded, .unknownCall, .unknownTypedData, .unknownToken, .repeatPayment,
        .nonceGap, .cannotBeMined, .badSignIn, .anyNetwork,
    ]

    /// Whether a vault of version 1 can hold this entry.
    var fitsVersion1: Bool {
        switch event {
        case .change(let action, _): Self.version1Actions.contains(action)
        case .signature(let record):
            !record.hasPayouts && !record.actsForAnother && Self.version1Findings.isSuperset(of: record.accepted)
        }
    }
}
