import Ethereum

extension KnownProtocol {
    /// SwapRouter02 takes an input of 0 for all that it holds.
    static let swapRouter02 = KnownProtocol(
        deployments: [
            Deployment("Uniswap's router", "0x68b3465833fb72A70ecDF485E0e4C7bD8665Fc45", on: [1, 10, 137, 42161]),
            Deployment("Uniswap's router", "0xB971eF87ede563556b2ED4b1C0b0019111Dd85d2", on: [56]),
            Deployment("Uniswap's router", "0x2626664c2603336E57B271c5C0b26F421741e481", on: [8453]),
            Deployment("Uniswap's router", "0xbb00FF08d01D300023C629E8fFfFcb65A5a578cE", on: [43114]),
            Deployment("Uniswap's router", "0x3bFA4769FB09eefC5a80d6E87c3B9C650f7Ae48E", on: [11_155_111]),
        ],
        calls: keepingCoin(
            v3Swaps(deadline: "", to: .aliased("swap.recipient"), paying: payingOrHeld) + routerPayments + [
                Row("multicall(uint256 deadline, bytes[] calls)", [.multicall("calls")]),
                Row("multicall(bytes32 previousBlockhash, bytes[] calls)", [.multicall("calls")]),
                Row(
                    "swapExactTokensForTokens(uint256 amountIn, uint256 amountOutMin, address[] path, address to)",
                    swap(
                        through: ["path"], payingOrHeld("amountIn", "path.[0]"),
                        .receives("amountOutMin", of: "path.[-1]", to: .aliased("to")))),
                Row(
                    "swapTokensForExactTokens(uint256 amountOut, uint256 amountInMax, address[] path, address to)",
                    swap(
                        through: ["path"], payingAtMost("amountInMax", "path.[0]"),
                        .receives("amountOut", of: "path.[-1]", to: .aliased("to")))),
                Row("wrapETH(uint256 amount)", [.moves("amount", of: .coin, to: .contract, as: .wrappedCoin)]),
                Row(
                    "pull(address token, uint256 amount)", [.moves("amount", of: "token", from: .caller, to: .contract)]
                ),
            ] + payouts(naming: "", to: .caller)))

    /// The first V3 router writes the zero address for itself.
    static let swapRouter = KnownProtocol(
        deployments: [
            Deployment("Uniswap's V3 router", "0xE592427A0AEce92De3Edee1F18E0157C05861564", on: [1, 10, 137, 42161])
        ],
        calls: keepingCoin(
            v3Swaps(deadline: "uint256 deadline, ", to: .address(.nonzero("swap.recipient", else: "@.to"))) {
                .pays($0, of: $1, from: .callerOrCoinSent)
            } + routerPayments))

    private static func keepingCoin(_ rows: [Row]) -> [Row] { rows.map { Row($0.declaration, [keepsCoin] + $0.roles) } }

    /// Unlike the Universal Router, these routers have no lock against a call from inside a swap.
    private static func swap(through tokens: [Term], _ roles: Role...) -> [Role] {
        [.unguarded(through: tokens, roles)]
    }

    private static func payingOrHeld(_ amount: Term, _ token: Asset) -> Role {
        .when(
            .equals(amount, 0), [.pays(.all, of: token, from: .contract)],
            else: [.pays(amount, of: token, from: .callerOrCoinSent)])
    }

    private static func payingAtMost(_ amount: Term, _ token: Asset) -> Role {
        .pays(amount, of: token, from: .callerOrCoinSent, atMost: true)
    }

    private static func v3Swaps(deadline: String, to party: Party, paying: (Term, Asset) -> Role) -> [Row] {
        let pool: String = "address tokenIn, address tokenOut, uint24 fee, address recipient, \(deadline)"
        let route: String = "bytes path, address recipient, \(deadline)"
        let exactIn: String = "uint256 amountIn, uint256 amountOutMin"
        let exactOut: String = "uint256 amountOut, uint256 amountInMax"
        // With a limit on the price, the swap may stop short of its output.
        let limitedOutput = Role.when(
            .equals("swap.priceLimit", 0), [.receives("swap.amountOut", of: "swap.tokenOut", to: party)],
            else: [.receives(0, of: "swap.tokenOut", to: party)])
        let forward: [Role] = swap(
            through: ["swap.path"], paying("swap.amountIn", "swap.path.[:20]"),
            .receives("swap.amountOutMin", of: "swap.path.[-20:]", to: party))
        let backward: [Role] = swap(
            through: ["swap.path"], payingAtMost("swap.amountInMax", "swap.path.[-20:]"),
            .receives("swap.amountOut", of: "swap.path.[:20]", to: party))
        let pair: [Term] = ["swap.tokenIn", "swap.tokenOut"]
        return [
            Row(
                "exactInputSingle((\(pool)\(exactIn), uint160 priceLimit) swap)",
                swap(
                    through: pair, paying("swap.amountIn", "swap.tokenIn"),
                    .receives("swap.amountOutMin", of: "swap.tokenOut", to: party))),
            Row(
                "exactOutputSingle((\(pool)\(exactOut), uint160 priceLimit) swap)",
                swap(through: pair, payingAtMost("swap.amountInMax", "swap.tokenIn"), limitedOutput)),
            Row("exactInput((\(route)\(exactIn)) swap)", [alongRoute("swap.path", forward)]),
            Row("exactOutput((\(route)\(exactOut)) swap)", [alongRoute("swap.path", backward)]),
        ]
    }

