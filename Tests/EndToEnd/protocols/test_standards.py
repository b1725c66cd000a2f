"""The token standards, vaults, ownership and upgrades."""

from harness import ALICE
from harness.rows import (
    DEADLINE,
    DOLLAR,
    MAX,
    ME,
    NOT_KNOWN,
    PERMIT2,
    STRANGER,
    UNKNOWN,
    WORD,
    Sample,
    call,
    check,
    keep,
    message,
)
from harness.signing import USDC

POSITIONS = "0xC36442b4a4522E871399CD717aBDD847Ab11FE88"
FIVE = 5 * DOLLAR
PAID = "Send 5 USDC to STRANGER."
ALLOWED = "Let STRANGER take up to 5 USDC."
VRS = (27, WORD, WORD)
AUTHORIZATION = (ALICE, STRANGER, FIVE, 0, DEADLINE, WORD)
SIGNED = (
    "address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce"
)
SUBMITTED = "address,address,uint256,uint256,uint256,bytes32"
NFT = "Let STRANGER take the NFT number 7 of the collection Uniswap's positions."
OPERATOR = "unlimited-approval new-spender unknown-call"
DETAILS = (USDC, FIVE, DEADLINE, 0)

TOKENS = [
    Sample(call(USDC, "transferAndCall(address,uint256)", STRANGER, FIVE), PAID),
    Sample(call(USDC, "transferAndCall(address,uint256,bytes)", STRANGER, FIVE, b""), PAID),
    Sample(
        call(USDC, "transferAndCall(address,uint256,bytes)", STRANGER, FIVE, b"\1"),
        PAID,
        "unknown-call",
    ),
    Sample(call(USDC, "transferFromAndCall(address,address,uint256)", ALICE, STRANGER, FIVE), PAID),
    Sample(
        call(
            USDC, "transferFromAndCall(address,address,uint256,bytes)", ALICE, STRANGER, FIVE, b""
        ),
        PAID,
    ),
    Sample(call(USDC, "approveAndCall(address,uint256)", STRANGER, FIVE), ALLOWED, "new-spender"),
    Sample(
        call(USDC, "approveAndCall(address,uint256,bytes)", STRANGER, MAX, b""),
        "any amount of USDC",
        "new-spender unlimited-approval",
    ),
    Sample(
        call(UNKNOWN, "send(address,uint256,bytes)", STRANGER, 5, b""),
        f"Send 5 units of the unknown token UNKNOWN to STRANGER. {NOT_KNOWN}",
        "unknown-call unknown-token",
    ),
    Sample(
        call(
            USDC,
            "operatorSend(address,address,uint256,bytes,bytes)",
            UNKNOWN,
            STRANGER,
            FIVE,
            b"",
            b"",
        ),
        "Send 5 USDC from UNKNOWN to STRANGER.",
    ),
    Sample(
        call(UNKNOWN, "authorizeOperator(address)", STRANGER),
        "Let STRANGER take all tokens of UNKNOWN, without limit.",
        OPERATOR,
    ),
    Sample(call(USDC, "revokeOperator(address)", STRANGER), "No longer let STRANGER take all"),
    *(
        Sample(
            call(USDC, f"{verb}WithAuthorization({SUBMITTED},{form})", *AUTHORIZATION, *parts), PAID
        )
        for verb in ("transfer", "receive")
        for form, parts in (("uint8,bytes32,bytes32", VRS), ("bytes", [WORD]))
    ),
    *(
        Sample(
            message(USDC, f"{verb}WithAuthorization({SIGNED})", *AUTHORIZATION),
            f"{PAID} This signature alone moves it.",
        )
        for verb in ("Transfer", "Receive")
    ),
    Sample(
        message(USDC, "CancelAuthorization(address authorizer,bytes32 nonce)", ALICE, WORD),
        "Cancel a signed payment of the USDC token",
    ),
    Sample(
        call(POSITIONS, "permit(address,uint256,uint256,bytes)", STRANGER, 7, DEADLINE, WORD),
        NFT,
        "new-spender",
    ),
    Sample(
        call(
            POSITIONS, "permit(address,uint256,uint256,uint8,bytes32,bytes32)", STRANGER, 7, 1, *VRS
        ),
        NFT,
        "new-spender",
    ),
    Sample(
        message(
            POSITIONS,
            "Permit(address spender,uint256 tokenId,uint256 nonce,uint256 deadline)",
            *(STRANGER, 7, 0, DEADLINE),
        ),
        NFT,
        "new-spender",
    ),
    Sample(
        call(UNKNOWN, "transfer(address,uint256,uint256)", STRANGER, 7, 5),
        "Send 5 of the NFT number 7 of the collection UNKNOWN to STRANGER.",
        "unknown-call",
    ),
    Sample(
        call(UNKNOWN, "transferFrom(address,address,uint256,uint256)", ALICE, STRANGER, 7, 1),
        "Send the NFT number 7 of the collection UNKNOWN to STRANGER.",
        "unknown-call",
    ),
    Sample(
        call(UNKNOWN, "approve(address,uint256,uint256)", STRANGER, 7, 5),
        "Let STRANGER take the token number 7 of UNKNOWN, up to 5 units.",
        "new-spender unknown-call",
    ),
    Sample(call(UNKNOWN, "setOperator(address,bool)", STRANGER, True), "without limit", OPERATOR),
    Sample(
        call(UNKNOWN, "setOperator(address,bool)", STRANGER, False), "No longer", "unknown-call"
    ),
]

