import Ethereum

/// Holds the text and the inner calls that a descriptor gives for one call or message.
struct DescriptorOutput {
    let owner: String
    /// A descriptor that binds only a domain does not say that the contract is its owner's.
    let namesContract: Bool
    var intent: String
    /// This is the descriptor's intent with the values filled in.
    var sentence: String?
    var lines: [Review.Field] = []
    var innerCalls: [(call: Call, caller: Address?)] = []
    var unknownTokens: [Address] = []
    var roles = DescribedRoles()

    /// This text is used when there is no `sentence`. It takes the first values, where descriptors put amounts and
    /// recipients.
    var intentWithValues: String {
        let values: [String] = lines.prefix(4).filter { $0.value.utf8.count <= 200 }.map { "\($0.label) \($0.value)" }
        return values.isEmpty ? intent : "\(intent): \(values.joined(separator: "; "))"
    }
}
