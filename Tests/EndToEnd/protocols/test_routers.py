"""Swaps through Uniswap's older routers and 1inch's."""

from harness import ALICE
from harness.routers import (
    AFTER_FEE,
    BUYS,
    GAINS,
    HOLDING,
    IN,
    ONE_INCH,
    ONE_INCH_5,
    OUT,
    ROUTER_02,
    ROUTER_V3,
    SELLING,
    SELLS,
    SELLS_COIN,
    SENDER,
    UNWRAPS,
    multicall,
    route,
    routed,
    single,
    v2,
)
from harness.rows import (
    ALL_ES,
    DEADLINE,
    MAX,
    ME,
    STRANGER,
    UNKNOWN,
    WETH,
    WORD,
    ZERO,
    Sample,
    call,
    calldata,
    check,
    keep,
)
from harness.signing import USDC


def payouts(router, swap, recipient):
    """The ways for a router to pay out what a swap left in it."""
    kind = ",address" if recipient else ""
    fee = (100, STRANGER)
    return [
        Sample(multicall(swap, payout, router=router), says)
        for payout, says in (
            ((f"unwrapWETH9(uint256{kind})", OUT, *recipient), UNWRAPS),
            ((f"sweepToken(address,uint256{kind})", WETH, OUT, *recipient), SELLS),
            (
                (f"unwrapWETH9WithFee(uint256{kind},uint256,address)", OUT, *recipient, *fee),
                AFTER_FEE.format("ETH"),
            ),
            (
                (
                    f"sweepTokenWithFee(address,uint256{kind},uint256,address)",
                    WETH,
                    OUT,
                    *recipient,
                    *fee,
                ),
                AFTER_FEE.format("WETH"),
            ),
        )
    ]


def v3_swaps(router, deadline):
    selling = single("Input", ALICE, IN, OUT, deadline=deadline)
    buying = single("Output", ALICE, IN, OUT, deadline=deadline, tokens=(WETH, USDC))
    signature = (1, DEADLINE, 27, WORD, WORD)
    return [
        Sample(call(router, *selling), SELLS),
        Sample(call(router, *single("Output", ALICE, OUT, IN, deadline=deadline)), BUYS),
        Sample(call(router, *routed("Input", route(USDC, WETH), IN, OUT, deadline)), SELLS),
        Sample(call(router, *routed("Output", route(WETH, USDC), OUT, IN, deadline)), BUYS),
        Sample(multicall(buying, ["refundETH()"], router=router, value=OUT), SELLS_COIN),
        Sample(multicall(buying, router=router, value=OUT), SELLS_COIN, GAINS),
        *(
            Sample(
                multicall(
                    (f"{name}(address,uint256,uint256,uint8,bytes32,bytes32)", USDC, *signature),
                    selling,
                    router=router,
                ),
                SELLS,
            )
            for name in ("selfPermit", "selfPermitAllowed")
        ),
    ]


V2_TYPES = "(uint256,uint256,address[],address)"
ROUTERS = [
    *v3_swaps(ROUTER_02, ()),
    *v3_swaps(ROUTER_V3, (DEADLINE,)),
    *payouts(ROUTER_02, HOLDING, [ALICE]),
    *payouts(ROUTER_02, HOLDING, []),
    *payouts(ROUTER_V3, single("Input", ZERO, IN, 0, deadline=(DEADLINE,)), [ALICE]),
    Sample(call(ROUTER_02, "multicall(uint256,bytes[])", DEADLINE, [calldata(*SELLING)]), SELLS),
    Sample(call(ROUTER_02, "multicall(bytes32,bytes[])", WORD, [calldata(*SELLING)]), SELLS),
    Sample(
        call(ROUTER_02, f"swapExactTokensForTokens{V2_TYPES}", IN, OUT, [USDC, WETH], ALICE), SELLS
    ),
    Sample(
        call(ROUTER_02, f"swapTokensForExactTokens{V2_TYPES}", OUT, IN, [USDC, WETH], ALICE), BUYS
    ),
    Sample(multicall(("pull(address,uint256)", USDC, IN), single("Input", SENDER, 0, OUT)), SELLS),
    Sample(
        multicall(
            ("wrapETH(uint256)", OUT),
            single("Input", SENDER, 0, IN, tokens=(WETH, USDC)),
            value=OUT,
        ),
        SELLS_COIN,
    ),
    Sample(call(ROUTER_02, "refundETH()"), "Use Uniswap's router in a way that moves nothing"),
    *(
        Sample(multicall(single("Input", ALICE, IN, least, tokens=(USDC, UNKNOWN))), "units", codes)
        for least, codes in ((10**6, "unknown-token"), (10**6 - 1, "unknown-token no-minimum"))
    ),
    Sample(multicall(single("Input", STRANGER, IN, OUT)), "to STRANGER", GAINS),
    Sample(
        multicall(single("Input", ALICE, IN, 10**12 - 1)), "0.000000999999999999 WETH", "no-minimum"
    ),
    Sample(multicall(single("Input", ALICE, IN, 10**12)), "at least 0.000001 WETH"),
    Sample(multicall(single("Output", ALICE, OUT, IN, limit=5)), "at least 0 WETH", "no-minimum"),
    Sample(multicall(single("Output", ALICE, OUT, MAX)), "up to all the USDC", "no-minimum"),
    Sample(
        multicall(HOLDING, ("unwrapWETH9(uint256,address)", OUT, STRANGER)),
        "3 ETH to STRANGER",
        GAINS,
    ),
    Sample(multicall(SELLING, ("approveMax(address)", USDC)), "cannot be read", "unknown-call"),
]


