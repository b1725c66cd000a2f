/// One of the contracts that Safe has deployed. Each has the same address and code on every chain that has it.
public struct SafeContract: Hashable, Sendable {
    // swift-format-ignore: AlwaysUseLowerCamelCase
    public enum Version: String, CaseIterable, Sendable {
        case v1_3_0 = "1.3.0"
        case v1_4_1 = "1.4.1"
        case v1_5_0 = "1.5.0"
    }

    /// The raw value is the name that Safe gives the contract.
    public enum Role: String, Sendable {
        case singleton = "Safe"
        /// This singleton also logs the contents of each transaction.
        case singletonL2 = "SafeL2"
        case proxyFactory = "SafeProxyFactory"
        case fallbackHandler = "CompatibilityFallbackHandler"
        case multiSend = "MultiSend"
        case multiSendCallOnly = "MultiSendCallOnly"
        case simulator = "SimulateTxAccessor"
        case l2Setup = "SafeToL2Setup"
    }

    public let role: Role
    public let version: Version
    public let address: Address
    public let codeHash: Hash
    /// For a singleton, this is the hash of the code with which a factory of its version creates a proxy for it.
    public let proxyInitCodeHash: Hash?

    init(
        _ role: Role, _ version: Version, _ address: StaticString, code: StaticString,
        proxyInitCode: StaticString? = nil
    ) {
        self.role = role
        self.version = version
        self.address = Address(constant: address)
        codeHash = Hash(constant: code)
        proxyInitCodeHash = proxyInitCode.map(Hash.init(constant:))
    }

    public init?(at address: Address) {
        guard let known = Self.byAddress[address] else { return nil }
        self = known
    }

    private static let byAddress: [Address: SafeContract] = Dictionary(
        uniqueKeysWithValues: all.map { ($0.address, $0) })

    public var isSingleton: Bool { role == .singleton || role == .singletonL2 }
}
