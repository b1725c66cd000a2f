"""Calls, contracts, delegations, messages and NFTs, from the watcher's draft to the chain."""

import eth_abi
import pytest
from eth_account import Account
from eth_account.messages import encode_defunct, encode_typed_data
from eth_utils import keccak, to_checksum_address

from devnet import ETHER
from devnet.contracts import bytecode
from harness import ALICE, BOB, CAROL, account
from harness.payments import finalise, number, only, payment, states, status

ECHO = "echo(bool,int8,string,uint256[2][],bytes4)"
ECHO_ARGUMENTS = ["true", "-3", "grüß", "[[1,2],[3,0x4]]", "0x01020304"]
NOTE = {
    "types": {"Note": [{"name": "text", "type": "string"}]},
    "primaryType": "Note",
    "domain": {"name": "Post", "chainId": 1337},
    "message": {"text": "hello"},
}


def trip(watcher, signer, request, *allowances):
    """Sign and broadcast, and return the receipt's entry."""
    result = watcher.json("broadcast", signer.sign(request, *allowances), "--wait")
    assert states(result) == ["confirmed"]
    return result["transactions"][0]


def call(to, function, *arguments):
    return ["call", "--from", "cold", "--to", to, "--function", function, *arguments]


def contract_wallet(net, owner=ALICE):
    return net.deploy(bytecode("contract_wallet") + eth_abi.encode(["address"], [owner]))


def test_the_watchers_review_names_its_own_network(watcher):
    text = watcher.ok(*payment(BOB, "1.5", "--dry-run")).text
    assert f"Send 1.5 ETH to {BOB}" in text and "dev (chain id 1337)" in text


def test_a_call_by_signature_runs_and_read_shows_its_effect(watcher, signer, net):
    token = net.deploy_token("standard", "USD", 6, ALICE, 100)
    watcher.ok("contact", "add", "bob", BOB)
    trip(watcher, signer, watcher.draft(*call(token, "approve(address,uint256)", "bob", "25")))

    allowance = "allowance(address,address) returns (uint256)"
    read = watcher.json("read", "--to", token, "--function", allowance, "cold", "bob")
    assert read == {"data": f"0x{25:064x}", "values": ["25"]}


def test_arguments_of_any_type_are_encoded_as_eth_abi_encodes_them(watcher, net):
    contract = contract_wallet(net)
    types = ["bool", "int8", "string", "uint256[2][]", "bytes4"]
    encoded = eth_abi.encode(types, [True, -3, "grüß", [[1, 2], [3, 4]], b"\1\2\3\4"])
    data = "0x" + (keccak(text=ECHO)[:4] + encoded).hex()

    request = only(watcher.draft(*call(contract, ECHO, *ECHO_ARGUMENTS)))
    assert request["transaction"]["data"] == data
    raw = watcher.json("call", "--from", "cold", "--to", contract, "--data", data, "--dry-run")
    assert raw["requests"][0]["transaction"]["data"] == data

    function = f"{ECHO} returns ({','.join(types)})"
    read = watcher.json("read", "--to", contract, "--function", function, *ECHO_ARGUMENTS)
    assert read["values"] == [True, "-3", "grüß", [["1", "2"], ["3", "4"]], "0x01020304"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["approve(address,uint256)", BOB], "2 arguments"),
        (["approve(address,uint8)", BOB, "256"], "uint8"),
        (["approve(address,uint257)", BOB, "1"], "uint257"),
        (["approve(address,uint256)", BOB, "1.5"], "1.5"),
    ],
)
def test_a_bad_call_is_refused_and_reserves_nothing(watcher, arguments, words):
    outcome = watcher.run(*call(CAROL, *arguments))
    assert outcome.status == 2 and words in outcome.text
    assert status(watcher) == []


def test_a_revert_is_reported_with_its_reason(watcher, net):
    contract = net.deploy_reverter("closed for lunch")
    assert "closed for lunch" in watcher.fails(3, "simulation-failed", *call(contract, "go()"))
    read = ["read", "--to", contract, "--function", "go()"]
    assert "closed for lunch" in watcher.fails(3, "simulation-failed", *read)


def test_a_danger_is_refused_before_the_trip(watcher, net):
    token = net.deploy_token("standard", "USD", 6, ALICE, 100)
    approval = call(token, "approve(address,uint256)", BOB, 2**256 - 1)
    assert "unlimited-approval" in watcher.fails(3, "danger", *approval)
    assert status(watcher) == []
    watcher.draft(*approval, "--allow", "unlimited-approval")


def test_a_contract_is_deployed_where_the_review_says(watcher, signer, net):
    code = watcher.file("wallet.bin", bytecode("contract_wallet").hex() + "\r\n")
    creation = ["--file", code, "--constructor", "(address)", BOB, "--amount", "1"]
    request = watcher.draft("deploy", "--from", "cold", *creation)
    receipt = net.rpc("eth_getTransactionReceipt", trip(watcher, signer, request)["hash"])

    contract = to_checksum_address(receipt["contractAddress"])
    assert contract in signer.ok("review", request).text
    assert net.balance(contract) == ETHER
    owner = watcher.json("read", "--to", contract, "--function", "owner() returns (address)")
    assert owner["values"] == [BOB]


