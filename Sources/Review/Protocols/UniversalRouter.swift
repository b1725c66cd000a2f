import Ethereum

// Uniswap's Universal Router runs a list of commands. Funds wait in the router between them.
extension KnownProtocol {
    static let universalRouter1 = KnownProtocol(
        deployments: [
            router("0xEf1c6E67703c7BD7107eed8303Fbe6EC2554BF6B", on: [1]),
            router("0x3fC91A3afd70395Cd496C647d5a6CC9D4B2b7FAD", on: [1, 8453, 11_155_111]),
            router("0xCb1355ff08Ab38bBCE60111F1bb2B784bE25D7e8", on: [10]),
            router("0x4Dae2f939ACf50408e13d58534Ff8c2776d45265", on: [56, 43114]),
            router("0xec7BE89e9d109e7e3Fec59c222CF297125FEFda2", on: [137]),
            router("0x5E325eDA8064b456f4781070C0738d849c824258", on: [42161]),
            // Version 2.1.1 lays out its V4 swaps otherwise than version 2, so only the other commands are read.
            router("0x4C82D1fBFe28C977cBB58D8C7FF8FCF9F70a2cCA", on: [1]),
        ],
        calls: execute(commands))

    static let universalRouter2 = KnownProtocol(
        scope: .nowhereElse,
        deployments: [
            router("0x66a9893cC07D91D95644AEDD05D03f95e1dBA8Af", on: [1]),
            router("0x851116D9223fabED8E56C0E6b8Ad0c31d98B3507", on: [10]),
            router("0x1906c1d672b88cD1B9aC7593301cA990F94Eae07", on: [56]),
            router("0x1095692A6237d83C6a72F3F5eFEdb9A670C49223", on: [137]),
            router("0x6fF5693b99212Da76ad316178A184AB56D299b43", on: [8453]),
            router("0xA51afAFe0263b40EdaEf0Df8781eA9aa03E381a3", on: [42161]),
            router("0x94b75331AE8d42C1b61065089B7d48FE14aA73b7", on: [43114]),
        ],
        calls: execute(commands.merging([0x10: [v4Swap]]) { $1 }))

    /// A router keeps the coin that it is sent until a command uses it.
    static let keepsCoin = Role.moves("@.value", of: .coin, from: .caller, to: .contract)

    static func alongRoute(_ path: Term, _ roles: [Role]) -> Role {
        .when(.isRoute(path), roles, else: [.unread("its route does not end in a token")])
    }

    private static func router(_ address: StaticString, on chains: [ChainID]) -> Deployment {
        Deployment("Uniswap's Universal Router", address, on: chains)
    }

    private static func execute(_ commands: [UInt8: [Row]]) -> [Row] {
        ["", ", uint256 deadline"].map {
            Row(
                "execute(bytes commands, bytes[] inputs\($0))",
                [keepsCoin, .commands(codes: "commands", inputs: "inputs", commands)])
        }
    }

    private static let recipient = Party.aliased("recipient")
    private static let payer = Party.callerIf("payerIsUser")

    private static let commands: [UInt8: [Row]] = [
        0x00: swaps(
            "v3SwapExactIn", "uint256 amountIn, uint256 amountOutMin, bytes path",
            [alongRoute("path", exactIn(of: "path.[:20]", for: "path.[-20:]"))]),
        0x01: swaps(
            "v3SwapExactOut", "uint256 amountOut, uint256 amountInMax, bytes path",
            [alongRoute("path", exactOut(of: "path.[-20:]", for: "path.[:20]"))]),
        0x02: [
            Row(
                "permit2TransferFrom(address token, address recipient, uint160 amount)",
                [.moves("amount", of: "token", from: .caller, to: recipient)])
        ],
        0x03: [
            Row(
                "permit2PermitBatch(\(permitBatch) permit, bytes signature)",
                [unlessForRouter(.each(["permit.details"], [permitted("details")]))])
        ],
        0x04: [
            Row(
                "sweep(address token, address recipient, uint160 amountMin)",
                [.moves(.all, of: .currency("token"), to: recipient, least: "amountMin")])
        ],
        0x05: [
            Row(
                "transfer(address token, address recipient, uint256 amount)",
                [.moves("amount", of: .currency("token"), to: recipient)])
        ],
        0x06: [
            Row(
                "payPortion(address token, address recipient, uint256 bips)",
                [.shares("bips", of: .currency("token"), to: recipient)])
        ],
        0x08: swaps(
            "v2SwapExactIn", "uint256 amountIn, uint256 amountOutMin, address[] path",
            exactIn(of: "path.[0]", for: "path.[-1]")),
        0x09: swaps(
            "v2SwapExactOut", "uint256 amountOut, uint256 amountInMax, address[] path",
            exactOut(of: "path.[0]", for: "path.[-1]")),
        0x0a: [
            Row(
                "permit2Permit(\(permitSingle) permit, bytes signature)", [unlessForRouter(permitted("permit.details"))]
            )
        ],
        0x0b: [
            Row(
                "wrap(address recipient, uint256 amount)",
                [.moves("amount", of: .coin, to: recipient, as: .wrappedCoin)])
        ],
        0x0c: [
            Row(
                "unwrap(address recipient, uint256 amountMin)",
                [.moves(.all, of: .wrappedCoin, to: recipient, least: "amountMin", as: .coin)])
        ],
        0x0d: [
            Row(
                "permit2TransferFromBatch((address from, address to, uint160 amount, address token)[] batch)",
                [.each(["batch"], [.moves("batch.amount", of: "batch.token", from: .caller, to: "batch.to")])])
        ],
        0x0e: [Row("balanceCheck(address owner, address token, uint256 minBalance)", [])],
    ]

