"""Calls that carry other calls."""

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
    calldata,
    check,
    keep,
    message,
    send,
    values,
)
from harness.signing import ETHER, USDC

ENTRY_POINT_6 = "0x5FF137D4b0FDCD49DcA30c7CF57E578a026d2789"
ENTRY_POINT = "0x4337084D9E255Ff0702461CF8895CE9E3b5Ff108"
SAFE_MODULE = "0x75cf11467937ce3F2f357CE24ffc3DBF8fD5c226"
MANAGER = "0xdb9B1e94B5b69Df7e401DDbedE43491141047dB3"
APPROVE = calldata("approve(address,uint256)", STRANGER, MAX)
PAY = calldata("transfer(address,uint256)", STRANGER, 5 * DOLLAR)
TAKES = "Let STRANGER take any amount of USDC"
DRAIN = "unlimited-approval new-spender"
CALLS = "(address,uint256,bytes)[]"
BATCH = values(CALLS, [(STRANGER, ETHER, b""), (USDC, 0, APPROVE)])
PACKED = bytes.fromhex(USDC[2:]) + bytes(32) + APPROVE
EXECUTE = calldata("execute(address,uint256,bytes)", USDC, 0, APPROVE)
FORWARD = "ForwardRequest(address from,address to,uint256 value,uint256 gas,uint256 nonce,{})"
REQUEST = (ALICE, USDC, 0, 90_000, 1)
OPERATION = (
    "PackedUserOperation(address sender,uint256 nonce,bytes initCode,bytes callData,"
    "bytes32 accountGasLimits,uint256 preVerificationGas,bytes32 gasFees,bytes paymasterAndData)"
)
SAFE_OP = (
    "SafeOp(address safe,uint256 nonce,bytes initCode,bytes callData,{},bytes paymasterAndData,"
    "uint48 validAfter,uint48 validUntil,address entryPoint)"
)
GAS_FIELDS = (
    "uint256 callGasLimit,uint256 verificationGasLimit,uint256 preVerificationGas,"
    "uint256 maxFeePerGas,uint256 maxPriorityFeePerGas",
    "uint128 verificationGasLimit,uint128 callGasLimit,uint256 preVerificationGas,"
    "uint128 maxPriorityFeePerGas,uint128 maxFeePerGas",
)
DELEGATION = (
    "Delegation(address delegate,address delegator,bytes32 authority,Caveat[] caveats,uint256 salt)"
    "Caveat(address enforcer,bytes terms)"
)


def mode(start):
    return bytes.fromhex(start).ljust(32, b"\0")


def halves(high, low):
    return (high << 128 | low).to_bytes(32, "big")


def operation(data, price=10**9, init=b"", paymaster=b""):
    return (UNKNOWN, 0, init, data, halves(10**5, 10**5), 50_000, halves(1, price), paymaster)


def nested(depth):
    data = EXECUTE
    for _ in range(depth):
        data = calldata("execute(bytes32,bytes)", mode("01"), values(CALLS, [(ZERO, 0, data)]))
    return data


ACCOUNTS = [
    Sample(call(UNKNOWN, signature, *arguments), TAKES, f"{DRAIN} unknown-call")
    for signature, arguments in (
        ("execute(address,uint256,bytes)", [USDC, 0, APPROVE]),
        ("executeBatch(address[],bytes[])", [[USDC, USDC], [PAY, APPROVE]]),
        ("executeBatch(address[],uint256[],bytes[])", [[USDC], [0], [APPROVE]]),
        ("executeBatch(address[],uint256[],bytes[])", [[USDC], [], [APPROVE]]),
        (f"executeBatch({CALLS})", [[(USDC, 0, APPROVE)]]),
        ("execute(bytes32,bytes)", [mode("01"), BATCH]),
        ("execute(bytes32,bytes)", [mode("0001"), PACKED]),
        (
            "execute(bytes32,bytes)",
            [mode("01000000000078210001"), values(f"{CALLS},bytes", [(USDC, 0, APPROVE)], b"\1")],
        ),
        ("execute(bytes32,bytes)", [mode("01000000000078210002"), values("bytes[]", [BATCH])]),
        ("executeFromExecutor(bytes32,bytes)", [mode("01"), BATCH]),
        ("executeUserOp(address,uint256,bytes,uint8)", [USDC, 0, APPROVE, 0]),
        ("executeUserOpWithErrorString(address,uint256,bytes,uint8)", [USDC, 0, APPROVE, 0]),
        (
            "execute((address,address,uint256,uint256,uint256,bytes),bytes)",
            [(*REQUEST, APPROVE), WORD],
        ),
        (
            "execute((address,address,uint256,uint256,uint48,bytes,bytes))",
            [(*REQUEST, APPROVE, WORD)],
        ),
    )
] + [
    Sample(send(ALICE, nested(3)), TAKES, f"{DRAIN} unknown-call"),
    Sample(
        call(UNKNOWN, "execute(bytes32,bytes)", mode("ff"), bytes.fromhex(STRANGER[2:])),
        "Hand it to the code at",
        "delegatecall unknown-call",
    ),
    Sample(
        call(UNKNOWN, "execute(bytes32,bytes)", mode("fe"), b""), "cannot be read", "unknown-call"
    ),
    # A gap before the calls is still a batch to the contract.
    Sample(
        call(UNKNOWN, "execute(bytes32,bytes)", mode("01"), halves(0, 96) + bytes(64) + BATCH[32:]),
        "cannot be read",
        "unlimited-approval unknown-call",
    ),
    Sample(send(UNKNOWN, EXECUTE[:-1]), "cannot be read", "unlimited-approval unknown-call"),
]