    private static let routerPayments: [Row] =
        [
            Row("multicall(bytes[] calls)", [.multicall("calls")]),
            Row("refundETH()", [.moves(.all, of: .coin, to: .caller)]),
            Row("selfPermit(address token, uint256 value, uint256 deadline, \(signature))", [usesPermit]),
            Row("selfPermitAllowed(address token, uint256 nonce, uint256 expiry, \(signature))", [usesPermit]),
        ] + payouts(naming: ", address recipient", to: "recipient")

    private static let signature: String = "uint8 v, bytes32 r, bytes32 s"
    private static let usesPermit = Role.says("Use the permit that you signed for {@.to} to take {token}.")

    private static func payouts(naming recipient: String, to party: Party) -> [Row] {
        let fee: String = ", uint256 feeBips, address feeRecipient"
        let unwrap = Role.moves(.all, of: .wrappedCoin, to: party, least: "amountMin", as: .coin)
        let sweep = Role.moves(.all, of: "token", to: party, least: "amountMin")
        // The minimum holds before the fee is taken.
        func withFee(_ asset: Asset) -> [Role] {
            [
                .moves(.all, of: asset, to: .contract, least: "amountMin"),
                .shares("feeBips", of: asset, to: "feeRecipient"),
            ]
        }
        return [
            Row("unwrapWETH9(uint256 amountMin\(recipient))", [unwrap]),
            Row("sweepToken(address token, uint256 amountMin\(recipient))", [sweep]),
            Row(
                "unwrapWETH9WithFee(uint256 amountMin\(recipient)\(fee))",
                withFee(.wrappedCoin) + [.moves(.all, of: .wrappedCoin, to: party, as: .coin)]),
            Row(
                "sweepTokenWithFee(address token, uint256 amountMin\(recipient)\(fee))",
                withFee("token") + [.moves(.all, of: "token", to: party)]),
        ]
    }

    static let uniswapV2 = KnownProtocol(
        deployments: [
            Deployment("Uniswap's V2 router", "0x7a250d5630B4cF539739dF2C5dAcb4c659F2488D", on: [1]),
            Deployment("Uniswap's V2 router", "0x4A7b5Da61326A6379179b40d00F57E5bbDC962c2", on: [10]),
            Deployment("Uniswap's V2 router", "0xedf6066a2b290C185783862C7F4776A2C8077AD1", on: [137]),
            Deployment(
                "Uniswap's V2 router", "0x4752ba5DBc23f44D87826276BF6Fd6b1C372aD24", on: [56, 8453, 42161, 43114]),
        ],
        calls: ["", "SupportingFeeOnTransferTokens"].flatMap { suffix -> [Row] in
            [
                v2Swap(
                    "swapExactTokensForTokens\(suffix)(uint256 amountIn, uint256 amountOut", "path.[0]", "path.[-1]"),
                v2Swap("swapExactTokensForETH\(suffix)(uint256 amountIn, uint256 amountOut", "path.[0]", .coin),
                v2Swap("swapExactETHForTokens\(suffix)(uint256 amountOut", .coin, "path.[-1]"),
            ]
        } + [
            v2Swap(
                "swapTokensForExactTokens(uint256 amountOut, uint256 amountIn", "path.[0]", "path.[-1]", atMost: true),
            v2Swap("swapTokensForExactETH(uint256 amountOut, uint256 amountIn", "path.[0]", .coin, atMost: true),
            v2Swap("swapETHForExactTokens(uint256 amountOut", .coin, "path.[-1]", atMost: true),
        ])

