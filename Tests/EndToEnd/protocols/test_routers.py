"""Swaps through Uniswap's and 1inch's routers."""

from harness import ALICE
from harness.rows import (
    ALL_ES,
    DEADLINE,
    DOLLAR,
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
    values,
)
from harness.signing import ETHER, USDC

UNIVERSAL = "0x66a9893cC07D91D95644AEDD05D03f95e1dBA8Af"
UNIVERSAL_1 = "0x3fC91A3afd70395Cd496C647d5a6CC9D4B2b7FAD"
ROUTER_02 = "0x68b3465833fb72A70ecDF485E0e4C7bD8665Fc45"
ROUTER_V3 = "0xE592427A0AEce92De3Edee1F18E0157C05861564"
ROUTER_V2 = "0x7a250d5630B4cF539739dF2C5dAcb4c659F2488D"
ONE_INCH = "0x111111125421cA6dc452d289314280a0f8842A65"
ONE_INCH_5 = "0x1111111254EEB25477B68fb85Ed929f73A960582"
DAI = "0x6B175474E89094C44Da98b954EedeAC495271d0F"
SENDER, ITSELF = (f"0x{number:040x}" for number in (1, 2))
IN, OUT = 9000 * DOLLAR, 3 * ETHER
SELLS = f"Swap 9000 USDC for at least 3 WETH to {ME}, through"
BUYS = f"Swap up to 9000 USDC for at least 3 WETH to {ME}, through"
UNWRAPS = f"Swap 9000 USDC for at least 3 ETH to {ME}, through"
SELLS_COIN = f"Swap 3 ETH for at least 9000 USDC to {ME}, through"
AFTER_FEE = "Swap 9000 USDC for at least 2.97 {} to " + ME
GAINS = "stranger-benefits"
SWAP = "address,uint256,uint256,{},bool"
THREE = "address,address,uint256"
PERMIT = "((address,uint160,uint48,uint48){},address,uint256),bytes"
POOL = "((address,address,uint24,int24,address),bool,uint128,uint128,bytes)"
PATH = "(address,(address,uint24,int24,address,bytes)[],uint128,uint128)"


def route(*tokens):
    return bytes.fromhex("0001f4".join(token[2:] for token in tokens))


def step(code, types, *arguments):
    return code, values(types, *arguments)


def listed(steps):
    return bytes(code for code, _ in steps), [data for _, data in steps]


def execute(*steps, router=UNIVERSAL, value=0):
    return call(router, "execute(bytes,bytes[],uint256)", *listed(steps), DEADLINE, value=value)


def v3_in(to=SENDER, amount=IN, least=OUT, path=None, from_user=True):
    return step(0, SWAP.format("bytes"), to, amount, least, path or route(USDC, WETH), from_user)


def sweep(to=SENDER, least=OUT):
    return step(4, THREE, WETH, to, least)


def permit(spender, code=0x0A):
    details = (USDC, 2**160 - 1, DEADLINE, 0)
    many, content = ("[]", [details]) if code == 3 else ("", details)
    return step(code, PERMIT.format(many), (content, spender, DEADLINE), WORD)


def v4(*steps):
    return step(0x10, "bytes,bytes[]", *listed(steps))


def v4_single(code, first, second, for_usdc=False):
    return step(code, POOL, ((ZERO, USDC, 500, 10, ZERO), for_usdc, first, second, b""))


SETTLE_ALL = step(0x0C, "address,uint256", USDC, IN)
TAKE_ALL = step(0x0F, "address,uint256", ZERO, OUT)
V4_IN = v4_single(6, IN, OUT)