META = [
    Sample(
        call(
            USDC,
            "executeMetaTransaction(address,bytes,bytes32,bytes32,uint8)",
            *(ALICE, APPROVE, WORD, WORD, 27),
        ),
        TAKES,
        f"{DRAIN} unknown-call",
    ),
    *(
        Sample(content, f"in the name of {ME}. {TAKES}.", f"{DRAIN} unknown-typed-data")
        for content in (
            message(
                USDC,
                "MetaTransaction(uint256 nonce,address from,bytes functionSignature)",
                *(0, ALICE, APPROVE),
            ),
            message(UNKNOWN, FORWARD.format("bytes data"), *REQUEST, APPROVE),
            message(UNKNOWN, FORWARD.format("uint48 deadline,bytes data"), *REQUEST, 9, APPROVE),
            message(
                UNKNOWN, FORWARD.format("bytes data,uint256 validUntilTime"), *REQUEST, APPROVE, 9
            ),
        )
    ),
]

OPERATIONS = [
    Sample(message(ENTRY_POINT, OPERATION, *operation(EXECUTE)), TAKES, f"{DRAIN} unknown-call"),
    Sample(message(ENTRY_POINT, OPERATION, *operation(b"")), "Pay a fee from the account UNKNOWN."),
    Sample(message(ENTRY_POINT, OPERATION, *operation(b"", price=10**14)), "Pay a fee", "high-fee"),
    *(
        Sample(message(ENTRY_POINT, OPERATION, *operation(b"", **more)), "", "unknown-typed-data")
        for more in ({"init": WORD}, {"paymaster": WORD})
    ),
    Sample(
        call(
            ENTRY_POINT,
            "handleOps((address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes)[],address)",
            *([(*operation(EXECUTE), WORD)], ALICE),
        ),
        TAKES,
        f"{DRAIN} unknown-call",
    ),
    Sample(
        call(
            ENTRY_POINT_6,
            f"handleOps((address,uint256,bytes,bytes,{'uint256,' * 5}bytes,bytes)[],address)",
            *([(UNKNOWN, 0, b"", EXECUTE, 1, 1, 1, 1, 1, b"", WORD)], ALICE),
        ),
        TAKES,
        f"{DRAIN} unknown-call",
    ),
    *(
        Sample(
            message(
                SAFE_MODULE,
                SAFE_OP.format(fields),
                *(UNKNOWN, 0, b""),
                calldata("executeUserOp(address,uint256,bytes,uint8)", STRANGER, 0, PAY, 1),
                *(1, 1, 1, 1, 1, b"", 0, DEADLINE, ENTRY_POINT),
            ),
            "with all that it holds, to the code at STRANGER.",
            "delegatecall unknown-call",
        )
        for fields in GAS_FIELDS
    ),
]

DELEGATIONS = [
    Sample(
        message(MANAGER, DELEGATION, STRANGER, ALICE, WORD, [], 0),
        f"Let STRANGER do anything as {ME}",
        "delegation new-spender",
    ),
    Sample(
        message(MANAGER, DELEGATION, STRANGER, ALICE, WORD, [(UNKNOWN, WORD)], 0),
        f"Let STRANGER do anything as {ME}",
        "unknown-typed-data new-spender",
    ),
    Sample(
        call(
            MANAGER,
            "redeemDelegations(bytes[],bytes32[],bytes[])",
            [
                values(
                    "(address,address,bytes32,(address,bytes,bytes)[],uint256,bytes)[]",
                    [(ALICE, UNKNOWN, WORD, [], 0, WORD)],
                )
            ],
            [mode("00")],
            [PACKED],
        ),
        f"{TAKES} from UNKNOWN.",
        DRAIN,
    ),
]


def test_inner_calls_are_reviewed(signer):
    samples = ACCOUNTS + META + OPERATIONS + DELEGATIONS
    keep("wrappers", samples)
    check(signer, samples)
