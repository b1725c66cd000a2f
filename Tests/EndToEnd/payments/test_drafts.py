"""Nonces, fees, funds and simulation."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from devnet import ETHER, GWEI
from harness import ALICE, BOB, CAROL
from harness.payments import nonces, number, only, payee, payment, states, status


def test_a_coin_payment_is_drafted_in_two_http_requests(watcher, net):
    net.calls.clear()
    watcher.send(BOB, "1")
    assert len(net.calls) == 2


def test_the_default_fee_survives_the_base_fee_tripling(watcher, net, signer):
    net.set_base_fee(20 * GWEI)
    response = signer.sign(watcher.send(BOB, "1"))
    net.set_base_fee(60 * GWEI)
    assert states(watcher.json("broadcast", response)) == ["confirmed"]


def test_what_is_set_by_hand_is_used(watcher):
    fees = ["--max-fee", "30gwei", "--tip", "1.5gwei"]
    request = only(watcher.send(BOB, "1", "--nonce", 0, "--gas", 30000, *fees))
    fields = ["nonce", "gas", "maxFeePerGas", "maxPriorityFeePerGas"]
    assert [number(request, field) for field in fields] == [0, 30000, 30 * GWEI, 1_500_000_000]
    request = only(watcher.send(BOB, "2", "--gas-price", "7gwei"))
    assert [number(request, field) for field in ("type", "gasPrice")] == [0, 7 * GWEI]
    assert "nonce-gap" in watcher.ok(*payment(BOB, "3", "--nonce", 9)).stderr
    assert "nonce-reuse" in watcher.fails(3, "danger", *payment(CAROL, "1", "--nonce", 0))


@pytest.mark.parametrize(
    ("options", "exit_status", "code"),
    [
        (["--max-fee", "30"], 2, "bad-amount"),
        (["--max-fee", "1gwei", "--tip", "2gwei"], 2, "usage"),
        (["--legacy", "--tip", "2gwei"], 2, "usage"),
        (["--gas", "20999"], 2, "usage"),
        (["--max-fee", "10000gwei"], 3, "danger"),
        (["--out", "missing/request.json"], 1, "disk"),
    ],
)
def test_a_refused_draft_reserves_nothing(watcher, options, exit_status, code):
    watcher.fails(exit_status, code, *payment(BOB, "1", *options))
    assert status(watcher) == []


def test_a_draft_that_cannot_be_delivered_frees_its_nonce(watcher):
    with open("/dev/full", "w") as full:
        command = watcher.command(*payment(BOB, "1"))
        done = subprocess.run(command, stdout=full, stderr=subprocess.DEVNULL, env=watcher.env)
    assert done.returncode == 1
    assert nonces(watcher.send(CAROL, "1")) == [0]


def test_a_dry_run_stores_and_writes_nothing(watcher):
    outcome = watcher.ok(*payment(BOB, "1", "--dry-run", "--out", "dry.json"))
    assert BOB in outcome.stdout
    assert status(watcher) == [] and not (watcher.folder / "dry.json").exists()


def test_commands_that_run_at_once_never_share_a_nonce(watcher):
    with ThreadPoolExecutor(6) as pool:
        drafts = pool.map(lambda n: watcher.json(*payment(payee(n), "0.1")), range(6))
    assert sorted(number(draft["requests"][0], "nonce") for draft in drafts) == list(range(6))


def test_open_drafts_count_against_the_balance(watcher, net):
    token = net.deploy_token("standard", "USDX", 6, ALICE, 100 * 10**6)
    watcher.send(BOB, "60", "--token", token)
    message = watcher.fails(3, "insufficient-funds", *payment(CAROL, "41", "--token", token))
    assert "open drafts may take 60 USDX" in message
    assert only(watcher.send(CAROL, "max", "--token", token))["transaction"]["data"].endswith(
        f"{40 * 10**6:064x}"
    )
    watcher.send(BOB, "6")
    watcher.fails(3, "insufficient-funds", *payment(CAROL, "4"))


@pytest.mark.parametrize("net", [{"london": False}], indirect=True)
def test_max_leaves_nothing_where_the_fee_is_exact(watcher, net, signer):
    watcher.ok("broadcast", signer.sign(watcher.send(BOB, "max")))
    assert net.balance(ALICE) == 0
    watcher.fails(3, "insufficient-funds", *payment(BOB, "max"))
    net.fund(ALICE, 5)
    assert "fee" in watcher.fails(3, "insufficient-funds", *payment(BOB, "max"))


def test_max_leaves_the_l1_data_fee_and_a_margin(watcher, net, signer):
    net.install_gas_price_oracle(l1_fee=10**15, operator_fee=10**13)
    path = watcher.send(BOB, "max")
    request = only(path)
    gas_fee = number(request, "gas") * number(request, "maxFeePerGas")
    assert number(request, "value") == 10 * ETHER - gas_fee - 3 * (10**15 + 10**13)
    net.install_gas_price_oracle(l1_fee=2 * 10**15, operator_fee=10**13)
    assert states(watcher.json("broadcast", signer.sign(path))) == ["confirmed"]


def test_a_revert_is_reported_with_its_reason_and_can_be_allowed(watcher, net, signer):
    wall = net.deploy_reverter("closed for the winter")
    assert "closed for the winter" in watcher.fails(3, "simulation-failed", *payment(wall, "1"))
    response = signer.sign(watcher.send(wall, "1", "--allow", "simulation-failed"))
    outcome = watcher.run("--json", "broadcast", response, "--wait")
    assert (outcome.status, states(outcome.json)) == (1, ["failed"])
    assert outcome.json["error"]["code"] == "not-paid"


def test_a_token_that_returns_false_fails_the_simulation(watcher, net):
    token = net.deploy_token("returns-false", "ZRX", 18, ALICE, ETHER)
    net.freeze_token(token)
    assert "false" in watcher.fails(3, "simulation-failed", *payment(BOB, "1", "--token", token))