    /// The newest routers take a least price for each hop too, which can only make a swap fail.
    private static func swaps(_ name: String, _ amountsAndPath: String, _ roles: [Role]) -> [Row] {
        ["", ", uint256[] minHopPrices"].map {
            Row("\(name)(address recipient, \(amountsAndPath), bool payerIsUser\($0))", roles)
        }
    }

    private static func exactIn(of input: Asset, for output: Asset) -> [Role] {
        [.pays("amountIn", of: input, from: payer), .receives("amountOutMin", of: output, to: recipient)]
    }

    private static func exactOut(of input: Asset, for output: Asset) -> [Role] {
        [.pays("amountInMax", of: input, from: payer, atMost: true), .receives("amountOut", of: output, to: recipient)]
    }

    /// The permit was reviewed when it was signed. If it is for the router, the other commands say all that is taken.
    private static func unlessForRouter(_ permit: Role) -> Role {
        .when(.equals("permit.spender", "@.to"), [], else: [permit])
    }

    private static let v4Swap = Row(
        "v4Swap(bytes actions, bytes[] inputs)", [.commands(codes: "actions", inputs: "inputs", v4Actions)])

    /// An amount of 0 stands for all that the pool manager owes or is owed. A V4 swap for an exact output may be filled
    /// in part, so only a later step can make it return anything.
    private static let v4Actions: [UInt8: [Row]] = [
        0x06: [
            Row(
                "swapExactInSingle((\(poolKey), uint128 amountIn, uint128 amountOutMin, bytes hookData) swap)",
                [inPool(v4ExactIn)])
        ],
        0x07: [
            Row(
                "swapExactIn((address currency, \(poolPath), uint128 amountIn, uint128 amountOutMin) swap)",
                v4ExactIn("swap.currency", "swap.path.[-1].currency"))
        ],
        0x08: [
            Row(
                "swapExactOutSingle((\(poolKey), uint128 amountOut, uint128 amountInMax, bytes hookData) swap)",
                [inPool(v4ExactOut)])
        ],
        0x09: [
            Row(
                "swapExactOut((address currency, \(poolPath), uint128 amountOut, uint128 amountInMax) swap)",
                v4ExactOut("swap.path.[0].currency", "swap.currency") + [.mayOwe("swap.path.[1:].currency")])
        ],
        0x0b: [
            Row(
                "settle(address currency, uint256 amount, bool payerIsUser)",
                [
                    .when(
                        .equals("amount", 0), [.settles(currency, from: payer)],
                        else: [
                            .when(
                                .equals("currency", 0), [.moves("amount", of: .coin, to: .pool)],
                                else: [.moves("amount", of: currency, from: payer, to: .pool)])
                        ])
                ])
        ],
        0x0c: [
            Row(
                "settleAll(address currency, uint256 amountMax)",
                [.settles(currency, from: .caller, atMost: "amountMax")])
        ],
        0x0e: [
            Row(
                "take(address currency, address recipient, uint256 amount)",
                [.moves(.nonzero("amount", else: .all), of: currency, from: .pool, to: recipient)])
        ],
        0x0f: [
            Row(
                "takeAll(address currency, uint256 amountMin)",
                [.moves(.all, of: currency, from: .pool, to: .caller, least: "amountMin")])
        ],
        0x10: [
            Row(
                "takePortion(address currency, address recipient, uint256 bips)",
                [.shares("bips", of: currency, from: .pool, to: recipient)])
        ],
    ]

    private static let currency = Asset.currency("currency")
    private static let poolKey: String =
        "(address currency0, address currency1, uint24 fee, int24 tickSpacing, address hooks) pool, bool zeroForOne"
    private static let poolPath: String =
        "(address currency, uint24 fee, int24 tickSpacing, address hooks, bytes hookData)[] path"

    private static func inPool(_ swap: (String, String) -> [Role]) -> Role {
        .when(
            .equals("swap.zeroForOne", 1), swap("swap.pool.currency0", "swap.pool.currency1"),
            else: swap("swap.pool.currency1", "swap.pool.currency0"))
    }

    private static func v4ExactIn(_ input: String, _ output: String) -> [Role] {
        [
            .pays(.nonzero("swap.amountIn", else: .all), of: .currency(input), from: .pool),
            .receives("swap.amountOutMin", of: .currency(output), to: .pool),
        ]
    }

    /// Only the input has a limit. A pool that is filled in part leaves the next one's price owed, and a hook can
    /// charge in the currency that its pool puts out.
    private static func v4ExactOut(_ input: String, _ output: String) -> [Role] {
        [
            .pays("swap.amountInMax", of: .currency(input), from: .pool, atMost: true),
            .receives(0, of: .currency(output), to: .pool), .mayOwe(output),
        ]
    }
}
