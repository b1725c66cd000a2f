"""Drafts that cross the Amsterdam fork, and the caps on gas and fees."""

import pytest

from devnet import ETHER
from devnet.contracts import bytecode
from harness import ALICE, BOB, CAROL, account, signing
from harness.bridge import PAYMENT
from harness.payments import number, only, payment, requests_in, states

MAINNET = pytest.mark.parametrize("net", [{"chain_id": 1}], indirect=True)


def declare(watcher, net, *options):
    return watcher.json("network", "add", "dev", "--rpc", net.url, "--force", *options)


def lands(watcher, signer, request):
    return states(watcher.json("broadcast", signer.sign(request), "--wait")) == ["confirmed"]


def add_token(watcher, net):
    token = net.deploy_token("standard", "USD", 0, ALICE, 100)
    watcher.ok("token", "add", token)
    return token


@MAINNET
def test_drafts_from_before_the_fork_succeed_after_it(watcher, signer, net):
    token = add_token(watcher, net)
    approve = ["--to", token, "--function", "approve(address,uint256)", CAROL, 5]
    code = watcher.file("code.hex", "0x" + bytecode("reverter").hex() + f"{32:064x}{0:064x}")
    requests = [
        watcher.send(BOB, "1"),
        watcher.send(CAROL, "7", "--token", "USD"),
        watcher.draft("call", "--from", "cold", *approve),
        watcher.draft("deploy", "--from", "cold", "--file", code),
    ]
    net.activate_amsterdam()
    for request in requests:
        assert lands(watcher, signer, request)
    assert (net.balance(BOB), net.token_balance(token, CAROL)) == (ETHER, 7)


@pytest.mark.parametrize("is_drafted_after", [False, True])
def test_a_recipient_may_empty_their_balances_during_the_trip(
    watcher, signer, net, is_drafted_after
):
    assert declare(watcher, net, "--amsterdam")["expectsAmsterdam"]
    token, payee = add_token(watcher, net), account(7)
    net.fund(payee.address, ETHER)
    net.token_transfer(token, payee.address, 3)
    if is_drafted_after:
        net.activate_amsterdam()
    tokens = watcher.send(payee.address, "7", "--token", "USD")
    coin = watcher.send(payee.address, "1")
    if not is_drafted_after:
        net.activate_amsterdam()
    net.token_transfer(token, BOB, 3, key=payee.key)
    price = 100 * 10**9
    everything = {"to": BOB, "value": net.balance(payee.address) - 204_600 * price}
    fields = {"nonce": 1, "gas": 204_600, "gasPrice": price, "chainId": 1337}
    raw = payee.sign_transaction(everything | fields).raw_transaction.to_0x_hex()
    net.rpc("eth_sendRawTransaction", raw)
    assert (net.balance(payee.address), net.token_balance(token, payee.address)) == (0, 0)
    assert lands(watcher, signer, tokens) and lands(watcher, signer, coin)


def test_a_network_that_says_nothing_gets_the_room_once_the_fork_is_there(watcher, net):
    token = add_token(watcher, net)
    net.token_transfer(token, BOB, 3)
    before = number(only(watcher.send(BOB, "1", "--token", "USD")), "gas")
    assert number(only(watcher.send(CAROL, "1")), "gas") == 21_000
    net.activate_amsterdam()
    assert number(only(watcher.send(BOB, "2", "--token", "USD")), "gas") > before + 90_000
    assert watcher.json("network", "check")["nodes"][0]["amsterdam"] == "active"


@MAINNET
@pytest.mark.parametrize("is_active", [False, True])
@pytest.mark.parametrize(("exists", "gas"), [(True, 21_000), (False, 204_600)])
def test_max_holds_back_only_what_the_recipient_can_cost(
    watcher, signer, net, is_active, exists, gas
):
    if exists:
        net.fund(BOB, 1)
    if is_active:
        net.activate_amsterdam()
    path = watcher.send(BOB, "max")
    request = only(path)
    assert number(request, "value") + gas * number(request, "maxFeePerGas") == 10 * ETHER
    if not is_active:
        net.activate_amsterdam()
    assert lands(watcher, signer, path)


def test_no_draft_goes_under_the_old_least_gas(watcher, net):
    net.activate_amsterdam()
    *_, cancel = requests_in(watcher.send(BOB, "1", "--ladder", 1))
    assert number(cancel, "gas") == 21_000
    assert number(only(watcher.send(CAROL, "0")), "gas") == 21_000


