"""Every kind of request through the real signer, with eth-account as the second opinion."""

import json
import uuid

import pytest
import rlp
from eth_abi.packed import encode_packed
from eth_account import Account
from eth_account.messages import encode_defunct, encode_typed_data
from eth_utils import keccak

from devnet import ETHER
from harness import ALICE, BOB, CAROL, account

KEY = account(0).key
ANSWER_42 = "0x69602a60005260206000f3600052600a6016f3"
MAIL = {
    "types": {
        "EIP712Domain": [
            {"name": "name", "type": "string"},
            {"name": "chainId", "type": "uint256"},
        ],
        "Person": [{"name": "wallets", "type": "address[2]"}, {"name": "mood", "type": "int8"}],
        "Mail": [
            {"name": "to", "type": "Person[]"},
            {"name": "text", "type": "string"},
            {"name": "stamp", "type": "uint256"},
            {"name": "seal", "type": "bytes"},
        ],
    },
    "primaryType": "Mail",
    "domain": {"name": "Post", "chainId": 1337},
    "message": {
        "to": [{"wallets": [BOB, CAROL], "mood": -3}],
        "text": "Grüße ♥",
        "stamp": 2**200 + 1,
        "seal": "0x0102",
    },
}


def envelope(*contents):
    requests = [{"id": str(uuid.uuid4()), "from": ALICE} | content for content in contents]
    return {"format": "coldpair-request", "version": 1, "requests": requests}


def quantities(value):
    """As JSON-RPC writes numbers."""
    if isinstance(value, dict):
        return {key: quantities(item) for key, item in value.items()}
    if isinstance(value, list):
        return [quantities(item) for item in value]
    return hex(value) if isinstance(value, int) else value


def signed(signer, content, *arguments):
    response = signer.sign(signer.file("request.json", content), *arguments)
    return json.loads(response.read_text())["responses"]


def codes(signer, content, *arguments):
    review = signer.json("review", signer.file("reviewed.json", content), *arguments)
    return [finding["code"] for request in review["requests"] for finding in request["findings"]]


def payment(nonce=0, **fields):
    fees = {"gas": 200_000, "maxFeePerGas": 30 * 10**9, "maxPriorityFeePerGas": 10**9}
    return {"type": 2, "chainId": 1337, "nonce": nonce, "to": BOB, "value": 5} | fees | fields


def without(fields, *keys):
    return {key: value for key, value in fields.items() if key not in keys}


def safe_transaction(vector):
    types = {"data": "bytes", "operation": "uint8"}
    types |= dict.fromkeys(["to", "gasToken", "refundReceiver"], "address")
    fields = [{"name": name, "type": types.get(name, "uint256")} for name in vector["tx"]]
    return {
        "types": {"SafeTx": fields},
        "primaryType": "SafeTx",
        "domain": {"verifyingContract": vector["safe"]},
        "message": vector["tx"],
    }


def test_each_kind_of_message_is_signed_as_eth_account_signs_it(signer):
    text, binary = "héllo\nworld".encode(), bytes(range(250, 256))
    version_1 = [
        {"type": "string", "name": "note", "value": "0xab"},
        {"type": "int16", "name": "change", "value": -2},
        {"type": "address", "name": "to", "value": BOB},
    ]
    values = encode_packed(["string", "int16", "address"], ["0xab", -2, BOB])
    version_1_hash = keccak(keccak(b"string noteint16 changeaddress to") + keccak(values))
    authorization = {"chainId": 1337, "address": CAROL, "nonce": 3}
    delegation = Account.sign_authorization(authorization, KEY)

    responses = signed(
        signer,
        envelope(
            {"kind": "personal-message", "message": "0x" + text.hex()},
            {"kind": "personal-message", "message": "0x" + binary.hex()},
            {"kind": "personal-message", "message": "0x"},
            {"kind": "typed-data", "typedData": MAIL},
            {"kind": "typed-data-v1", "typedData": version_1},
            {"kind": "plain-message", "message": "0x" + b"plain words".hex()},
            {"kind": "authorization", "authorization": quantities(authorization)},
        ),
        "--allow",
        "delegation",
    )

    expected = [
        *(Account.sign_message(encode_defunct(message), KEY) for message in (text, binary, b"")),
        Account.sign_message(encode_typed_data(full_message=MAIL), KEY),
        Account.unsafe_sign_hash(version_1_hash, KEY),
        Account.unsafe_sign_hash(keccak(b"plain words"), KEY),
        Account.unsafe_sign_hash(delegation.authorization_hash, KEY),
    ]
    assert [response["signature"] for response in responses] == [
        message.signature.to_0x_hex() for message in expected
    ]
    assert all(set(response) == {"id", "signature"} for response in responses)


