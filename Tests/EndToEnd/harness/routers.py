"""Calls of Uniswap's and 1inch's routers."""

from harness import ALICE
from harness.rows import (
    DEADLINE,
    DOLLAR,
    ME,
    WETH,
    WORD,
    ZERO,
    call,
    calldata,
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


def single(side, to, first, second, limit=0, deadline=(), tokens=(USDC, WETH)):
    types = f"address,address,uint24,address,{'uint256,' * (2 + len(deadline))}uint160"
    terms = (*tokens, 500, to, *deadline, first, second, limit)
    return f"exact{side}Single(({types}))", terms


def routed(side, path, first, second, deadline=()):
    types = f"bytes,address{',uint256' * (2 + len(deadline))}"
    return f"exact{side}(({types}))", (path, ALICE, *deadline, first, second)


def multicall(*calls, router=ROUTER_02, value=0):
    return call(router, "multicall(bytes[])", [calldata(*each) for each in calls], value=value)


def v2(name, amounts, path, value=0, to=ALICE):
    signature = f"{name}({'uint256,' * len(amounts)}address[],address,uint256)"
    return call(ROUTER_V2, signature, *amounts, path, to, DEADLINE, value=value)


SELLING = single("Input", SENDER, IN, OUT)
HOLDING = single("Input", ITSELF, IN, 0)