UNIVERSAL_SWAPS = [
    Sample(
        execute(v3_in()),
        f"{SELLS} Uniswap's Universal Router. At worst, the rate is about 3000 USDC for 1 WETH.",
    ),
    Sample(execute(v3_in(ALICE), router=UNIVERSAL_1), SELLS),
    Sample(call(UNIVERSAL, "execute(bytes,bytes[])", *listed([v3_in()])), SELLS),
    Sample(call(UNIVERSAL_1, "execute(bytes,bytes[])", *listed([v3_in()])), SELLS),
    Sample(execute(permit(UNIVERSAL), v3_in()), SELLS),
    Sample(execute(permit(UNIVERSAL, code=3), v3_in()), SELLS),
    *(
        Sample(
            execute(step(code, SWAP.format(kind) + more, SENDER, *amounts, path, True, *hops)), says
        )
        for more, hops in (("", []), (",uint256[]", [[1]]))
        for code, kind, amounts, path, says in (
            (0, "bytes", (IN, OUT), route(USDC, WETH), SELLS),
            (1, "bytes", (OUT, IN), route(WETH, USDC), BUYS),
            (8, "address[]", (IN, OUT), [USDC, WETH], SELLS),
            (9, "address[]", (OUT, IN), [USDC, WETH], BUYS),
        )
    ),
    Sample(execute(v3_in(ITSELF), step(0x0C, "address,uint256", SENDER, 0)), UNWRAPS),
    Sample(
        execute(
            step(0x0B, "address,uint256", ITSELF, OUT),
            v3_in(SENDER, OUT, IN, route(WETH, USDC), from_user=False),
            value=OUT,
        ),
        SELLS_COIN,
    ),
    Sample(execute(v3_in(ITSELF, IN // 2, 0), v3_in(ITSELF, IN // 2, 0), sweep()), SELLS),
    Sample(
        execute(v3_in(ITSELF), step(6, THREE, WETH, STRANGER, 100), sweep(least=0)),
        AFTER_FEE.format("WETH"),
    ),
    Sample(
        execute(v3_in(ITSELF), step(5, THREE, WETH, STRANGER, OUT // 100), sweep(least=0)),
        "Fees: 0.03 WETH to STRANGER.",
    ),
    Sample(execute(step(2, THREE, USDC, ITSELF, IN), v3_in(amount=2**255, from_user=False)), SELLS),
    Sample(execute(v3_in(), step(0x0E, THREE, ALICE, WETH, OUT)), SELLS),
    Sample(execute(v4(V4_IN, SETTLE_ALL, TAKE_ALL)), UNWRAPS),
    Sample(
        execute(
            v4(
                v4_single(6, OUT, IN, for_usdc=True),
                step(0x0B, "address,uint256,bool", ZERO, 0, True),
                step(0x0E, THREE, USDC, SENDER, 0),
            ),
            value=OUT,
        ),
        SELLS_COIN,
    ),
    Sample(
        execute(
            v4(
                step(0x0B, "address,uint256,bool", USDC, IN, True),
                step(7, PATH, (USDC, [(ZERO, 500, 10, ZERO, b"")], 0, OUT)),
                step(0x10, THREE, ZERO, STRANGER, 100),
                step(0x0E, THREE, ZERO, SENDER, 0),
            )
        ),
        AFTER_FEE.format("ETH"),
    ),
    *(
        Sample(execute(v4(swap, SETTLE_ALL, TAKE_ALL)), "Swap up to 9000 USDC for at least 3 ETH")
        for swap in (
            v4_single(8, OUT, IN),
            step(9, PATH, (ZERO, [(USDC, 500, 10, ZERO, b"")], OUT, IN)),
        )
    ),
]

UNIVERSAL_DRAINS = [
    Sample(execute(v3_in(STRANGER)), "for at least 3 WETH to STRANGER", GAINS),
    Sample(execute(v3_in(ITSELF), sweep(STRANGER)), "to STRANGER", GAINS),
    Sample(execute(v3_in(ITSELF)), "for nothing", f"{GAINS} no-minimum"),
    Sample(
        execute(v3_in(ITSELF), step(6, THREE, WETH, STRANGER, 1001), sweep(least=0)),
        "10.01%",
        GAINS,
    ),
    Sample(
        execute(v3_in(ITSELF), *[step(6, THREE, WETH, STRANGER, 600)] * 2, sweep()), "6%", GAINS
    ),
    Sample(
        execute(v3_in(ITSELF), step(5, THREE, WETH, STRANGER, ETHER), sweep(least=0)), "", GAINS
    ),
    # The small minimum would pass for a fee, but all of that swap's output goes to the stranger.
    Sample(execute(v3_in(), v3_in(STRANGER, 100 * IN, OUT // 100)), "Swap 909000 USDC", GAINS),
    Sample(execute(v3_in(), v3_in(least=0)), "Swap 18000 USDC for at least 3 WETH", "no-minimum"),
    Sample(execute(v3_in(), step(2, THREE, USDC, STRANGER, IN)), "9000 USDC to STRANGER", GAINS),
    Sample(
        execute(step(0x0D, "(address,address,uint160,address)[]", [(ALICE, STRANGER, IN, USDC)])),
        "9000 USDC to STRANGER",
        GAINS,
    ),
    Sample(execute(v3_in(), value=ETHER), "Swap 1 ETH and 9000 USDC", f"{GAINS} no-minimum"),
    Sample(execute(permit(STRANGER), v3_in()), "any amount", "unlimited-approval new-spender"),
    # The router would stop at the unknown token, and never reach the last twenty bytes.
    Sample(
        execute(v3_in(path=route(USDC, UNKNOWN) + bytes.fromhex(WETH[2:]))),
        "cannot be read",
        "unknown-call",
    ),
    Sample(execute(v3_in(), (0x21, b"\1")), "cannot be read", "unknown-call"),
    Sample(
        execute(v4(V4_IN, SETTLE_ALL, step(0x0E, THREE, ZERO, STRANGER, 0))), "to STRANGER", GAINS
    ),
    Sample(
        execute(v4(step(0x0E, THREE, USDC, STRANGER, IN), SETTLE_ALL)),
        "Swap 9000 USDC for at least 9000 USDC to STRANGER",
        GAINS,
    ),
    Sample(execute(v4(V4_IN, SETTLE_ALL, TAKE_ALL), router=UNIVERSAL_1), "", "unknown-call"),
    Sample(execute(v3_in()) | {"chainId": "0x38"}, "", "unknown-call unknown-token misdirected"),
]


def single(side, to, first, second, limit=0, deadline=(), tokens=(USDC, WETH)):
    types = f"address,address,uint24,address,{'uint256,' * (2 + len(deadline))}uint160"
    terms = (*tokens, 500, to, *deadline, first, second, limit)
    return f"exact{side}Single(({types}))", terms


def routed(side, path, first, second, deadline=()):
    types = f"bytes,address{',uint256' * (2 + len(deadline))}"
    return f"exact{side}(({types}))", (path, ALICE, *deadline, first, second)


def multicall(*calls, router=ROUTER_02, value=0):
    return call(router, "multicall(bytes[])", [calldata(*each) for each in calls], value=value)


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


SELLING = single("Input", SENDER, IN, OUT)
HOLDING = single("Input", ITSELF, IN, 0)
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


def v2(name, amounts, path, value=0, to=ALICE):
    signature = f"{name}({'uint256,' * len(amounts)}address[],address,uint256)"
    return call(ROUTER_V2, signature, *amounts, path, to, DEADLINE, value=value)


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


def v4_out(*currencies):
    """Buys the coin for at most 9000 of the first currency."""
    return step(9, PATH, (ZERO, [(each, 500, 10, ZERO, b"") for each in currencies], OUT, IN))


def settle_all(currency, most):
    return step(0x0C, "address,uint256", currency, most)


def settle(currency):
    return step(0x0B, "address,uint256,bool", currency, 0, True)


HIDDEN_DEBTS = [
    Sample(execute(v4(v4_out(USDC, DAI), SETTLE_ALL, TAKE_ALL)), "Swap up to 9000 USDC for at"),
    *(
        Sample(execute(v4(v4_out(USDC, DAI), last, SETTLE_ALL, TAKE_ALL)), says, codes)
        for last, says, codes in (
            (settle_all(DAI, 5 * ETHER), "Swap up to 5 DAI and up to 9000 USDC", ""),
            (settle_all(DAI, MAX), "Swap up to all the DAI and", "no-minimum"),
            (settle(DAI), "Swap up to all the DAI and", "no-minimum"),
        )
    ),
    # The input is a middle currency too, so its own limit does not hold.
    Sample(
        execute(v4(v4_out(USDC, DAI, USDC), settle_all(USDC, 10 * IN), TAKE_ALL)),
        "Swap up to 90000 USDC for",
    ),
    Sample(
        execute(v4(v4_out(USDC, DAI, USDC), settle(USDC), TAKE_ALL)), "all the USDC", "no-minimum"
    ),
    Sample(execute(v4(V4_IN, SETTLE_ALL, settle(DAI), TAKE_ALL)), "all the DAI", "no-minimum"),
    # The second swap's debt can use up what the first one bought.
    Sample(
        execute(
            v4(
                V4_IN,
                step(9, PATH, (DAI, [(each, 500, 10, ZERO, b"") for each in (USDC, ZERO)], 1, 1)),
                settle_all(USDC, IN),
                step(0x0E, THREE, ZERO, SENDER, 0),
            )
        ),
        "for at least 0 ETH",
        "no-minimum",
    ),
]

FALSE_COINS = [
    Sample(execute(step(5, THREE, ALL_ES, SENDER, OUT)), "cannot be read", "unknown-call"),
    Sample(execute(v3_in(), step(4, THREE, ALL_ES, SENDER, OUT)), "cannot be read", "unknown-call"),
    *(
        Sample(swap, "cannot be read", "unknown-call no-minimum")
        for token in (ZERO, ALL_ES)
        for swap in (
            execute(v3_in(path=route(USDC, token))),
            multicall(single("Input", ALICE, IN, OUT, tokens=(USDC, token))),
            v2("swapExactTokensForTokens", (IN, OUT), [USDC, token]),
        )
    ),
]


def pull(to, amount=IN):
    return step(2, THREE, USDC, to, amount)


BUYS_LITTLE = step(1, SWAP.format("bytes"), SENDER, OUT // 1000, 100 * IN, route(WETH, USDC), True)
SELLS_LITTLE = v3_in(amount=DOLLAR, least=OUT // 9000, from_user=False)
A_TENTH = step(6, THREE, USDC, STRANGER, 1000)
REFUND = step(4, THREE, USDC, SENDER, 0)
INFLATED_FEES = [
    Sample(execute(pull(STRANGER, IN // 10), v3_in()), "Fees: 900 USDC to STRANGER."),
    Sample(
        execute(pull(ITSELF), A_TENTH, v3_in(amount=2**255, from_user=False)), "10% of the USDC"
    ),
    *(
        Sample(execute(*steps), "to STRANGER", GAINS)
        for steps in (
            [*[pull(SENDER)] * 9, pull(STRANGER)],
            [*[pull(SENDER)] * 9, pull(STRANGER), v3_in()],
            [BUYS_LITTLE, pull(STRANGER)],
            [pull(ITSELF), A_TENTH, REFUND],
            [pull(ITSELF), A_TENTH, SELLS_LITTLE, REFUND],
            [
                pull(ITSELF, 100 * IN),
                step(1, SWAP.format("bytes"), SENDER, OUT, 100 * IN, route(WETH, USDC), False),
                pull(STRANGER),
                REFUND,
            ],
        )
    ),
]


def along(path, to, amount, least):
    return "exactInput((bytes,address,uint256,uint256))", (path, to, amount, least)


def swept(least):
    return "sweepToken(address,uint256,address)", WETH, least, ALICE


HELD = along(route(USDC, WETH), ITSELF, IN, OUT)
FOREIGN = route(USDC, UNKNOWN, WETH)
REENTRIES = [
    Sample(multicall(HELD, swept(0)), SELLS),
    Sample(multicall(HELD, along(FOREIGN, ITSELF, 1, 0), swept(0)), "least 0 WETH", "no-minimum"),
    Sample(multicall(HELD, along(FOREIGN, ITSELF, 1, 0), swept(OUT)), "for at least 3 WETH"),
    Sample(multicall(along(FOREIGN, ITSELF, IN, OUT), swept(0)), "least 0 WETH", "no-minimum"),
    Sample(
        multicall(along(route(WETH, UNKNOWN, USDC), ALICE, OUT, IN), value=OUT),
        "Swap 3 ETH and up to 3 WETH for at least 9000 USDC",
    ),
    Sample(
        multicall(*[along(route(WETH, USDC), ALICE, OUT // 2, IN // 2)] * 2, value=OUT), SELLS_COIN
    ),
]


def test_no_swap_hides_a_cost_or_overstates_a_return(signer):
    check(signer, HIDDEN_DEBTS + FALSE_COINS + INFLATED_FEES + REENTRIES)


def test_swaps_say_what_is_given_and_what_must_come_back(signer):
    samples = UNIVERSAL_SWAPS + UNIVERSAL_DRAINS + ROUTERS + V2_SWAPS + ONE_INCH_SWAPS
    keep("routers", samples)
    check(signer, samples)
