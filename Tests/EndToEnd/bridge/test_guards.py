"""Who may reach the bridge, and how much they may ask."""

import json
import select

from harness import ALICE, BOB
from harness.bridge import PAYMENT, rpc, until

SITE = "https://app.example.org"


def test_a_site_learns_nothing_until_it_is_allowed(bridge, watcher, net):
    watcher.ok("site", "allow", "https://other.example.org", "--wallet", "cold")
    heard = len(net.methods())
    for headers in ({"Origin": SITE}, {}):
        assert bridge.call("eth_accounts", **headers)["result"] == []
        for call in (
            ["eth_requestAccounts"],
            ["eth_sendTransaction", PAYMENT],
            ["personal_sign", "0x6869", ALICE],
            ["eth_getBalance", ALICE, "latest"],
        ):
            assert bridge.call(*call, **headers)["error"]["code"] == 4100
    preflight, _ = bridge.http("OPTIONS", "/", Origin=SITE)
    assert preflight.getheader("Access-Control-Allow-Origin") is None
    assert bridge.is_idle() and len(net.methods()) == heard

    watcher.ok("site", "allow", "HTTPS://App.Example.org:443/swap?a=b", "--wallet", "cold")
    response, content = bridge.http("POST", "/", rpc("eth_accounts"), Origin=SITE)
    assert response.getheader("Access-Control-Allow-Origin") == SITE
    assert json.loads(content)["result"] == [ALICE]
    assert bridge.call("eth_accounts", Origin="http://app.example.org")["result"] == []


def test_a_site_that_is_removed_gets_no_answer(bridge, watcher):
    watcher.ok("site", "allow", SITE, "--wallet", "cold")
    assert [site["origin"] for site in watcher.json("site", "list")["sites"]] == [SITE]
    call = bridge.begin("personal_sign", "0x6869", ALICE, Origin=SITE)
    assert bridge.next("waiting")["origin"] == SITE
    watcher.ok("site", "remove", SITE)
    assert call.result()["error"]["code"] == 4100
    watcher.fails(2, "not-found", "site", "remove", SITE)
    watcher.fails(2, "usage", "site", "allow", "app.example.org", "--wallet", "cold")


def test_a_site_follows_its_wallet_and_not_the_name(bridge, watcher):
    watcher.ok("site", "allow", SITE, "--wallet", "cold")
    watcher.ok("wallet", "rename", "cold", "savings")
    assert bridge.call("eth_accounts", Origin=SITE)["result"] == [ALICE]
    watcher.ok("wallet", "remove", "savings", "--yes")
    watcher.ok("wallet", "add", "savings", BOB)
    assert bridge.call("eth_accounts", Origin=SITE)["result"] == []


def test_a_wrong_host_origin_secret_or_key_is_refused(bridge, watcher):
    watcher.ok("site", "allow", "local", "--wallet", "cold")
    watcher.ok("site", "allow", SITE, "--wallet", "cold")
    pay, secret = rpc("eth_sendTransaction", PAYMENT), {"Coldpair_Secret": bridge.secret}
    rebound = {"Host": f"rebound.example.org:{bridge.port}"}
    for method, path, body, headers in [
        ("GET", "/", None, rebound),
        ("POST", "/", rpc("eth_accounts"), rebound),
        ("POST", "/", pay, rebound),
        ("POST", "/", pay, {"Host": "127.0.0.1"}),
        ("POST", "/page/state", {}, rebound | secret),
        ("POST", "/", pay, {"Origin": "null"}),
        ("POST", "/", pay, {"Origin": "local"}),
        ("GET", "/", None, {"Origin": SITE}),
        ("POST", "/page/state", {}, {}),
        ("POST", "/page/state", {}, {"Coldpair_Secret": "0" * 64}),
        ("POST", "/page/state", {}, {"Origin": SITE} | secret),
        ("POST", "/relay", {"origin": SITE, "call": pay}, {"Coldpair_Key": "0" * 64}),
    ]:
        response, content = bridge.http(method, path, body, **headers)
        assert response.status == 403, (path, headers)
        assert ALICE.encode() not in content and bridge.secret.encode() not in content
    assert bridge.is_idle()


def test_sizes_and_waiting_drafts_are_capped(bridge, watcher):
    watcher.ok("site", "allow", "local", "--wallet", "cold")
    assert bridge.http("POST", "/", b" " * (2**20 + 1))[0].status == 413
    for body, code in [
        (b"{", -32700),
        (b"[" * 100_000, -32700),
        ([], -32600),
        (7, -32600),
        ([rpc("eth_chainId")] * 101, -32005),
    ]:
        assert json.loads(bridge.http("POST", "/", body)[1])["error"]["code"] == code

    calls = [rpc("personal_sign", f"note {n}", ALICE) for n in range(16)]
    connection = bridge.connect("POST", "/", calls)
    bridge.wait_for(16)
    connection.close()
    assert bridge.call("personal_sign", "one more", ALICE)["error"]["code"] == -32005
    assert len(bridge.page("state")["waiting"]) == 16


def test_waiting_callers_cannot_shut_the_page_out(bridge, watcher):
    watcher.ok("site", "allow", "local", "--wallet", "cold")
    callers = [bridge.connect("POST", "/", rpc("personal_sign", "hi", ALICE)) for _ in range(40)]
    sockets = [caller.sock for caller in callers]
    until(lambda: len(select.select(sockets, [], [], 0)[0]) == 8)
    bridge.page("answer", bridge.sign().read_bytes())
    replies = [json.load(caller.getresponse()) for caller in callers]
    assert [reply["error"]["code"] for reply in replies if "error" in reply] == [-32005] * 8
    assert len({reply["result"] for reply in replies if "result" in reply}) == 1


def test_a_wrong_answer_changes_nothing(bridge, watcher, pairing):
    request = watcher.send(ALICE, "1")
    for content, code in [
        (request.read_bytes(), "wrong-kind"),
        (pairing.read_bytes(), "wrong-kind"),
        (b"{", "malformed"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "bad-picture"),
    ]:
        assert bridge.page("answer", content)["error"]["code"] == code
    response = bridge.sign(form="png")
    bridge.page("discard", {"id": bridge.next("waiting")["id"]})
    assert bridge.page("answer", response.read_bytes())["error"]["code"] == "discarded"


def test_a_taken_port_and_a_strangers_folder_are_refused(bridge, watcher):
    assert "--port" in watcher.fails(1, "system", "serve", "--port", bridge.port)
    watcher.fails(2, "exists", "extension", watcher.folder)
    for _ in range(2):
        assert watcher.json("extension", "extension")["port"] == bridge.port
