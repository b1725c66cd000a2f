"""Lending and staking."""

from harness import ALICE
from harness.rows import (
    DEADLINE,
    DOLLAR,
    MAX,
    ME,
    STRANGER,
    UNKNOWN,
    WORD,
    ZERO,
    Sample,
    call,
    check,
    keep,
    message,
)
from harness.signing import ETHER, USDC

AAVE = "0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2"
GATEWAY = "0xd01607c3C5eCABa394D8be377a08590149325722"
COMPOUND = "0xc3d688B66703497DAA19211EEdff47f25384cdc3"
MORPHO = "0xBBBBBbbBBb9cC5e90e3b3Af64bdAF62C37EEFFCb"
STETH = "0xae7ab96520DE3A18E5e111B5EaAb095312D7fE84"
WSTETH = "0x7f39C581F595B53c5cb19bD0b3f8dA6c935E2Ca0"
QUEUE = "0x889edC2eDab5f40e902b864aD4d7AdE8E412F9B1"
BEACON = "0x00000000219ab540356cBB839Cbe05303d7705Fa"
FIVE = 5 * DOLLAR
PERMIT_TYPES = "uint256,uint8,bytes32,bytes32"
PERMIT = (DEADLINE, 27, WORD, WORD)
UNLIMITED = "new-spender unlimited-approval"


def beacon(credentials):
    terms = (b"\xaa" * 48, bytes.fromhex(credentials), b"\xbb" * 96, WORD)
    return call(BEACON, "deposit(bytes,bytes,bytes,bytes32)", *terms, value=32 * ETHER)


def benefiting(party):
    """Each call that names who gets a position or its proceeds, and how its summary starts."""
    supply = "(address,uint256,address,uint16"
    repay = "(address,uint256,uint256,address"
    withdraw = "(address,uint256,address"
    yield call(AAVE, f"supply{supply})", USDC, FIVE, party, 0), "Supply 5 USDC for"
    yield call(AAVE, f"deposit{supply})", USDC, FIVE, party, 0), "Supply 5 USDC for"
    yield (
        call(AAVE, f"supplyWithPermit{supply},{PERMIT_TYPES})", USDC, FIVE, party, 0, *PERMIT),
        "Supply 5 USDC for",
    )
    yield call(AAVE, f"withdraw{withdraw})", USDC, MAX, party), "Withdraw all the USDC to"
    yield call(AAVE, f"repay{repay})", USDC, FIVE, 2, party), "Repay 5 USDC for"
    yield (
        call(AAVE, f"repayWithPermit{repay},{PERMIT_TYPES})", USDC, FIVE, 2, party, *PERMIT),
        "Repay 5 USDC for",
    )
    yield (
        call(GATEWAY, "depositETH(address,address,uint16)", AAVE, party, 0, value=ETHER),
        "Supply 1 ETH for",
    )
    yield (
        call(GATEWAY, f"repayETH{withdraw})", AAVE, 1, party, value=ETHER),
        "Repay up to 1 ETH for",
    )
    yield call(GATEWAY, f"withdrawETH{withdraw})", AAVE, ETHER, party), "Withdraw 1 ETH to"
    yield (
        call(
            GATEWAY, f"withdrawETHWithPermit{withdraw},{PERMIT_TYPES})", AAVE, ETHER, party, *PERMIT
        ),
        "Withdraw 1 ETH to",
    )
    for kind, symbol in (("", "stETH"), ("WstETH", "wstETH")):
        name, terms = f"requestWithdrawals{kind}", ([ETHER, 2 * ETHER], party)
        yield call(QUEUE, f"{name}(uint256[],address)", *terms), f"Unstake 3 {symbol} for"
        signature = f"{name}WithPermit(uint256[],address,(uint256,{PERMIT_TYPES}))"
        yield call(QUEUE, signature, *terms, (1, *PERMIT)), f"Unstake 3 {symbol} for"
    yield (
        call(QUEUE, "claimWithdrawalsTo(uint256[],uint256[],address)", [1], [2], party),
        "Claim withdrawals for",
    )
    for prefix in ("01", "02"):
        yield beacon(prefix + "00" * 11 + party[2:]), "Stake 32 ETH for"


BENEFITS = [
    Sample(content, f"{start} {name},", codes)
    for party, name, codes in ((ALICE, ME, ""), (STRANGER, "STRANGER", "stranger-benefits"))
    for content, start in benefiting(party)
]