@MAINNET
def test_room_gives_way_before_the_signer_would_call_the_fee_high(watcher, net):
    net.fund(BOB, 1)
    dear = ["--max-fee", "1000gwei"]
    outcome = watcher.ok(*payment(BOB, "1", *dear, "--out", "cut.json"))
    assert "--allow high-fee" in outcome.text
    assert number(only(watcher.folder / "cut.json"), "gas") == 100_000
    assert number(only(watcher.send(BOB, "2", *dear, "--allow", "high-fee")), "gas") == 204_600
    # A new account will cost this much for certain, so its gas is never cut.
    assert "high-fee" in watcher.run(*payment(CAROL, "1", *dear)).text


@MAINNET
def test_a_limit_that_the_fork_would_exceed_is_warned_of(watcher):
    assert "204600" in watcher.ok(*payment(BOB, "1", "--gas", 21_000, "--dry-run")).text


def test_the_gas_cap_is_checked_before_the_trip(watcher, net):
    over = payment(BOB, "1", "--gas", 2**24 + 1, "--max-fee", "3gwei", "--dry-run")
    assert str(2**24) in watcher.fails(2, "usage", *over)
    net.activate_amsterdam()
    watcher.ok(*over)


def test_the_fee_cap_is_checked_for_every_level(watcher, net):
    dear = payment(BOB, "1", "--max-fee", "40000gwei", "--allow", "high-fee", "--dry-run")
    watcher.ok(*dear)
    assert "more than 1 ETH" in watcher.fails(2, "usage", *dear, "--ladder", 1)
    assert declare(watcher, net, "--fee-cap", "2")["feeCap"] == "2"
    watcher.ok(*dear, "--ladder", 1)
    declare(watcher, net)
    watcher.fails(2, "usage", *dear, "--ladder", 1)


@MAINNET
def test_a_sites_own_estimate_gets_the_room_too(bridge, net):
    bridge.watcher.ok("site", "allow", "local", "--wallet", "cold")
    call = bridge.begin("eth_sendTransaction", PAYMENT | {"gas": hex(21_000)})
    response = bridge.sign()
    net.activate_amsterdam()
    bridge.watcher.ok("broadcast", response)
    assert "result" in call.result() and net.balance(BOB) == ETHER


@MAINNET
def test_a_first_delegation_crosses_the_fork(watcher, signer, net):
    allow, code = ["--allow", "delegation"], net.deploy_reverter("no")
    consent = signer.sign(
        watcher.draft("authorize", "--from", "cold", "--to", code, *allow), *allow
    )
    carrier = ["call", "--from", "cold", "--to", BOB, "--amount", 1, "--authorization", consent]
    response = signer.sign(watcher.draft(*carrier, *allow), *allow)
    net.activate_amsterdam()
    assert states(watcher.json("broadcast", response, "--wait")) == ["confirmed"]


@pytest.mark.parametrize(("gas", "is_unminable"), [(12_000, False), (11_999, True)])
def test_the_signer_takes_a_cancel_at_amsterdams_price(signer, gas, is_unminable):
    cancel = signing.request(signer, signing.payment(0, 0, ALICE, gas=gas))
    assert ("cannot-be-mined" in signer.ok("--json", "review", cancel).text) == is_unminable


@MAINNET
def test_room_gives_way_to_a_thin_balance(watcher, net):
    token = add_token(watcher, net)
    net.token_transfer(token, BOB, 1)
    price = 500 * 10**9
    fees = ["--token", "USD", "--max-fee", "500gwei"]
    roomy = only(watcher.send(BOB, "4", *fees))
    watcher.ok("discard", roomy["id"])
    affordable = number(roomy, "gas") - 50_000
    spent = net.balance(ALICE) - affordable * price - 21_000 * 10**11
    net.fund(CAROL, 1)
    watcher.send(
        CAROL, f"{spent // ETHER}.{spent % ETHER:018}", "--max-fee", "100gwei", "--gas", 21_000
    )
    assert (
        "the balance covers no more"
        in watcher.ok(*payment(BOB, "5", *fees, "--out", "cut.json")).text
    )
    assert number(only(watcher.folder / "cut.json"), "gas") == affordable


@MAINNET
@pytest.mark.parametrize(
    ("amount", "fee", "reason"),
    [("9.99", "100gwei", "worst-case fee"), ("1", "1000gwei", "high-fee")],
)
def test_a_refusal_that_the_forks_gas_causes_names_it(watcher, amount, fee, reason):
    draft = payment(BOB, amount, "--max-fee", fee, "--dry-run")
    refused = watcher.run(*draft)
    assert refused.status != 0
    assert reason in refused.text and "Amsterdam" in refused.text and "--gas" in refused.text
    watcher.ok(*draft, "--gas", 21_000)
