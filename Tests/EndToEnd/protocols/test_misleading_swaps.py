"""Swaps that are built to look better than they are."""

from harness import ALICE
from harness.routers import (
    DAI,
    GAINS,
    IN,
    ITSELF,
    OUT,
    PATH,
    SELLS,
    SELLS_COIN,
    SENDER,
    SETTLE_ALL,
    SWAP,
    TAKE_ALL,
    THREE,
    V4_IN,
    execute,
    multicall,
    route,
    single,
    step,
    v2,
    v3_in,
    v4,
)
from harness.rows import (
    ALL_ES,
    DOLLAR,
    MAX,
    STRANGER,
    UNKNOWN,
    WETH,
    ZERO,
    Sample,
    check,
)
from harness.signing import ETHER, USDC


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
    samples = HIDDEN_DEBTS + FALSE_COINS + INFLATED_FEES + REENTRIES
    check(signer, samples)
