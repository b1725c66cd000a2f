"""The bridge as a provider: what a script asks for, and what it is told."""

import json

import pytest
from eth_account import Account
from eth_account.messages import encode_defunct, encode_typed_data
from eth_utils import keccak

from devnet import ETHER, Devnet
from harness import ALICE, BOB, CAROL, account, pictures
from harness.bridge import BURN, PAYMENT, TYPED_DATA, rpc

SEND_RAW = "eth_sendRawTransaction"


@pytest.fixture(autouse=True)
def allow_local(watcher):
    watcher.ok("site", "allow", "local", "--wallet", "cold")


def test_web3_pays_and_pays_again(bridge, net):
    web3 = bridge.web3()
    assert (web3.is_connected(), web3.eth.accounts, web3.eth.chain_id) == (True, [ALICE], 1337)
    for count in (1, 2):
        call = bridge.threads.submit(web3.eth.send_transaction, PAYMENT | {"value": ETHER})
        bridge.answer()
        assert web3.eth.wait_for_transaction_receipt(call.result())["status"] == 1
        assert web3.eth.get_balance(BOB) == net.balance(BOB) == count * ETHER


def test_web3_gets_messages_signed(bridge):
    web3 = bridge.web3()
    for ask, message in [
        (lambda: web3.eth.sign(ALICE, text="hello"), encode_defunct(text="hello")),
        (
            lambda: web3.eth.sign_typed_data(ALICE, TYPED_DATA),
            encode_typed_data(full_message=TYPED_DATA),
        ),
    ]:
        call = bridge.threads.submit(ask)
        bridge.answer()
        assert call.result() == account().sign_message(message).signature


def test_one_trip_answers_a_batch_of_every_kind_of_message(bridge, watcher, signer):
    other_vote = TYPED_DATA | {"message": {"proposal": 8, "choice": "no"}}
    version_1 = [{"type": "string", "name": "note", "value": "hi"}]
    calls = [
        rpc("personal_sign", "0x68656c6c6f", ALICE),
        rpc("personal_sign", "not hex", ALICE.lower()),
        rpc("eth_signTypedData_v3", ALICE, json.dumps(other_vote)),
        rpc("eth_signTypedData_v4", ALICE, TYPED_DATA),
        rpc("eth_signTypedData", version_1, ALICE),
    ]
    connection = bridge.connect("POST", "/", calls)
    bridge.wait_for(len(calls))
    watcher.ok("broadcast", signer.sign(watcher.draft("show", "--unsigned")))

    messages = [encode_defunct(text="hello"), encode_defunct(text="not hex")]
    messages += [encode_typed_data(full_message=vote) for vote in (other_vote, TYPED_DATA)]
    expected = [account().sign_message(message) for message in messages]
    expected.append(account().unsafe_sign_hash(keccak(keccak(b"string note") + keccak(b"hi"))))
    results = [reply["result"] for reply in json.load(connection.getresponse())]
    assert results == [signed.signature.to_0x_hex() for signed in expected]


def test_the_page_speaks_erc4527_to_another_makers_signer(bridge, watcher, signer, pairing):
    foreign = watcher.file("foreign.json", json.loads(pairing.read_text()) | {"device": "Keystone"})
    watcher.ok("wallet", "add", "cold", foreign, "--force")
    watcher.ok("site", "allow", "local", "--wallet", "cold")
    version_1 = [{"type": "string", "name": "note", "value": "hi"}]
    assert "cannot carry" in bridge.call("eth_signTypedData", version_1, ALICE)["error"]["message"]
    call = bridge.begin("personal_sign", "hi", ALICE)
    draft = {"id": bridge.next("waiting")["id"]}
    _, gif = bridge.http("POST", "/page/request", draft, Coldpair_Secret=bridge.secret)
    request = signer.file("request.gif", gif)
    assert pictures.scan_file(request)[0].startswith("UR:ETH-SIGN-REQUEST/")
    bridge.page("answer", signer.sign(request, form="png").read_bytes())
    signed = account().sign_message(encode_defunct(text="hi"))
    assert call.result()["result"] == signed.signature.to_0x_hex()


