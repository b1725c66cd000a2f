"""Swaps through Uniswap's Universal Router."""

from harness import ALICE
from harness.routers import (
    AFTER_FEE,
    BUYS,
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
    UNIVERSAL,
    UNIVERSAL_1,
    UNWRAPS,
    V4_IN,
    execute,
    listed,
    permit,
    route,
    step,
    sweep,
    v3_in,
    v4,
    v4_single,
)
from harness.rows import (
    STRANGER,
    UNKNOWN,
    WETH,
    ZERO,
    Sample,
    call,
    check,
    keep,
)
from harness.signing import ETHER, USDC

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


def test_swaps_say_what_is_given_and_what_must_come_back(signer):
    samples = UNIVERSAL_SWAPS + UNIVERSAL_DRAINS
    keep("universal-router", samples)
    check(signer, samples)
