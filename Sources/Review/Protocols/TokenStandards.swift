import Ethereum

extension KnownProtocol {
    /// ERC-677, 777, 1363, 3009, 4494 and 6909 are other ways to pay and to approve.
    static let tokenStandards = KnownProtocol(
        scope: .anyToken,
        deployments: [
            Deployment("Uniswap's positions", "0xC36442b4a4522E871399CD717aBDD847Ab11FE88", on: [1, 10, 137, 42161]),
            Deployment("Uniswap's positions", "0x7b8A01B39D58278b5DE7e48c8449c9f4F5170613", on: [56]),
            Deployment("Uniswap's positions", "0x03a520b32C04BF3bEEf7BEb72E919cf822Ed34f1", on: [8453]),
            Deployment("Uniswap's positions", "0x655C406EBFa14EE2006250925e54ec43AD184f8B", on: [43114]),
        ],
        calls: [
            Row("transferAndCall(address to, uint256 amount)", [payment]),
            Row("transferAndCall(address to, uint256 amount, bytes data)", [payment, callback]),
            Row("transferFromAndCall(address from, address to, uint256 amount)", [drawing]),
            Row("transferFromAndCall(address from, address to, uint256 amount, bytes data)", [drawing, callback]),
            Row("approveAndCall(address spender, uint256 amount)", [approval]),
            Row("approveAndCall(address spender, uint256 amount, bytes data)", [approval, callback]),

            Row("send(address to, uint256 amount, bytes data)", [payment, callback]),
            Row(
                "operatorSend(address from, address to, uint256 amount, bytes data, bytes operatorData)",
                [drawing, callback]),
            Row("authorizeOperator(address operator)", [.grants(operating, to: "operator", limit: .all)]),
            Row("revokeOperator(address operator)", [.grants(operating, to: "operator", limit: 0)]),

            Row("transferWithAuthorization(\(authorization), uint8 v, bytes32 r, bytes32 s)", [drawing]),
            Row("transferWithAuthorization(\(authorization), bytes signature)", [drawing]),
            Row("receiveWithAuthorization(\(authorization), uint8 v, bytes32 r, bytes32 s)", [drawing]),
            Row("receiveWithAuthorization(\(authorization), bytes signature)", [drawing]),

            Row("permit(address spender, uint256 tokenId, uint256 deadline, bytes signature)", [nftPermit]),
            Row(
                "permit(address spender, uint256 tokenId, uint256 deadline, uint8 v, bytes32 r, bytes32 s)", [nftPermit]
            ),

            Row("transfer(address to, uint256 id, uint256 amount)", [.sends("amount", of: numbered, to: "to")]),
            Row(
                "transferFrom(address from, address to, uint256 id, uint256 amount)",
                [.sends("amount", of: numbered, to: "to", from: "from")]),
            Row(
                "approve(address spender, uint256 id, uint256 amount)",
                [.grants("take the token number {id} of {@.to}", to: "spender", limit: "amount")]),
            Row(
                "setOperator(address operator, bool approved)",
                [.grants(operating, to: "operator", limit: "approved")]),
        ],
        messages: [
            Row("TransferWithAuthorization(\(signedAuthorization))", signedPayment),
            Row("ReceiveWithAuthorization(\(signedAuthorization))", signedPayment),
            Row(
                "CancelAuthorization(address authorizer,bytes32 nonce)",
                [.says("Cancel a signed payment of {@.to}, unless it was used.")]),
            Row("Permit(address spender,uint256 tokenId,uint256 nonce,uint256 deadline)", [nftPermit]),
        ])

    private static let payment = Role.sends("amount", of: "@.to", to: "to")
    private static let drawing = Role.sends("amount", of: "@.to", to: "to", from: "from")
    private static let approval = Role.allows("amount", of: "@.to", to: "spender")
    private static let callback = Role.when(.isEmpty("data"), [], else: [.unread("it passes data to the other party")])
    private static let operating: String = "take all tokens of {@.to}"
    private static let numbered = Asset.nft("@.to", number: "id")
    private static let nftPermit = Role.grants(
        "take the NFT number {tokenId} of the collection {@.to}", to: "spender", limit: 1)
    private static let authorization: String =
        "address from, address to, uint256 amount, uint256 validAfter, uint256 validBefore, bytes32 nonce"
    private static let signedAuthorization: String =
        "address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce"
    private static let signedPayment: [Role] = [
        .sends("value", of: "@.to", to: "to", from: "from"), .says("This signature alone moves it."),
    ]

    /// An ERC-4626 call does not name the vault's asset.
    static let vaults = KnownProtocol(calls: [
        Row(
            "deposit(uint256 assets, address receiver)", "Deposit",
            [.pays("assets", of: vaultAsset), .beneficiary("receiver")]),
        Row(
            "mint(uint256 shares, address receiver)", "Buy shares",
            [.beneficiary("receiver"), .concludes, .says("The vault sets what {shares} units cost."), .uncountable]),
        Row(
            "withdraw(uint256 assets, address receiver, address owner)", "Withdraw",
            [.withdraws("assets", of: vaultAsset, to: "receiver")]),
        Row(
            "redeem(uint256 shares, address receiver, address owner)", "Redeem",
            [.pays("shares", of: "@.to"), .beneficiary("receiver")]),
    ])

    private static let vaultAsset = Asset.unnamed("the vault's asset")

    /// Permit2's `approve` and its messages are read with the other permits.
    static let permit2 = KnownProtocol(
        scope: .nowhereElse,
        deployments: [Deployment("Permit2", "0x000000000022D473030F116dDEE9F6B43aC78BA3", on: nil)],
        calls: [
            Row(
                "transferFrom(address from, address to, uint160 amount, address token)",
                [.sends("amount", of: "token", to: "to", from: "from")]),
            Row("permit(address owner, \(permitSingle) permit, bytes signature)", [permitted("permit.details")]),
            Row(
                "permit(address owner, \(permitBatch) permit, bytes signature)",
                [.each(["permit.details"], [permitted("details")])]),
            Row(
                "lockdown((address token, address spender)[] approvals)",
                [.each(["approvals"], [.allows(0, of: "approvals.token", to: "approvals.spender")])]),
            Row("invalidateNonces(address token, address spender, uint48 nonce)", [cancelsPermits]),
            Row("invalidateUnorderedNonces(uint256 word, uint256 mask)", [cancelsPermits]),
        ])

    static let permitSingle: String = "(\(permitDetails) details, address spender, uint256 sigDeadline)"
    static let permitBatch: String = "(\(permitDetails)[] details, address spender, uint256 sigDeadline)"
    private static let permitDetails: String = "(address token, uint160 amount, uint48 expiration, uint48 nonce)"
    private static let cancelsPermits = Role.says("Cancel permits that were signed and not used, at {@.to}.")

    static func permitted(_ details: String) -> Role {
        .allows(.path("\(details).amount"), of: .path("\(details).token"), to: "permit.spender")
    }
}
