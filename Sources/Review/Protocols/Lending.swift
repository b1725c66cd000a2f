import Ethereum

extension KnownProtocol {
    static let aave = KnownProtocol(
        deployments: [
            Deployment("Aave's pool", "0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2", on: [1]),
            Deployment("Aave's pool", "0x794a61358D6845594F94dc1DB02A252b5b4814aD", on: [10, 137, 42161, 43114]),
            Deployment("Aave's pool", "0xb50201558B00496A145fE76f7424749556E326D8", on: [100]),
            Deployment("Aave's pool", "0xA238Dd80C259a72e81d7e4664a9801593F98d1c5", on: [8453]),
            Deployment("Aave's V2 pool", "0x7d2768dE32b0b80b7a3454c06BdAc94A69DDc7A9", on: [1]),
        ],
        calls: [
            Row("supply(address asset, uint256 amount, address onBehalfOf, uint16 referralCode)", "Supply", deposit),
            Row("deposit(address asset, uint256 amount, address onBehalfOf, uint16 referralCode)", "Supply", deposit),
            Row(
                "supplyWithPermit(address asset, uint256 amount, address onBehalfOf, uint16 referralCode, \(permit))",
                "Supply", deposit),
            Row(
                "withdraw(address asset, uint256 amount, address to)", "Withdraw",
                [.withdraws("amount", of: "asset", to: "to")]),
            Row(
                "borrow(address asset, uint256 amount, uint256 rateMode, uint16 referralCode, address onBehalfOf)",
                "Borrow",
                [
                    .withdraws("amount", of: "asset"), .concludes, .says("The debt is that of {onBehalfOf}."),
                    .uncountable,
                ]),
            Row("repay(address asset, uint256 amount, uint256 rateMode, address onBehalfOf)", "Repay", deposit),
            Row(
                "repayWithPermit(address asset, uint256 amount, uint256 rateMode, address onBehalfOf, \(permit))",
                "Repay", deposit),
            Row(
                "repayWithATokens(address asset, uint256 amount, uint256 rateMode)",
                [.says("Repay a debt in {asset} with what you have supplied to {@.to}."), .uncountable]),
            Row(
                "setUserUseReserveAsCollateral(address asset, bool isCollateral)",
                [.says("Set to {isCollateral} whether {asset} backs your debts at {@.to}."), .uncountable]),
            Row(
                "setUserEMode(uint8 category)",
                [.says("Choose the efficiency mode {category} for your debts at {@.to}."), .uncountable]),
            Row(
                "approvePositionManager(address manager, bool approved)",
                [.grants("manage your position at {@.to}", to: "manager", limit: "approved")]),
        ])

    private static let deposit: [Role] = [.pays("amount", of: "asset"), .beneficiary("onBehalfOf")]
    private static let permit: String = "uint256 deadline, uint8 v, bytes32 r, bytes32 s"

    /// The gateway ignores its first argument. To withdraw, it takes Aave's token for the coin, which is not named.
    static let aaveGateway = KnownProtocol(
        deployments: [
            Deployment("Aave's gateway", "0xd01607c3C5eCABa394D8be377a08590149325722", on: [1]),
            Deployment("Aave's gateway", "0x5f2508cAE9923b02316254026CD43d7902866725", on: [10]),
            Deployment("Aave's gateway", "0x721B9abAb6511b46b9ee83A1aba23BDAcB004149", on: [100]),
            Deployment("Aave's gateway", "0xBC302053db3aA514A3c86B9221082f162B91ad63", on: [137]),
            Deployment("Aave's gateway", "0xa0d9C1E9E48Ca30c8d8C3B5D69FF5dc1f6DFfC24", on: [8453]),
            Deployment("Aave's gateway", "0x5283BEcEd7ADF6D003225C13896E536f2D4264FF", on: [42161]),
            Deployment("Aave's gateway", "0x2825cE5921538d17cc15Ae00a8B24fF759C6CDaE", on: [43114]),
        ],
        calls: [
            Row(
                "depositETH(address pool, address onBehalfOf, uint16 referralCode)", "Supply",
                [.pays("@.value", of: .coin), .beneficiary("onBehalfOf")]),
            Row(
                "repayETH(address pool, uint256 amount, address onBehalfOf)", "Repay",
                [.pays("@.value", of: .coin, atMost: true), .beneficiary("onBehalfOf")]),
            Row("withdrawETH(address pool, uint256 amount, address to)", "Withdraw", coinWithdrawal),
            Row(
                "withdrawETHWithPermit(address pool, uint256 amount, address to, \(permit))", "Withdraw", coinWithdrawal
            ),
            Row(
                "borrowETH(address pool, uint256 amount, uint16 referralCode)", "Borrow",
                [.withdraws("amount", of: .coin), .uncountable]),
        ])

    private static let coinWithdrawal: [Role] = [.withdraws("amount", of: .coin, to: "to"), .uncountable]

    /// Each asset has a debt token of its own, through which credit is given.
    static let aaveDebt = KnownProtocol(
        scope: .anyToken,
        calls: [
            Row("approveDelegation(address delegatee, uint256 value)", [credit]),
            Row("delegationWithSig(address delegator, address delegatee, uint256 value, \(permit))", [credit]),
        ],
        messages: [Row("DelegationWithSig(address delegatee,uint256 value,uint256 nonce,uint256 deadline)", [credit])])

    private static let credit = Role.grants(
        "borrow against your collateral, as debt in {@.to}", to: "delegatee", limit: "value")

    static let compound = KnownProtocol(
        scope: .nowhereElse,
        deployments: [Deployment("Compound's USDC market", "0xc3d688B66703497DAA19211EEdff47f25384cdc3", on: [1])],
        calls: [Row("allow(address manager, bool isAllowed)", [.grants(managing, to: "manager", limit: "isAllowed")])],
        messages: [
            Row(
                "Authorization(address owner,address manager,bool isAllowed,uint256 nonce,uint256 expiry)",
                [.grants(managing, to: "manager", limit: "isAllowed")])
        ])

    static let morpho = KnownProtocol(
        scope: .nowhereElse,
        deployments: [Deployment("Morpho", "0xBBBBBbbBBb9cC5e90e3b3Af64bdAF62C37EEFFCb", on: [1, 8453])],
        calls: [Row("setAuthorization(address authorized, bool isAuthorized)", [authorizing])],
        messages: [
            Row(
                "Authorization(address authorizer,address authorized,bool isAuthorized,uint256 nonce,uint256 deadline)",
                [authorizing])
        ])

    private static let managing: String = "withdraw and borrow in your name at {@.to}"
    private static let authorizing = Role.grants(managing, to: "authorized", limit: "isAuthorized")
}