def test_a_delegation_is_set_and_revoked_and_payments_go_on(watcher, signer, net):
    allow = ["--allow", "delegation"]
    code = contract_wallet(net)
    authorize = ["authorize", "--from", "cold", "--to", code]
    watcher.fails(3, "danger", *authorize)
    consent = signer.sign(watcher.draft(*authorize, *allow), *allow)
    carrier = ["call", "--from", "cold", "--to", BOB, "--authorization"]
    request = watcher.draft(*carrier, consent, *allow)
    assert only(request)["transaction"]["type"] == "0x4"

    # The authorization uses nonce 1, which a payment drafted meanwhile must leave out.
    after = watcher.send(BOB, "1")
    assert number(only(after), "nonce") == 2
    trip(watcher, signer, request, *allow)
    assert net.rpc("eth_getCode", ALICE, "latest") == "0xef0100" + code[2:].lower()
    trip(watcher, signer, after)

    revocation = signer.sign(watcher.draft("authorize", "--from", "cold", "--revoke"))
    trip(watcher, signer, watcher.draft(*carrier, revocation))
    assert net.rpc("eth_getCode", ALICE, "latest") == "0x"
    finalise(net)
    assert status(watcher) == []


def test_another_accounts_authorization_is_carried(watcher, signer, net):
    signed = account(1).sign_authorization({"chainId": 1337, "address": CAROL, "nonce": 0})
    fields = {"chainId": 1337, "nonce": 0, "yParity": signed.y_parity, "r": signed.r, "s": signed.s}
    file = watcher.file("other.json", {"address": CAROL} | {k: hex(v) for k, v in fields.items()})
    allow = ["--allow", "delegation"]
    request = watcher.draft("call", "--from", "cold", "--to", BOB, "--authorization", file, *allow)
    trip(watcher, signer, request, *allow)
    assert net.rpc("eth_getCode", account(1).address, "latest") == "0xef0100" + CAROL[2:].lower()


def test_an_authorization_that_the_chain_would_skip_is_refused(watcher, signer):
    allow = ["--allow", "delegation"]
    request = watcher.draft("authorize", "--from", "cold", "--to", CAROL, "--sponsored", *allow)
    assert only(request)["authorization"]["nonce"] == "0x0"
    carrier = ["call", "--from", "cold", "--to", BOB, "--authorization"]
    outcome = watcher.run(*carrier, signer.sign(request, *allow), *allow)
    assert outcome.status != 0 and "has nonce 0, and this transaction needs 1" in outcome.text

    everywhere = watcher.draft("authorize", "--from", "cold", "--to", CAROL, "--any-chain", *allow)
    assert only(everywhere)["authorization"]["chainId"] == "0x0"


def test_each_kind_of_message_makes_the_trip_and_verifies(watcher, signer):
    alice, binary = account(), bytes(range(250, 256))
    version_1 = [{"type": "string", "name": "note", "value": "hello"}]
    version_1_hash = keccak(keccak(b"string note") + keccak(b"hello"))
    kinds = [
        (["--text", "0x41"], alice.sign_message(encode_defunct(b"0x41"))),
        (["--hex", "0x41"], alice.sign_message(encode_defunct(b"A"))),
        (["--file", watcher.file("m.bin", binary)], alice.sign_message(encode_defunct(binary))),
        (["--text", "words", "--plain"], alice.unsafe_sign_hash(keccak(b"words"))),
        (
            ["--typed-data", watcher.file("note.json", NOTE)],
            alice.sign_message(encode_typed_data(full_message=NOTE)),
        ),
        (
            ["--typed-data", watcher.file("old.json", version_1)],
            alice.unsafe_sign_hash(version_1_hash),
        ),
    ]
    for message, expected in kinds:
        signature = expected.signature.to_0x_hex()
        response = signer.sign(watcher.draft("message", "--from", "cold", *message))
        assert signature in watcher.ok("broadcast", response).stdout
        assert watcher.json("verify", *message, "--signature", signature)["signer"] == ALICE


def test_verify_asks_a_contract_wallet(watcher, net):
    wallet = contract_wallet(net, account(1).address)

    def verify(key, who):
        signature = Account.sign_message(encode_defunct(b"mine"), key).signature.to_0x_hex()
        return ["verify", "--text", "mine", "--signature", signature, "--from", who]

    assert watcher.json(*verify(account(1).key, wallet))["erc1271"] is True
    watcher.fails(3, "wrong-signature", *verify(account(2).key, wallet))
    watcher.fails(3, "wrong-signature", *verify(account(2).key, "cold"))
    # The identity precompile gives back the call, which starts with the accepting selector.
    watcher.fails(3, "wrong-signature", *verify(account(2).key, f"0x{4:040x}"))


def test_an_erc721_is_sent_only_by_its_owner(watcher, signer, net):
    collection = net.deploy_nft(ALICE, 7)
    send = ["send", "--from", "cold", "--to", BOB, "--nft"]
    assert watcher.run(*send, f"{collection}:8").status == 2
    trip(watcher, signer, watcher.draft(*send, f"{collection}:7"))
    assert net.nft_owner(collection, 7) == BOB
    assert "holds 0" in watcher.fails(3, "insufficient-funds", *send, f"{collection}:7")


def test_copies_of_an_erc1155_are_sent(watcher, signer, net):
    minted = eth_abi.encode(["address", "uint256", "uint256"], [ALICE, 7, 5])
    collection = net.deploy(bytecode("multi_token") + minted)
    send = ["send", "--from", "cold", "--to", BOB, "--nft", f"{collection}:7", "--amount"]
    watcher.fails(3, "insufficient-funds", *send, "6")
    trip(watcher, signer, watcher.draft(*send, "2"))

    balance = "balanceOf(address,uint256) returns (uint256)"
    assert watcher.json("read", "--to", collection, "--function", balance, BOB, 7)["values"] == [
        "2"
    ]