def test_each_type_of_transaction_equals_eth_accounts_and_runs(signer, net):
    net.fund(ALICE, ETHER)
    access = [{"address": CAROL, "storageKeys": ["0x" + "00" * 31 + "01"]}]
    old_fees = ("maxFeePerGas", "maxPriorityFeePerGas")
    consent = Account.sign_authorization({"chainId": 1337, "address": CAROL, "nonce": 5}, KEY)
    authorization = {"chainId": 1337, "address": CAROL, "nonce": 5}
    authorization |= {"yParity": consent.y_parity, "r": consent.r, "s": consent.s}
    transactions = [
        without(payment(0, gasPrice=30 * 10**9), "type", *old_fees),
        without(payment(1, type=1, gasPrice=30 * 10**9, accessList=access), *old_fees),
        payment(2, accessList=access),
        without(payment(3, value=0, data=ANSWER_42), "to"),
        payment(4, type=4, authorizationList=[authorization]),
    ]
    requests = [{"kind": "transaction", "transaction": quantities(item)} for item in transactions]

    responses = signed(signer, envelope(*requests), "--allow", "delegation")

    for transaction, response in zip(transactions, responses, strict=True):
        assert (
            response["raw"]
            == Account.sign_transaction(transaction, KEY).raw_transaction.to_0x_hex()
        )
        assert net.rpc("eth_sendRawTransaction", response["raw"]) == response["hash"]
        assert net.rpc("eth_getTransactionReceipt", response["hash"])["status"] == "0x1"
    assert net.rpc("eth_getCode", ALICE, "latest") == "0xef0100" + CAROL[2:].lower()
    created = net.rpc("eth_getTransactionReceipt", responses[3]["hash"])["contractAddress"]
    assert created.lower() in signer.ok("review", "request.json").text.lower()


def test_takes_what_other_tools_write(signer):
    raw = Account.sign_transaction(payment(), KEY).raw_transaction.to_0x_hex()
    assert signed(signer, quantities(payment()) | {"from": ALICE})[0]["raw"] == raw

    legacy = without(payment(1, gasPrice=7), "type", "maxFeePerGas", "maxPriorityFeePerGas")
    unsigned = rlp.encode([1, 7, 200_000, bytes.fromhex(BOB[2:]), 5, b"", 1337, 0, 0]).hex()
    raw = Account.sign_transaction(legacy, KEY).raw_transaction.to_0x_hex()
    assert signed(signer, unsigned + "\n", "--from", ALICE)[0]["raw"] == raw

    signature = Account.sign_message(encode_typed_data(full_message=MAIL), KEY).signature
    assert signed(signer, MAIL, "--from", ALICE)[0]["signature"] == signature.to_0x_hex()


def test_bybits_transaction_is_refused_under_yes(signer, vectors):
    attack, ordinary = json.loads((vectors / "safe/transactions.json").read_text())[:2]
    request = signer.file("bybit.json", safe_transaction(attack))
    arguments = ["--from", ALICE, "--yes", *signer.unlock, "--out", "response.json"]

    assert "delegatecall" in signer.fails(3, "danger", "sign", request, *arguments)
    assert not (signer.folder / "response.json").exists()
    assert attack["safeTxHash"] in signer.ok("review", request).text

    response = signed(signer, safe_transaction(ordinary), "--from", ALICE)[0]
    expected = Account.unsafe_sign_hash(ordinary["safeTxHash"], KEY).signature
    assert response["signature"] == expected.to_0x_hex()


def test_a_payment_to_a_contact_raises_nothing_and_to_its_lookalike_a_danger(signer):
    signer.ok("contact", "add", "bob", BOB, "--yes", *signer.unlock)
    forged = (BOB[:6] + "0" * 32 + BOB[-4:]).lower()
    assert codes(signer, quantities(payment()), "--from", ALICE) == []
    assert codes(signer, quantities(payment(to=forged)), "--from", ALICE) == ["lookalike-address"]


def test_a_long_review_ends_with_what_leaves(signer):
    flood = [{"address": CAROL, "storageKeys": []}] * 40
    request = signer.file("request.json", quantities(payment(value=90 * ETHER, accessList=flood)))
    with signer.at_terminal("sign", request, "--from", ALICE, "--out", "response.json") as terminal:
        terminal.expect("Sign this?")
        last = " ".join(terminal.transcript.decode().splitlines()[-8:])
        assert "90 coin" in last and BOB in last


def test_the_nft_with_number_0_does_not_pass_a_policy(signer):
    policy = signer.file("policy.json", {"limits": [{"chainId": 1337, "token": None}]})
    signer.ok("policy", "set", policy, "--yes", *signer.unlock)
    taking = f"0x23b872dd{ALICE[2:].lower():0>64}{BOB[2:].lower():0>64}{0:064x}"
    request = quantities(payment(to=CAROL, value=0, data=taking))
    assert "policy" in codes(signer, request, "--from", ALICE)


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (quantities(payment(type=3)), "unsupported", "blob"),
        (MAIL | {"domain": {"name": "Post"}}, "malformed", "wallets differ"),
        (envelope({"kind": "plain-message", "message": "0x02c0"}), "malformed", "printable ASCII"),
        (MAIL | {"message": json.loads("[" * 70 + "]" * 70)}, "limit", "64 levels"),
    ],
)
def test_what_cannot_be_signed_safely_is_refused_with_the_reason(
    blank_signer, content, code, words
):
    request = blank_signer.file("request.json", content)
    assert words in blank_signer.fails(2, code, "review", request)