def test_a_retry_joins_the_draft_across_a_restart(bridge, net):
    draft = bridge.abandon("eth_sendTransaction", PAYMENT)
    bridge.stop()
    bridge.start()
    # Clients estimate anew for each try.
    retry = bridge.begin("eth_sendTransaction", PAYMENT | {"gas": hex(30_000)})
    [sent] = bridge.answer()["transactions"]
    assert (sent["id"], sent["hash"]) == (draft, retry.result()["result"])
    assert (net.balance(BOB), bridge.page("state")["waiting"]) == (ETHER, [])


def test_an_answer_is_kept_for_a_caller_that_gave_up(bridge, net):
    bridge.abandon("eth_sendTransaction", PAYMENT)
    [sent] = bridge.answer()["transactions"]
    assert bridge.call("eth_sendTransaction", PAYMENT)["result"] == sent["hash"]
    assert net.balance(BOB) == ETHER


@pytest.mark.parametrize(
    "call", [("eth_sendTransaction", PAYMENT), ("personal_sign", "0x6869", ALICE)]
)
def test_a_discard_is_a_rejection_and_may_be_asked_again(bridge, watcher, call):
    first = bridge.begin(*call)
    watcher.ok("discard", bridge.next("waiting")["id"])
    assert first.result()["error"]["code"] == 4001
    second = bridge.begin(*call)
    bridge.answer()
    assert second.result()["result"].startswith("0x")


def test_the_nodes_refusal_reaches_the_caller_and_a_retry_sends_the_same(bridge, watcher, net):
    call = bridge.begin("eth_sendTransaction", PAYMENT)
    response = bridge.sign()
    net.faults.errors[SEND_RAW] = "the pool is closed"
    watcher.fails(1, "node-refused", "broadcast", response)
    assert call.result()["error"] == {"code": -32000, "message": "the pool is closed"}
    net.faults.errors.clear()
    [signed] = json.loads(response.read_text())["responses"]
    assert bridge.call("eth_sendTransaction", PAYMENT)["result"] == signed["hash"]
    assert net.balance(BOB) == ETHER


def test_a_danger_is_drafted_only_with_consent(bridge, watcher):
    call = bridge.begin("eth_sendTransaction", BURN)
    held = bridge.next("held")
    assert held["review"]["findings"][0]["code"] == "burn-address"
    bridge.page("consent", {"ticket": held["ticket"], "allow": ["high-fee"]})
    watcher.fails(2, "not-found", "show", "--unsigned")
    bridge.page("reject", {"ticket": held["ticket"]})
    assert call.result()["error"]["code"] == 4001

    call = bridge.begin("eth_sendTransaction", BURN)
    bridge.page("consent", {"ticket": bridge.next("held")["ticket"], "allow": ["burn-address"]})
    [sent] = bridge.answer("--allow", "burn-address")["transactions"]
    assert call.result()["result"] == sent["hash"]


def test_asking_again_needs_consent_where_it_may_pay_twice(bridge, watcher):
    watcher.ok("discard", bridge.abandon("eth_sendTransaction", PAYMENT))
    watcher.send(CAROL, "2")  # takes the nonce, and may never be sent
    bridge.begin("eth_sendTransaction", PAYMENT)
    held = bridge.next("held")
    first = held["review"]["findings"][0]
    assert (first["code"], first["severity"]) == ("may-pay-twice", "danger")
    bridge.page("consent", {"ticket": held["ticket"], "allow": ["may-pay-twice"]})
    bridge.wait_for(2)


def test_a_retry_drafts_nothing_while_a_cancel_may_still_lose(bridge, watcher, signer, net):
    net.automine = False
    draft = bridge.abandon("eth_sendTransaction", PAYMENT)
    bridge.answer()
    watcher.ok("broadcast", signer.sign(watcher.draft("cancel", draft)))
    for _ in range(2):
        assert bridge.call("eth_sendTransaction", PAYMENT)["error"]["code"] == 4001
    assert bridge.page("state")["waiting"] == []


def test_a_site_cannot_take_the_signature_of_a_message_drafted_here(bridge, watcher):
    watcher.draft("message", "--from", "cold", "--text", "hi")
    assert "someone else" in bridge.call("personal_sign", "0x6869", ALICE)["error"]["message"]
    assert bridge.next("waiting")["origin"] is None


