"""Nodes that are down, slow, throttling, lagging or talking nonsense."""

import pytest

from devnet import ETHER, FOREVER, Devnet
from harness import BOB, CAROL
from harness.payments import finalise, nonces, only, payment, state, states, status
from harness.proxy import socks_proxy


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        ((200, b"<html>hello</html>"), "node-bad-reply"),
        ((200, b"[]"), "node-bad-reply"),
        ((200, b'{"jsonrpc":"2.0","id":999,"result":"0x1"}'), "node-bad-reply"),
        ((200, b"[" * 100_000), "node-bad-reply"),
        ((200, b'{"id":null,"error":{"code":-1,"message":"\\u001b[2Jno"}}'), "node-refused"),
        ((301, b""), "node-bad-reply"),
        ((502, b"Bad Gateway"), "node-unreachable"),
    ],
    ids=["html", "empty", "other id", "deep", "refusal", "redirect", "gateway"],
)
def test_a_senseless_reply_is_one_message_and_no_draft(watcher, net, reply, code):
    net.faults.raw_reply = reply
    assert "\x1b" not in watcher.fails(1, code, *payment(BOB, "1"))
    assert status(watcher, "--offline") == []


@pytest.mark.parametrize(
    ("method", "result"),
    [
        ("eth_getTransactionCount", None),
        ("eth_getTransactionCount", "0xffffffffffffffff"),
        ("eth_getBalance", "banana"),
        ("eth_estimateGas", -1),
        ("eth_getBlockByNumber", None),
    ],
)
def test_a_senseless_result_is_never_taken_for_zero(watcher, net, method, result):
    net.faults.results[method] = result
    assert method in watcher.fails(1, "node-bad-reply", *payment(BOB, "1"))


def test_a_node_that_is_down_slow_or_catching_up_is_named(watcher, net):
    net.faults.syncing = True
    assert "catching up" in watcher.fails(1, "node-slow", *payment(BOB, "1"))
    net.faults.delay = FOREVER
    assert "--timeout" in watcher.fails(1, "node-slow", *payment(BOB, "1", "--timeout", 1))
    net.__exit__()
    assert net.url in watcher.fails(1, "node-unreachable", *payment(BOB, "1"))


@pytest.mark.parametrize("as_object", [False, True])
def test_batches_shrink_to_what_the_node_takes(watcher, net, signer, as_object):
    net.faults.max_batch, net.faults.batch_error_as_object = 2, as_object
    net.faults.shuffle_batches = True
    assert states(watcher.json("broadcast", signer.sign(watcher.send(BOB, "1")))) == ["confirmed"]


def test_throttling_is_waited_out_unless_it_asks_too_much(watcher, net):
    net.faults.rate_limit, net.faults.retry_after = 2, None
    watcher.send(BOB, "1")
    net.faults.rate_limit, net.faults.retry_after = 1, 3600
    assert "3600 seconds" in watcher.fails(1, "node-slow", *payment(BOB, "2"))


def test_a_reply_lost_after_the_node_took_the_transaction(watcher, net, signer):
    response = signer.sign(watcher.send(BOB, "1"))
    net.faults.drop_after_send = 1
    net.faults.indexing = True
    assert states(watcher.json("broadcast", response, "--wait")) == ["confirmed"]
    assert net.balance(BOB) == ETHER


def test_a_node_that_lags_brings_no_nonce_back(watcher, net, signer):
    path = watcher.send(BOB, "1")
    watcher.ok("broadcast", signer.sign(path))
    net.faults.results["eth_getTransactionCount"] = "0x0"
    assert nonces(watcher.send(CAROL, "1")) == [1]
    net.faults.results.clear()
    finalise(net)
    assert state(watcher, only(path)) == "final"


def test_spare_nodes_take_over(watcher, net):
    with Devnet() as first:
        watcher.ok("network", "add", "dev", "--rpc", first.url, "--rpc", net.url, "--force")
        first.faults.results["eth_getTransactionCount"] = "nonsense"
        assert first.url in watcher.ok(*payment(BOB, "1")).stderr
    assert nonces(watcher.send(BOB, "2")) == [1]


def test_an_api_key_stays_out_of_messages(blank_watcher, net):
    key = "k3y0123456789abcdef"
    source = blank_watcher.file("url", f"{net.url}/?apikey={key}\r\n")
    outputs = [blank_watcher.ok("network", "add", "dev", "--rpc", f"@{source}")]
    blank_watcher.ok("wallet", "add", "cold", BOB)
    net.faults.errors["eth_getBalance"] = f"the key {key} is over its quota"
    outputs += [
        blank_watcher.run(*payment(CAROL, "1")),
        blank_watcher.ok("network", "list", "--json"),
    ]
    assert "over its quota" in outputs[1].text
    assert not any(key in outcome.text for outcome in outputs)


def test_a_proxy_gets_the_name_and_is_never_gone_around(watcher, net):
    port, asked = int(net.url.rpartition(":")[2]), []
    watcher.env["no_proxy"] = "*"
    with socks_proxy(port, asked) as proxy:
        node = f"http://localhost:{port}"
        watcher.ok("network", "add", "dev", "--rpc", node, "--proxy", proxy, "--force")
        watcher.send(BOB, "1")
    assert asked == [b"localhost"] * 2
    net.calls.clear()
    assert "proxy" in watcher.fails(1, "node-unreachable", *payment(BOB, "2"))
    assert net.calls == []
