import Ethereum

/// A protocol or a standard: its contracts, and the rows that say what they do.
struct KnownProtocol: Sendable {
    /// The scope says where else than at the deployments the rows are read.
    enum Scope: Sendable {
        /// The signatures are too common to mean the same elsewhere.
        case nowhereElse
        /// The rows are read at any contract, and believed at one that the person has vouched for.
        case anyContract
        /// The rows are also believed at a known token.
        case anyToken
    }

    var scope: Scope = .anyContract
    var deployments: [Deployment] = []
    var calls: [Row] = []
    var messages: [Row] = []

    static let all: [KnownProtocol] = [
        .tokenStandards, .vaults, .control, .accounts, .entryPoint, .delegationManager, .permit2, .universalRouter1,
        .universalRouter2, .swapRouter02, .swapRouter, .uniswapV2, .uniswapX, .cow, .oneInch,
        .zeroEx, .seaport, .blur, .aave, .aaveGateway, .aaveDebt, .compound, .morpho, .stETH, .wstETH, .lidoQueue,
        .beaconDeposit,
    ]

    func isDeployed(at address: Address, on chainID: ChainID?) -> Bool {
        deployments.contains { $0.address == address && $0.isOn(chainID) }
    }
}

/// A contract whose address and name are built in.
struct Deployment: Sendable {
    let name: String
    let address: Address
    /// Nil stands for every chain, where nobody can put other code at the address.
    let chains: [ChainID]?
    /// Whether an allowance to it can only be used by its owner's own call or signature.
    let isSpender: Bool

    init(_ name: String, _ address: StaticString, on chains: [ChainID]?, isSpender: Bool = true) {
        self.name = name
        self.address = Address(constant: address)
        self.chains = chains
        self.isSpender = isSpender
    }

    static let all: [Address: [Deployment]] = Dictionary(
        grouping: KnownProtocol.all.flatMap(\.deployments), by: \.address)

    func isOn(_ chainID: ChainID?) -> Bool { chains?.contains { $0 == chainID } ?? true }
}