def test_what_a_site_only_had_signed_is_never_sent(bridge, watcher, net):
    call = bridge.threads.submit(bridge.web3().eth.sign_transaction, PAYMENT | {"value": ETHER})
    draft = bridge.next("waiting")["id"]
    response = bridge.sign()
    assert bridge.page("answer", response.read_bytes()) == {"sent": 0, "signed": 1}
    raw = call.result()["raw"].to_0x_hex()
    assert (Account.recover_transaction(raw), call.result()["tx"]["to"]) == (ALICE, BOB)

    watcher.ok("broadcast", response, "--wait")
    watcher.ok("broadcast", watcher.file("raw.hex", raw), "--yes")
    assert "never sends" in watcher.ok("resend", draft).text
    assert "never sends" in watcher.fails(2, "usage", "speedup", draft)
    assert bridge.page("resend", {"id": draft}) == {}
    assert bridge.call(SEND_RAW, raw)["error"]["code"] == 4200
    assert SEND_RAW not in net.methods()

    # Nor after the site has sent it and its block is replaced.
    net.rpc(SEND_RAW, raw)
    assert watcher.json("status", draft)["transactions"][0]["state"] == "confirmed"
    net.reorg(1, requeue=False)
    watcher.ok("status", draft)
    assert (net.balance(BOB), net.pending()) == (0, [])


def test_a_site_cannot_take_the_signature_of_a_payment_drafted_here(bridge, watcher, signer):
    request = watcher.send(BOB, "1")
    [drafted] = json.loads(request.read_text())["requests"]
    for method in ("eth_signTransaction", "eth_sendTransaction"):
        assert "drafted before" in bridge.call(method, drafted["transaction"])["error"]["message"]
    [sent] = watcher.json("broadcast", signer.sign(request))["transactions"]
    assert sent["state"] == "confirmed"


def test_a_site_switches_only_to_a_network_that_was_added(bridge, watcher):
    assert bridge.call("wallet_switchEthereumChain", {"chainId": "0x1"})["error"]["code"] == 4902
    with Devnet(chain_id=31337) as other:
        other.fund(ALICE, 3 * ETHER)
        watcher.ok("network", "add", "other", "--rpc", other.url)
        assert bridge.call("wallet_switchEthereumChain", {"chainId": hex(31337)})["result"] is None
        watcher.ok("site", "allow", "local", "--wallet", "cold")
        assert bridge.call("eth_chainId")["result"] == hex(31337)
        assert bridge.call("eth_getBalance", ALICE, "latest")["result"] == hex(3 * ETHER)


def test_bad_calls_get_their_errors_and_draft_nothing(bridge, net):
    reverter = net.deploy_reverter("sold out")
    elsewhere = TYPED_DATA | {"domain": {"name": "Parish council", "chainId": 1}}
    for code, words, call in [
        (4200, "eth_decrypt", ["eth_decrypt"]),
        (4200, "debug_setHead", ["debug_setHead", "0x0"]),
        (4100, "address", ["eth_sendTransaction", PAYMENT | {"from": CAROL}]),
        (-32602, "chain id 1,", ["eth_sendTransaction", PAYMENT | {"chainId": "0x1"}]),
        (-32602, "chain id 1,", ["eth_signTypedData_v4", ALICE, elsewhere]),
        (-32602, "value", ["eth_sendTransaction", PAYMENT | {"value": "lots"}]),
        (-32602, "nonce", ["eth_sendTransaction", PAYMENT | {"nonce": hex(2**64 - 1)}]),
        (-32602, "blobs", ["eth_sendTransaction", PAYMENT | {"type": "0x3"}]),
        (-32602, "contradicts", ["eth_sendTransaction", PAYMENT | {"type": "0x4"}]),
        (-32602, "contradicts", ["eth_sendTransaction", PAYMENT | {"type": 0, "maxFeePerGas": 9}]),
        (-32602, "", ["eth_sendTransaction"]),
        (-32602, "address", ["personal_sign", "0x00"]),
        (-32000, "ETH", ["eth_sendTransaction", PAYMENT | {"value": hex(11 * ETHER)}]),
        (-32000, "sold out", ["eth_sendTransaction", {"to": reverter}]),
        (3, "sold out", ["eth_call", {"to": reverter}, "latest"]),
    ]:
        error = bridge.call(*call)["error"]
        assert error["code"] == code and words in error["message"], (call, error)
    by_name = rpc("wallet_watchAsset") | {"params": {"type": "ERC20"}}
    assert json.loads(bridge.http("POST", "/", by_name)[1])["error"]["code"] == 4200
    assert bridge.is_idle()
