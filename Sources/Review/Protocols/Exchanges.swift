import Ethereum

extension KnownProtocol {
    /// CoW's solvers can make the settlement contract call anything, so only its relayer may have an allowance.
    static let cow = KnownProtocol(
        deployments: [
            Deployment("CoW Protocol", "0x9008D19f58AAbD9eD0D60971565AA8510560ab41", on: cowChains, isSpender: false),
            Deployment("CoW Protocol's relayer", "0xC92E8bdf79f0507f65a392b0ab4667716BFE0110", on: cowChains),
        ],
        calls: [
            Row(
                "setPreSignature(bytes orderUid, bool signed)",
                [
                    .when(
                        .equals("signed", 0), [cancelsOrders],
                        else: [
                            .says("Approve an order at {@.to}, of which only a hash is given."),
                            .raises(.unknownCall, "The hash may stand for any order, at any price and for anyone."),
                        ])
                ]),
            Row("invalidateOrder(bytes orderUid)", [cancelsOrders]),
        ],
        messages: [
            Row(
                "Order(address sellToken,address buyToken,address receiver,uint256 sellAmount,uint256 buyAmount,"
                    + "uint32 validTo,bytes32 appData,uint256 feeAmount,string kind,bool partiallyFillable,"
                    + "string sellTokenBalance,string buyTokenBalance)", "Sell",
                [
                    .pays("sellAmount", of: "sellToken"), .pays("feeAmount", of: "sellToken"),
                    .receives(
                        "buyAmount", of: .token("buyToken", coin: [Asset.allEs]),
                        to: .address(.nonzero("receiver", else: "@.from"))),
                ]),
            Row("OrderCancellations(bytes[] orderUids)", [cancelsOrders]),
        ])

    private static let cowChains: [ChainID] = [1, 56, 100, 137, 8453, 42161, 43114, 11_155_111]
    static let cancelsOrders = Role.says("Cancel orders at {@.to}.")

    static let oneInch = KnownProtocol(
        deployments: [
            Deployment(
                "1inch's router", "0x111111125421cA6dc452d289314280a0f8842A65",
                on: [1, 10, 56, 100, 137, 8453, 42161, 43114]),
            Deployment(
                "1inch's router", "0x1111111254EEB25477B68fb85Ed929f73A960582", on: [1, 10, 56, 137, 8453, 42161]),
        ],
        calls: [
            Row("swap(address executor, \(swapTerms), bytes data)", oneInchSwap),
            Row("swap(address executor, \(swapTerms), bytes permit, bytes data)", oneInchSwap),
            Row("cancelOrder(uint256 makerTraits, bytes32 orderHash)", [cancelsOrders]),
        ] + poolSwaps("", pools: "uint256 pool") + poolSwaps("2", pools: "uint256 pool, uint256 pool2")
            + poolSwaps("3", pools: "uint256 pool, uint256 pool2, uint256 pool3"),
        messages: [
            Row(
                "Order(uint256 salt,address maker,address receiver,address makerAsset,address takerAsset,"
                    + "uint256 makingAmount,uint256 takingAmount,uint256 makerTraits)", "Sell",
                [
                    .pays("makingAmount", of: "makerAsset"),
                    .receives("takingAmount", of: "takerAsset", to: .address(.nonzero("receiver", else: "maker"))),
                    .concludes,
                    // Bit 249 announces an extension, of which only a hash is signed.
                    .when(.hasBits("makerTraits.[:1]", 0x02), [.unread("an extension may change its amounts")]),
                ])
        ])

    private static let swapTerms: String =
        "(address srcToken, address dstToken, address srcReceiver, address dstReceiver, uint256 amount, "
        + "uint256 minReturn, uint256 flags) swap"
    private static let oneInchSwap: [Role] = [
        .pays("swap.amount", of: .token("swap.srcToken", coin: [.zero, Asset.allEs])),
        .receives(
            "swap.minReturn", of: .token("swap.dstToken", coin: [.zero, Asset.allEs]),
            to: .address(.nonzero("swap.dstReceiver", else: "@.from"))),
        .concludes,
        // This flag lets any coin go with the call. A partial fill scales the minimum by `amount` alone, down to 0.
        .when(
            .hasBits("swap.flags.[-1:]", 0x02),
            [
                .says("That minimum need not hold for coin beyond the swap's own amount."),
                .raises(.strangerBenefits, "Coin beyond the swap's amount goes to {executor}, which may keep it."),
            ]),
    ]

    /// These swaps name a pool, which may be anyone's, and not the token that comes back.
    private static func poolSwaps(_ count: String, pools: String) -> [Row] {
        let output = Asset.unnamed("a token that the pool chooses")
        let tokenIn = Role.pays("amount", of: "token")
        let coinIn = Role.pays("@.value", of: .coin)
        return [("", "", Party.caller), ("To", "uint256 to, ", "to")].flatMap { suffix, recipient, party -> [Row] in
            let back = Role.receives("minReturn", of: output, to: party)
            return [
                Row(
                    "unoswap\(suffix)\(count)(\(recipient)uint256 token, uint256 amount, uint256 minReturn, \(pools))",
                    [tokenIn, back]),
                Row("ethUnoswap\(suffix)\(count)(\(recipient)uint256 minReturn, \(pools))", [coinIn, back]),
            ]
        }
    }

    static let zeroEx = KnownProtocol(
        deployments: [Deployment("0x Protocol", "0xDef1C0ded9bec7F1a1670819833240f027b25EfF", on: [1])],
        messages: [
            Row(
                "LimitOrder(\(zeroExTerms),uint128 takerTokenFeeAmount,address maker,address taker,address sender,"
                    + "address feeRecipient,bytes32 pool,uint64 expiry,uint256 salt)", "Sell", zeroExOrder),
            Row(
                "RfqOrder(\(zeroExTerms),address maker,address taker,address txOrigin,bytes32 pool,uint64 expiry,"
                    + "uint256 salt)", "Sell", zeroExOrder),
        ])

    private static let zeroExTerms: String =
        "address makerToken,address takerToken,uint128 makerAmount,uint128 takerAmount"
    private static let zeroExOrder: [Role] = [
        .pays("makerAmount", of: "makerToken"), .receives("takerAmount", of: "takerToken", to: "maker"),
    ]
}
