import Ethereum

extension KnownProtocol {
    /// A review can name these tokens, though the watcher follows them only once they are added.
    static let tokens: [Token] = [
        Token(chainID: 1, address: staked, denomination: Denomination(symbol: "stETH", decimals: 18)),
        Token(chainID: 1, address: wrappedStaked, denomination: Denomination(symbol: "wstETH", decimals: 18)),
    ]

    private static let staked = Address(constant: "0xae7ab96520DE3A18E5e111B5EaAb095312D7fE84")
    private static let wrappedStaked = Address(constant: "0x7f39C581F595B53c5cb19bD0b3f8dA6c935E2Ca0")

    static let stETH = KnownProtocol(
        scope: .nowhereElse,
        deployments: [Deployment("Lido", "0xae7ab96520DE3A18E5e111B5EaAb095312D7fE84", on: [1], isSpender: false)],
        calls: [
            Row("submit(address referral)", "Stake", [.pays("@.value", of: .coin), .beneficiary(.caller)]),
            Row("transferShares(address to, uint256 shares)", [.sends("shares", of: "@.to", to: "to")] + inShares),
            Row(
                "transferSharesFrom(address from, address to, uint256 shares)",
                [.sends("shares", of: "@.to", to: "to", from: "from")] + inShares),
        ])

    private static let inShares: [Role] = [
        .says("That amount is in shares, each of which is worth more than 1 stETH."), .uncountable,
    ]

    static let wstETH = KnownProtocol(
        scope: .nowhereElse,
        deployments: [Deployment("Lido's wrapper", "0x7f39C581F595B53c5cb19bD0b3f8dA6c935E2Ca0", on: [1])],
        calls: [
            Row("wrap(uint256 amount)", "Wrap", [.pays("amount", of: token(staked)), .beneficiary(.caller)]),
            Row("unwrap(uint256 amount)", "Unwrap", [.pays("amount", of: "@.to"), .beneficiary(.caller)]),
        ])

    static let lidoQueue = KnownProtocol(
        scope: .nowhereElse,
        deployments: [Deployment("Lido's withdrawal queue", "0x889edC2eDab5f40e902b864aD4d7AdE8E412F9B1", on: [1])],
        calls: requests("requestWithdrawals", of: staked) + requests("requestWithdrawalsWstETH", of: wrappedStaked) + [
            Row("claimWithdrawal(uint256 request)", "Claim a withdrawal", [.beneficiary(.caller)]),
            Row("claimWithdrawals(uint256[] requests, uint256[] hints)", "Claim withdrawals", [.beneficiary(.caller)]),
            Row(
                "claimWithdrawalsTo(uint256[] requests, uint256[] hints, address recipient)", "Claim withdrawals",
                [.beneficiary("recipient"), .uncountable]),
        ])

    private static func token(_ address: Address) -> Asset { .token(.constant(.address(address))) }

    private static func requests(_ name: String, of asset: Address) -> [Row] {
        let roles: [Role] = [
            .each(["amounts"], [.pays("amounts", of: token(asset))]),
            .beneficiary(.address(.nonzero("owner", else: "@.from"))),
        ]
        let permit: String = "(uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s) permit"
        return [
            Row("\(name)(uint256[] amounts, address owner)", "Unstake", roles),
            Row("\(name)WithPermit(uint256[] amounts, address owner, \(permit))", "Unstake", roles),
        ]
    }

    /// Credentials that start with 1 or 2 end in the address that can withdraw. Others hold a BLS key's hash.
    static let beaconDeposit = KnownProtocol(
        deployments: [
            Deployment(
                "the beacon deposit contract", "0x00000000219ab540356cBB839Cbe05303d7705Fa", on: [1, 560_048],
                isSpender: false)
        ],
        calls: [
            Row(
                "deposit(bytes validator, bytes credentials, bytes signature, bytes32 root)", "Stake",
                [
                    .when(
                        .within("credentials.[:1]", 1...2),
                        [.pays("@.value", of: .coin), .beneficiary("credentials.[12:32]"), .concludes],
                        else: [.raises(.strangerBenefits, "The deposit names no address that can withdraw it.")]),
                    .says("A validator that exists already keeps its own withdrawal address, so check its key."),
                ])
        ])
}