PERMITS = [
    Sample(
        call(PERMIT2, "transferFrom(address,address,uint160,address)", ALICE, STRANGER, FIVE, USDC),
        PAID,
    ),
    *(
        Sample(
            call(
                PERMIT2,
                f"permit(address,((address,uint160,uint48,uint48){many},address,uint256),bytes)",
                *(ALICE, (details, STRANGER, DEADLINE), WORD),
            ),
            ALLOWED,
            "new-spender",
        )
        for many, details in (("", DETAILS), ("[]", [DETAILS]))
    ),
    Sample(
        call(PERMIT2, "lockdown((address,address)[])", [(USDC, STRANGER)]),
        "Stop STRANGER from taking USDC.",
    ),
    Sample(
        call(PERMIT2, "invalidateNonces(address,address,uint48)", USDC, STRANGER, 3),
        "Cancel permits",
    ),
    Sample(call(PERMIT2, "invalidateUnorderedNonces(uint256,uint256)", 0, 1), "Cancel permits"),
]

VAULTS = [
    Sample(call(UNKNOWN, signature, 5, party, *more), says.format(name), f"unknown-call {codes}")
    for party, name, benefit in ((ALICE, ME, ""), (STRANGER, "STRANGER", "stranger-benefits"))
    for signature, more, says, codes in (
        ("deposit(uint256,address)", [], "Deposit 5 units of the vault's asset for {}", benefit),
        ("mint(uint256,address)", [], "Buy shares for {}, at UNKNOWN.", benefit),
        (
            "withdraw(uint256,address,address)",
            [ALICE],
            "vault's asset to {}, from UNKNOWN",
            benefit,
        ),
        ("redeem(uint256,address,address)", [ALICE], "UNKNOWN for {}", f"unknown-token {benefit}"),
    )
]

CONTROL = [
    Sample(call(UNKNOWN, signature, *arguments), says, "control-change unknown-call")
    for signature, arguments, says in (
        ("transferOwnership(address)", [STRANGER], "Make STRANGER the owner of UNKNOWN."),
        ("setOwner(address)", [STRANGER], "Make STRANGER the owner of UNKNOWN."),
        ("acceptOwnership()", [], "Become the owner of UNKNOWN."),
        ("renounceOwnership()", [], "Leave UNKNOWN without an owner"),
        ("setAuthority(address)", [STRANGER], "Let STRANGER decide who may act for UNKNOWN."),
        ("grantRole(bytes32,address)", [WORD, STRANGER], "Give STRANGER the role 0x0707"),
        ("revokeRole(bytes32,address)", [WORD, STRANGER], "in UNKNOWN from STRANGER."),
        ("renounceRole(bytes32,address)", [WORD, ALICE], "Give up the role 0x0707"),
        ("beginDefaultAdminTransfer(address)", [STRANGER], "Make STRANGER the admin of UNKNOWN."),
        ("changeAdmin(address)", [STRANGER], "Make STRANGER the admin of UNKNOWN."),
        ("changeProxyAdmin(address,address)", [ALICE, STRANGER], f"STRANGER the admin of {ME}."),
        ("upgradeTo(address)", [STRANGER], "Replace the code of UNKNOWN with that at STRANGER."),
        (
            "upgradeToAndCall(address,bytes)",
            [STRANGER, b"\1"],
            "at STRANGER. A part of this cannot",
        ),
        ("upgrade(address,address)", [ALICE, STRANGER], f"code of {ME} with that at STRANGER."),
        ("upgradeAndCall(address,address,bytes)", [ALICE, STRANGER, b""], f"the code of {ME} with"),
        (
            "diamondCut((address,uint8,bytes4[])[],address,bytes)",
            [[(STRANGER, 1, [b"abcd"])], STRANGER, b""],
            "Replace parts of the code of UNKNOWN.",
        ),
        ("installModule(uint256,address,bytes)", [2, STRANGER, b""], "the module STRANGER act for"),
        (
            "uninstallModule(uint256,address,bytes)",
            [2, STRANGER, b""],
            "Remove the module STRANGER",
        ),
    )
]


def test_the_standards_are_read(signer):
    samples = TOKENS + PERMITS + VAULTS + CONTROL
    keep("standards", samples)
    check(signer, samples)