LENDING = [
    Sample(
        call(AAVE, "borrow(address,uint256,uint256,uint16,address)", USDC, FIVE, 2, 0, ALICE),
        f"Borrow 5 USDC to {ME}, from Aave's pool. The debt is that of {ME}.",
    ),
    Sample(call(GATEWAY, "borrowETH(address,uint256,uint16)", AAVE, ETHER, 0), "Borrow 1 ETH"),
    Sample(call(AAVE, "repayWithATokens(address,uint256,uint256)", USDC, FIVE, 2), "Repay a debt"),
    Sample(
        call(AAVE, "setUserUseReserveAsCollateral(address,bool)", USDC, False),
        "Set to false whether the USDC token backs your debts",
    ),
    Sample(call(AAVE, "setUserEMode(uint8)", 1), "Choose the efficiency mode 1"),
    Sample(call(AAVE, "approvePositionManager(address,bool)", STRANGER, True), "manage", UNLIMITED),
    Sample(
        call(UNKNOWN, "supply(address,uint256,address,uint16)", USDC, FIVE, ALICE, 0),
        f"Supply 5 USDC for {ME}, at UNKNOWN.",
        "unknown-call",
    ),
    Sample(
        call(UNKNOWN, "approveDelegation(address,uint256)", STRANGER, 5),
        "Let STRANGER borrow against your collateral, as debt in UNKNOWN, up to 5 units.",
        "new-spender unknown-call",
    ),
    Sample(
        call(
            UNKNOWN,
            f"delegationWithSig(address,address,uint256,{PERMIT_TYPES})",
            *(ALICE, STRANGER, MAX, *PERMIT),
        ),
        "without limit",
        f"{UNLIMITED} unknown-call",
    ),
    Sample(
        message(
            UNKNOWN,
            "DelegationWithSig(address delegatee,uint256 value,uint256 nonce,uint256 deadline)",
            *(STRANGER, MAX, 0, DEADLINE),
        ),
        "without limit",
        f"{UNLIMITED} unknown-typed-data",
    ),
    *(
        Sample(content, "Let STRANGER withdraw and borrow in your name", UNLIMITED)
        for content in (
            call(COMPOUND, "allow(address,bool)", STRANGER, True),
            call(MORPHO, "setAuthorization(address,bool)", STRANGER, True),
            message(
                COMPOUND,
                "Authorization(address owner,address manager,bool isAllowed,uint256 nonce,"
                "uint256 expiry)",
                *(ALICE, STRANGER, True, 0, DEADLINE),
            ),
            message(
                MORPHO,
                "Authorization(address authorizer,address authorized,bool isAuthorized,"
                "uint256 nonce,uint256 deadline)",
                *(ALICE, STRANGER, True, 0, DEADLINE),
            ),
        )
    ),
    # Elsewhere the same signature may only put an address on a list.
    Sample(call(UNKNOWN, "allow(address,bool)", STRANGER, True), "cannot be read", "unknown-call"),
]

STAKING = [
    Sample(
        call(STETH, "submit(address)", ZERO, value=ETHER), f"Stake 1 ETH for {ME}, at the stETH"
    ),
    Sample(
        call(STETH, "transferShares(address,uint256)", STRANGER, ETHER),
        "Send 1 stETH to STRANGER. That amount is in shares",
    ),
    Sample(
        call(STETH, "transferSharesFrom(address,address,uint256)", UNKNOWN, STRANGER, ETHER),
        "Send 1 stETH from UNKNOWN to STRANGER.",
    ),
    Sample(call(WSTETH, "wrap(uint256)", ETHER), f"Wrap 1 stETH for {ME}"),
    Sample(call(WSTETH, "unwrap(uint256)", ETHER), f"Unwrap 1 wstETH for {ME}"),
    Sample(
        call(QUEUE, "requestWithdrawals(uint256[],address)", [ETHER], ZERO), f"1 stETH for {ME}"
    ),
    Sample(call(QUEUE, "claimWithdrawal(uint256)", 1), f"Claim a withdrawal for {ME}"),
    Sample(call(QUEUE, "claimWithdrawals(uint256[],uint256[])", [1], [2]), "Claim withdrawals"),
    Sample(beacon("00" * 12 + ALICE[2:]), "Send 32 ETH to the beacon deposit", "stranger-benefits"),
]


def test_positions_say_who_gets_them(signer):
    samples = BENEFITS + LENDING + STAKING
    keep("positions", samples)
    check(signer, samples)