V2_SWAPS = [
    *(
        Sample(v2(name + suffix, *terms), says)
        for suffix in ("", "SupportingFeeOnTransferTokens")
        for name, terms, says in (
            ("swapExactTokensForTokens", [(IN, OUT), [USDC, WETH]], SELLS),
            ("swapExactTokensForETH", [(IN, OUT), [USDC, WETH]], UNWRAPS),
            ("swapExactETHForTokens", [(IN,), [WETH, USDC], OUT], SELLS_COIN),
        )
    ),
    Sample(v2("swapTokensForExactTokens", (OUT, IN), [USDC, WETH]), BUYS),
    Sample(
        v2("swapTokensForExactETH", (OUT, IN), [USDC, WETH]), "up to 9000 USDC for at least 3 ETH"
    ),
    Sample(
        v2("swapETHForExactTokens", (IN,), [WETH, USDC], OUT), "up to 3 ETH for at least 9000 USDC"
    ),
    Sample(v2("swapExactTokensForETH", (IN, OUT), [USDC, WETH], to=STRANGER), "to STRANGER", GAINS),
]

TERMS = "(address,address,address,address,uint256,uint256,uint256)"
ONE_INCH_SWAPS = [
    *(
        Sample(
            call(
                ONE_INCH,
                f"swap(address,{TERMS},bytes)",
                UNKNOWN,
                (USDC, WETH, UNKNOWN, to, IN, OUT, 0),
                WORD,
            ),
            says,
            codes,
        )
        for to, says, codes in ((ZERO, SELLS, ""), (STRANGER, "to STRANGER", GAINS))
    ),
    Sample(
        call(
            ONE_INCH_5,
            f"swap(address,{TERMS},bytes,bytes)",
            *(UNKNOWN, (ALL_ES, USDC, UNKNOWN, ALICE, OUT, IN, 0), b"", WORD),
            value=OUT,
        ),
        SELLS_COIN,
    ),
    *(
        Sample(
            call(
                ONE_INCH,
                f"{name}{to}{count}({','.join(['uint256'] * len(words))})",
                *words,
                value=value,
            ),
            f"Swap {given} for at least 5 units of a token that the pool chooses to {whom}",
            f"no-minimum {codes}",
        )
        for name, first, value, given in (
            ("unoswap", [int(USDC, 16), IN], 0, "9000 USDC"),
            ("ethUnoswap", [], OUT, "3 ETH"),
        )
        for to, party, whom, codes in (
            ("", [], ME, ""),
            ("To", [int(STRANGER, 16)], "STRANGER", GAINS),
        )
        for count in ("", "2", "3")
        for words in [[*party, *first, 5, *[7] * int(count or 1)]]
    ),
]


def test_swaps_say_what_is_given_and_what_must_come_back(signer):
    samples = ROUTERS + V2_SWAPS + ONE_INCH_SWAPS
    keep("routers", samples)
    check(signer, samples)
