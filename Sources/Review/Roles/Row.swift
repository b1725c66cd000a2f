import Codecs
import Ethereum

/// A row gives roles to the arguments of one function, or to the fields of one EIP-712 type.
struct Row: Sendable {
    /// This is a function's declaration, or a type as EIP-712 encodes it.
    let declaration: String
    /// The sentence about the row's exchange starts with the verb.
    let verb: String
    let roles: [Role]

    init(_ declaration: String, _ verb: String, _ roles: [Role]) {
        self.declaration = declaration
        self.verb = verb
        self.roles = roles
    }

    init(_ declaration: String, _ roles: [Role]) { self.init(declaration, "Swap", roles) }

    var canGrant: Bool { roles.contains(where: \.canGrant) }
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

/// Finds rows. Each table is built when it is first needed, which a plain payment never does.
enum RowIndex {
    typealias Entry = (row: Row, owner: KnownProtocol)

    private static let calls: [Bytes: [Entry]] = Dictionary(grouping: entries(\.calls)) { entry in
        guard let function = try? ABIFunction(parsing: entry.row.declaration) else {
            preconditionFailure("a built-in function is misspelt")
        }
        return function.selector
    }

    private static let messages: [String: [Entry]] = Dictionary(grouping: entries(\.messages), by: \.row.declaration)

    static func entry(forCall data: Bytes, at contract: Address, on chainID: ChainID?) -> Entry? {
        choose(from: calls[Bytes(data.prefix(4))], at: contract, on: chainID)
    }

    /// Seaport's bulk orders repeat `[2]` for each level of their tree, and one row reads them all.
    static func entry(forMessage type: String, at contract: Address, on chainID: ChainID?) -> Entry? {
        let key: String = type.hasPrefix("BulkOrder(") ? type.split(separator: "[2]").joined() : type
        return choose(from: messages[key], at: contract, on: chainID)
    }

    private static func choose(from entries: [Entry]?, at contract: Address, on chainID: ChainID?) -> Entry? {
        entries?.first { $0.owner.isDeployed(at: contract, on: chainID) }
            ?? entries?.first { $0.owner.scope != .nowhereElse }
    }

    private static func entries(_ rows: (KnownProtocol) -> [Row]) -> [Entry] {
        KnownProtocol.all.flatMap { owner in rows(owner).map { ($0, owner) } }
    }
}
