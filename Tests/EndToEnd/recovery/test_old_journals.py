"""Journal entries of release 0.1.0 have no batch, no memo and no payload."""

import json
import shutil

import pytest
from eth_account.messages import encode_typed_data
from eth_utils import keccak

from devnet import ETHER, Devnet, calldata
from harness import ALICE, BOB, CAROL, Signer, Watcher
from harness.payments import finalise, nonces, pay_arguments, states, status
from harness.recovery import assert_paid, export, lose, recover, trust_token
from harness.released import OPEN_CHAIN, RELEASED
from harness.tracking import PERMIT, PULL, USD, add_token, draft_permit, synced
from harness.treasury import edited, open_treasury, safe_nonces


@pytest.fixture
def chain():
    with Devnet(OPEN_CHAIN) as net:
        net.fund(ALICE, 10 * ETHER)
        yield net


@pytest.fixture
def kept(tmp_path):
    return shutil.copytree(RELEASED / "0.1.0", tmp_path / "kept")


def recovered(kept, chain):
    watcher = Watcher(kept)
    watcher.ok("network", "add", "dev", "--rpc", chain.url, "--symbol", "ETH")
    assert recover(watcher, export(Signer(kept, "home")))["missingChainIds"] == [1337]
    return watcher


def test_a_paid_row_is_known_by_its_reference(kept, chain):
    responses = json.loads((kept / "responses.json").read_text())["responses"]
    for index in (1, 3, 6, 7):
        chain.rpc("eth_sendRawTransaction", responses[index]["raw"])
    finalise(chain)
    watcher = recovered(kept, chain)
    assert status(watcher) == []
    assert "june-1" in watcher.ok("history").text

    text = (kept / "june.csv").read_text()
    changed = watcher.file("changed.csv", text.replace("0.5,", "0.6,").replace("0.25", "0.3"))
    assert "paid-before" in watcher.run(*pay_arguments(changed)).text
    watcher.draft(*pay_arguments("june.csv", "--dry-run"))
    watcher.fails(2, "not-found", "status", "june")
    assert_paid(watcher, ["pay", "june.csv", "--from", "cold"], "june", 2)
    assert [entry["state"] for entry in status(watcher, "june")] == ["final", "final"]


def test_what_was_never_sent_keeps_its_nonce_and_takes_its_response(kept, chain):
    watcher = recovered(kept, chain)
    assert nonces(watcher.send(BOB, 3)) == [4]
    for command in (pay_arguments("june.csv"), ["show", "june"], ["speedup", "june"]):
        assert "response" in watcher.fails(3, "restored", *command)
    assert "JSON" in watcher.fails(3, "restored", "broadcast", "responses.ur")

    result = watcher.json("broadcast", "responses.json", "--wait")
    assert states(result) == ["confirmed"] * 4
    assert (chain.balance(BOB), chain.balance(CAROL)) == (ETHER // 2, 3 * ETHER // 8)
    synced(watcher)


def test_a_row_whose_response_is_lost_is_drafted_again_at_its_nonce(kept, chain):
    watcher = recovered(kept, chain)
    watcher.fails(3, "restored", *pay_arguments("june.csv"))
    watcher.ok("discard", "june")
    assert nonces(watcher.draft(*pay_arguments("june.csv"))) == [0, 1]


def summarised(watcher, signer, outflows):
    """The signer's export, with its typed data as release 0.1.0 journalled it."""

    def change(content):
        for entry in content["signed"]:
            if "typedData" in entry.get("request", {}):
                request = entry.pop("request")
                message = encode_typed_data(full_message=request["typedData"])
                digest = "0x" + keccak(b"\x19\x01" + message.header + message.body).hex()
                summary = {"kind": "typed-data", "signingHash": digest, "intent": digest}
                summary |= {"chainId": 1337, "outflows": outflows}
                entry |= {"from": request["from"], "claims": {}, "summary": summary}

    return edited(watcher, export(signer).path, change)


def test_a_permit_is_known_by_what_it_allowed(net, watcher, signer):
    token = add_token(watcher, net, "lawless")
    trust_token(signer, token)
    signer.sign(draft_permit(watcher, token, net.faucet, 9 * USD))
    net.send(token, calldata(PERMIT, ALICE, net.faucet, 9 * USD))
    net.send(token, calldata(PULL, ALICE, BOB, 5 * USD))
    allowance = {"kind": "allowance", "token": token, "amount": str(9 * USD), "to": net.faucet}
    lose(watcher, net)
    watcher.ok("recover", summarised(watcher, signer, [allowance]), "--yes")
    lose(watcher, net)
    watcher.fails(3, "alarm", "recover", summarised(watcher, signer, []), "--yes")


def test_a_safe_transaction_is_known_by_its_hash(net, watcher, signer, pairing):
    treasury = open_treasury(net, watcher, signer, pairing)
    request = treasury.send(BOB, 1)
    signer.sign(request)
    treasury.execute_elsewhere(request)
    lose(watcher, net)
    watcher.ok("safe", "add", "treasury", treasury.safe.address)
    watcher.ok("recover", summarised(watcher, signer, []), "--yes")
    assert safe_nonces(treasury.send(BOB, 2)) == [1]
