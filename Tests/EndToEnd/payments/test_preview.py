"""What a draft would change, as a node with eth_simulateV1 tells it."""

import json

import eth_abi
import pytest

from devnet import ETHER, FOREVER, bytecode, calldata
from harness import ALICE, BOB, CAROL, account
from harness.payments import pay_arguments, payee, payment
from harness.tracking import USD, add_token

SIMULATE = "eth_simulateV1"
OPENING = "The node expects"


def changes(watcher, *command):
    preview = watcher.json(*command, "--preview")["preview"]
    assert preview["address"] == ALICE
    return [(change["token"], int(change["amount"])) for change in preview["changes"]]


def sale(net, token):
    """The command that sells 900 of the token for 3 coins, once the buyer has an allowance."""
    buyer = net.deploy(bytecode("token_buyer") + eth_abi.encode(["address"], [token]))
    net.fund(buyer, 3 * ETHER)
    approval = calldata("approve(address,uint256)", buyer, 900 * USD)
    net.send(token, approval, key=account().key)
    function = ["--function", "sell(uint256,uint256)", 900 * USD, 3 * ETHER]
    return ["call", "--from", "cold", "--to", buyer, *function]


def forwarder(net):
    return net.deploy(bytecode("forwarder"))


def test_coin_is_previewed_where_code_can_run_or_on_demand(watcher, net):
    assert "apart from the fee: -1 ETH." in watcher.ok(*payment(forwarder(net), "1")).text
    assert OPENING not in watcher.ok(*payment(BOB, "2")).text
    assert changes(watcher, *payment(BOB, "3")) == [(None, -3 * ETHER)]


@pytest.mark.parametrize("is_amsterdam", [False, True])
def test_a_sale_shows_what_leaves_and_what_comes_back(watcher, net, is_amsterdam):
    token = add_token(watcher, net)
    command = sale(net, token)
    if is_amsterdam:
        net.activate_amsterdam()
    assert changes(watcher, *command) == [(token, -900 * USD), (None, 3 * ETHER)]
    assert watcher.json("status")["transactions"] == []
    assert "apart from the fee: -900 USD, +3 ETH." in watcher.ok(*command, "--out", "r.json").text


def test_the_request_is_the_same_with_and_without_a_preview(watcher, net, signer):
    add_token(watcher, net)
    command = payment(BOB, "1", "--token", "USD", "--ladder", 2)
    net.faults.hidden_methods = {SIMULATE}
    plain = watcher.json(*command, "--dry-run")
    net.faults.hidden_methods = set()
    drafted = watcher.ok("--json", *command, "--out", "request.json")
    assert "apart from the fee: -1 USD." in drafted.text
    assert drafted.json == plain == json.loads((watcher.folder / "request.json").read_text())
    signer.ok("review", "-", stdin=drafted.stdout)


def test_an_unverified_token_is_named_by_its_contract(watcher, net):
    token = net.deploy_token("standard", "ETH\x1b[2J", 6, ALICE, 1000 * USD)
    command = [*sale(net, token), "--preview"]
    said = watcher.ok(*command).text
    assert f"+3 ETH, -900 of the unverified token {token} (which calls itself" in said
    assert "\x1b" not in said
    loss = watcher.json(*command)["preview"]["changes"][1]
    assert (loss["symbol"], loss["decimals"], loss["verified"]) == ("ETH\x1b[2J", 6, False)


def test_an_nft_is_shown_by_its_id(watcher, net):
    nft = net.deploy_nft(ALICE, 42)
    said = watcher.ok("send", "--from", "cold", "--to", BOB, "--nft", f"{nft}:42").text
    assert f"-1 of NFT #42 of {nft}." in said


NO_PREVIEW = {
    "absent": lambda faults: faults.hidden_methods.add(SIMULATE),
    "refused": lambda faults: faults.errors.update({SIMULATE: "not on your plan"}),
    "forbidden": lambda faults: faults.http_status.update({SIMULATE: (403, "Forbidden")}),
    "nonsense": lambda faults: faults.results.update({SIMULATE: [{"calls": [{"status": 7}]}]}),
    "untraced": lambda faults: faults.results.update(
        {SIMULATE: [{"calls": [{"status": "0x1", "logs": []}]}]}
    ),
}


@pytest.mark.parametrize("trouble", NO_PREVIEW)
def test_a_node_that_will_not_say_means_only_no_preview(watcher, net, trouble):
    NO_PREVIEW[trouble](net.faults)
    assert watcher.json(*payment(BOB, "1", "--preview"))["preview"] is None
    said = watcher.ok(*payment(forwarder(net), "1", "--out", "request.json")).text
    assert net.methods().count(SIMULATE) == 2 and OPENING not in said and SIMULATE not in said


def test_a_simulation_that_never_ends_stops_no_draft(watcher, net):
    net.faults.slow_methods[SIMULATE] = FOREVER
    assert OPENING not in watcher.ok(*payment(forwarder(net), "1", "--timeout", 3)).text


def test_a_call_that_would_fail_has_no_preview(watcher, net):
    allowed = ["--allow", "simulation-failed", "--gas", 50_000, "--preview"]
    assert watcher.json(*payment(net.deploy_reverter("no"), "1", *allowed))["preview"] is None


def test_a_short_batch_takes_one_simulation_and_a_long_one_none(watcher, net):
    token = add_token(watcher, net)
    rows = watcher.file("rows.csv", f"{BOB},1,ETH\n{CAROL},2,ETH\n{BOB},5,USD\n{CAROL},6,USD\n")
    net.reset_counts()
    assert changes(watcher, *pay_arguments(rows)) == [(None, -3 * ETHER), (token, -11 * USD)]
    rows.write_text("".join(f"{payee(number)},1,USD\n" for number in range(51)))
    assert watcher.json(*pay_arguments(rows), "--preview")["preview"] is None
    assert net.methods().count(SIMULATE) == 1


def test_a_paid_batch_that_is_run_again_is_not_previewed_as_paying_again(watcher, signer, net):
    add_token(watcher, net)
    paying = pay_arguments(watcher.file("rows.csv", f"to,amount,token\n{BOB},5,USD"))
    watcher.ok("broadcast", signer.sign(watcher.draft(*paying)))
    text = watcher.ok(*paying).text
    assert OPENING not in text and "cannot be paid again" in text