    private static func v2Swap(_ start: String, _ input: Asset, _ output: Asset, atMost: Bool = false) -> Row {
        let amount: Term = if case .coin = input { "@.value" } else { "amountIn" }
        return Row(
            start + ", address[] path, address to, uint256 deadline)",
            [.pays(amount, of: input, atMost: atMost), .receives("amountOut", of: output, to: "to")])
    }

    /// A UniswapX order is the witness of a Permit2 transfer, whose spender is the reactor that settles it.
    static let uniswapX = KnownProtocol(
        scope: .nowhereElse,
        deployments: [
            Deployment("UniswapX", "0x6000da47483062A0D734Ba3dc7576Ce6A0B645C4", on: [1]),
            Deployment("UniswapX", "0x00000011F84B9aa48e5f8aA8B9897600006289Be", on: [1]),
            Deployment("UniswapX", "0x000000001Ec5656dcdB24D90DFa42742738De729", on: [8453]),
            Deployment("UniswapX", "0x1bd1aAdc9E230626C44a139d7E70d842749351eb", on: [42161]),
            Deployment("UniswapX", "0xB274d5F4b833b61B340b654d600A864fB604a87c", on: [42161]),
        ],
        messages: [
            order(
                "DutchOrder", least: "endAmount",
                "DutchOrder(OrderInfo info,\(decay),\(dutchInput),DutchOutput[] outputs)", dutchOutput),
            order(
                "ExclusiveDutchOrder", least: "endAmount", dutchOutput,
                "ExclusiveDutchOrder(OrderInfo info,\(decay),address exclusiveFiller,uint256 exclusivityOverrideBps,"
                    + "\(dutchInput),DutchOutput[] outputs)"),
            order(
                "V2DutchOrder", outputs: "baseOutputs", least: "endAmount", dutchOutput,
                "V2DutchOrder(OrderInfo info,address cosigner,address baseInputToken,uint256 baseInputStartAmount,"
                    + "uint256 baseInputEndAmount,DutchOutput[] baseOutputs)"),
            order(
                "V3DutchOrder", outputs: "baseOutputs", least: "minAmount",
                "NonlinearDutchDecay(uint256 relativeBlocks,int256[] relativeAmounts)",
                "V3DutchInput(\(curve),uint256 maxAmount,uint256 adjustmentPerGweiBaseFee)",
                "V3DutchOrder(OrderInfo info,address cosigner,uint256 startingBaseFee,V3DutchInput baseInput,"
                    + "V3DutchOutput[] baseOutputs)",
                "V3DutchOutput(\(curve),address recipient,uint256 minAmount,uint256 adjustmentPerGweiBaseFee)"),
            order(
                "LimitOrder", least: "amount",
                "LimitOrder(OrderInfo info,address inputToken,uint256 inputAmount,OutputToken[] outputs)",
                "OutputToken(address token,uint256 amount,address recipient)"),
            order(
                "PriorityOrder", least: "amount",
                "PriorityInput(address token,uint256 amount,uint256 mpsPerPriorityFeeWei)",
                "PriorityOrder(OrderInfo info,address cosigner,uint256 auctionStartBlock,"
                    + "uint256 baselinePriorityFeeWei,PriorityInput input,PriorityOutput[] outputs)",
                "PriorityOutput(address token,uint256 amount,uint256 mpsPerPriorityFeeWei,address recipient)"),
        ])

    private static let decay: String = "uint256 decayStartTime,uint256 decayEndTime"
    private static let curve: String = "address token,uint256 startAmount,NonlinearDutchDecay curve"
    private static let dutchInput: String = "address inputToken,uint256 inputStartAmount,uint256 inputEndAmount"
    private static let dutchOutput: String =
        "DutchOutput(address token,uint256 startAmount,uint256 endAmount,address recipient)"

    private static func order(_ name: String, outputs: String = "outputs", least: String, _ types: String...) -> Row {
        let shared: [String] = [
            "OrderInfo(address reactor,address swapper,uint256 nonce,uint256 deadline,"
                + "address additionalValidationContract,bytes additionalValidationData)",
            "TokenPermissions(address token,uint256 amount)",
        ]
        let output = Role.receives(
            .path("\(outputs).\(least)"), of: .currency("\(outputs).token"),
            to: .address(.path("\(outputs).recipient")), exactly: true)
        return Row(
            "PermitWitnessTransferFrom(TokenPermissions permitted,address spender,uint256 nonce,uint256 deadline,"
                + "\(name) witness)" + (types + shared).sorted().joined(), "Sell",
            [.pays("permitted.amount", of: "permitted.token"), .each(["witness.\(outputs)"], [output])])
    }
}
