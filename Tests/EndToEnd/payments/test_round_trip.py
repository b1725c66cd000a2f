"""A payment's whole way: drafted, carried, signed, carried back and mined."""

import json

import pytest

from devnet import ETHER, GWEI
from harness import ALICE, BOB, CAROL, account

BOTH_FEE_MARKETS = pytest.mark.parametrize(
    "net", [{"london": True}, {"london": False}], ids=["base-fee", "gas-price"], indirect=True
)
WAYS = pytest.mark.parametrize(
    ("out", "back"), [("json", "json"), ("png", "png"), ("gif", "ur"), ("ur", "hex")]
)


def land(watcher, net, response):
    """Broadcast, and return the payment with the fee that it cost."""
    [payment] = watcher.json("broadcast", response, "--wait")["transactions"]
    assert payment["state"] == "confirmed"
    receipt = net.rpc("eth_getTransactionReceipt", payment["hash"])
    return payment, int(receipt["gasUsed"], 16) * int(receipt["effectiveGasPrice"], 16)


@BOTH_FEE_MARKETS
@WAYS
def test_coin_and_tokens_arrive_exactly(net, watcher, signer, out, back):
    payment, fees = land(
        watcher, net, signer.sign(watcher.send(BOB, "1.000000000000000001", form=out), form=back)
    )
    assert (payment["from"], payment["nonce"]) == (ALICE, 0)
    assert net.rpc("eth_getTransactionByHash", payment["hash"])["type"] == hex(2 * net.london)

    for kind, symbol in [("standard", "USD"), ("no-return", "OLD")]:
        token = net.deploy_token(kind, symbol, 6, ALICE, 5_000_000)
        watcher.ok("token", "add", token)
        request = watcher.send(CAROL, "1.234567", "--token", symbol, form=out)
        fees += land(watcher, net, signer.sign(request, form=back))[1]
        assert net.token_balance(token, CAROL) == 1_234_567
        assert net.token_balance(token, ALICE) == 3_765_433

    assert (net.balance(BOB), net.balance(CAROL)) == (ETHER + 1, 0)
    assert net.balance(ALICE) == 9 * ETHER - 1 - fees


@BOTH_FEE_MARKETS
def test_raw_transactions_equal_eth_accounts(net, watcher, signer):
    token = net.deploy_token("standard", "USD", 6, ALICE, 5_000_000)
    watcher.ok("token", "add", token)
    for options in [[], ["--token", "USD"], ["--legacy"]]:
        request = watcher.send(BOB, "0.5", *options)
        transaction = json.loads(request.read_text())["requests"][0]["transaction"]
        numbers = {k: int(v, 16) for k, v in transaction.items() if k not in ("to", "data")}
        fields = transaction | numbers
        if fields["type"] == 0:
            del fields["type"]
        theirs = account().sign_transaction(fields)

        [ours] = json.loads(signer.sign(request).read_text())["responses"]
        assert ours["raw"] == theirs.raw_transaction.to_0x_hex()
        assert ours["hash"] == theirs.hash.to_0x_hex()


def test_pipes_carry_it_too(net, watcher, signer):
    request = watcher.ok("send", "--from", "cold", "--to", BOB, "--amount", "2").stdout
    response = signer.ok("sign", "-", "--yes", *signer.unlock, stdin=request).stdout
    watcher.ok("broadcast", "-", "--wait", stdin=response)
    assert net.balance(BOB) == 2 * ETHER


@pytest.mark.parametrize("form", ["png", "gif", "ur"])
def test_pairing_by_qr_code_gives_the_same_addresses(signer, blank_watcher, form):
    blank_watcher.ok("wallet", "add", "cold", signer.pair(form=form), "--count", 3)
    [wallet] = blank_watcher.json("wallet", "list")["wallets"]
    assert wallet["addresses"] == [account(index).address for index in range(3)]


def test_nonce_zero_is_signed_as_any_other(blank_signer):
    """EIP-155's example, at nonce 0."""
    key = blank_signer.file("key.txt", "46" * 32)
    source = ["--format", "key", "--file", key, "--light-kdf"]
    wallet = blank_signer.json("wallet", "import", "key", *source, *blank_signer.unlock, "--yes")
    numbers = {"chainId": 1, "nonce": 0, "gas": 21000, "gasPrice": 20 * GWEI, "value": ETHER}
    transaction = {"from": wallet["address"], "to": "0x" + "35" * 20}
    request = blank_signer.file("tx.json", transaction | {k: hex(v) for k, v in numbers.items()})
    [response] = json.loads(blank_signer.sign(request).read_text())["responses"]
    assert response["hash"] == "0x1ec0ace262f72c5a1342387c5c0f94cc923a1189104046de45ab83d9db44425b"


def test_the_watchers_contacts_cross_to_the_signer(blank_watcher, signer):
    blank_watcher.ok("contact", "add", "Zoë", BOB)
    blank_watcher.ok("contact", "export", "--out", "contacts.csv")
    signer.ok("contact", "import", "contacts.csv", "--yes", *signer.unlock)
    assert signer.json("contact", "list")["contacts"] == [{"name": "Zoë", "address": BOB}]


def test_a_signed_message_comes_back_and_names_its_signer(watcher, signer):
    response = signer.sign(watcher.draft("message", "--from", "cold", "--text", "mine"))
    signature = json.loads(response.read_text())["responses"][0]["signature"]
    verify = ["verify", "--text", "mine", "--signature", signature]
    watcher.ok(*verify, "--address", "cold")
    watcher.ok("wallet", "add", "other", BOB)
    assert watcher.run(*verify, "--address", "other").status == 3
