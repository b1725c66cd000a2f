"""The policy fails closed, and counts each payment once."""

import pytest
from eth_account import Account

from harness import ALICE, BOB, CAROL, MNEMONIC, account
from harness.signing import (
    ETHER,
    KEY,
    KEY_ADDRESS,
    USDC,
    consent,
    importing,
    item,
    payment,
    request,
    sign,
    token_call,
)

TRANSFER, APPROVE = "0xa9059cbb", "0x095ea7b3"
BUDGET = {"limits": [{"chainId": 1, "token": None, "budget": "3"}]}


def set_policy(signer, policy):
    return signer.json("policy", "set", signer.file("policy.json", policy), *consent(signer))


def refusal(signer, *items):
    allow = ["--allow", "policy", "--allow", "nonce-reuse"]
    return signer.fails(3, "policy", "sign", request(signer, *items), *consent(signer), *allow)


def breaches(signer, *items):
    """Whether each request breaks the policy, as `review` says."""
    reviewed = signer.json("review", request(signer, *items))["requests"]
    return [any(f["code"] == "policy" for f in each["findings"]) for each in reviewed]


def left(signer):
    return int(signer.json("policy", "show")["budgets"][0]["remaining"])


def test_chains(signer):
    set_policy(signer, {"chains": [1]})
    anywhere = item({"chainId": "0x0", "address": BOB, "nonce": "0x0"}, "authorization")
    unprotected = {"nonce": "0x1", "to": BOB, "value": "0x1", "gas": "0x5208", "gasPrice": "0x1"}
    unprotected["type"] = "0x0"
    text, digest = item("0x6869", "personal-message"), item("0x" + "fe" * 32, "personal-message")
    assert breaches(signer, payment(), text) == [False, False]
    assert breaches(signer, payment(chainId=10), anywhere, unprotected, digest) == [True] * 4
    assert "chain id 10" in refusal(signer, payment(chainId=10))


def test_the_fee_cap_takes_an_equal_fee(signer):
    set_policy(signer, {"maxTotalFee": "0.0018"})
    overflowing = payment(2, maxFeePerGas=2**255)
    assert breaches(signer, payment(), payment(1, gas=60_001), overflowing) == [False, True, True]


def test_the_batch_fee_cap_counts_each_nonce_once(signer):
    set_policy(signer, {"maxBatchFee": "0.0036"})
    empty = [payment(nonce, 0, ALICE) for nonce in range(3)]
    assert "0.0054 ETH in all" in refusal(signer, *empty)
    sign(signer, payment(0, 0, ALICE, maxFeePerGas=10**10), *empty[:2])


def test_recipients(signer):
    signer.ok("contact", "add", "bob", BOB, *consent(signer))
    set_policy(signer, {"recipients": "contacts"})
    own = [payment(2, to=account(4).address), payment(3, 0, ALICE)]
    assert not any(breaches(signer, payment(), token_call(TRANSFER, 5, 1), *own))
    strangers = [payment(to=CAROL), token_call(TRANSFER, 5, 1, CAROL)]
    assert all(breaches(signer, *strangers, token_call(APPROVE, 5, 2, CAROL)))


@pytest.mark.parametrize("policy", [{"recipients": "contacts"}, BUDGET])
def test_what_cannot_be_counted_is_refused(signer, policy):
    signer.ok("contact", "add", "bob", BOB, *consent(signer))
    set_policy(signer, policy)
    uncountable = [
        payment(0, 0, data="0x12345678"),
        payment(1, 0, to=None, data="0x6000"),
        item("0x" + "fe" * 32, "personal-message"),
        item({"chainId": "0x1", "address": BOB, "nonce": "0x0"}, "authorization"),
        item([{"type": "string", "name": "order", "value": "all"}], "typed-data-v1"),
    ]
    assert breaches(signer, *uncountable) == [True] * 5


def test_limits_are_in_whole_units_and_list_every_asset(signer):
    set_policy(signer, {"limits": [{"chainId": 1, "token": USDC, "perRequest": "2.5"}]})
    assert breaches(signer, token_call(TRANSFER, 2_500_000), payment(1, 0, ALICE)) == [False] * 2
    over = [token_call(TRANSFER, 2_500_001), token_call(APPROVE, 2_500_001, 1), payment(2, 1)]
    assert breaches(signer, *over) == [True] * 3


def test_a_budget_is_spent_until_the_refill(signer):
    set_policy(signer, BUDGET)
    sign(signer, payment(0, 2 * ETHER))
    assert "1 ETH left" in refusal(signer, payment(1, ETHER + 1))
    refusal(signer, payment(1, ETHER), payment(2, 1))
    sign(signer, payment(1, ETHER))
    set_policy(signer, {})
    set_policy(signer, BUDGET)
    assert left(signer) == 0
    signer.fails(2, "no-terminal", "policy", "refill", "--yes")
    signer.ok("policy", "refill", *consent(signer))
    assert left(signer) == 3 * ETHER


def test_a_nonce_counts_once_at_its_largest(signer):
    set_policy(signer, BUDGET)
    ladder = [payment(), payment(maxFeePerGas=40 * 10**9), payment(0, 0, ALICE)]
    sign(signer, *ladder)
    sign(signer, payment(), payment(maxFeePerGas=50 * 10**9))
    assert left(signer) == 2 * ETHER
    sign(signer, payment(0, 3 * ETHER), payment(0, 2 * ETHER), allow="nonce-reuse")
    assert left(signer) == 0
    sign(signer, payment())
    refusal(signer, item(payment(), sender=account(1).address))


@pytest.mark.parametrize("remedy", ["restore", "repair"])
def test_a_restore_or_a_repair_leaves_budgets_spent(signer, remedy):
    set_policy(signer, BUDGET)
    signer.ok("backup", "vault.backup", *signer.unlock)
    (signer.home / "sign" / "journal").unlink()
    signer.ok(remedy, *(["vault.backup"] if remedy == "restore" else []), *consent(signer))
    refusal(signer, payment(0, 1))
    signer.ok("policy", "refill", *consent(signer))
    sign(signer, payment(0, 3 * ETHER))


@pytest.mark.parametrize(
    ("code", "policy"),
    [
        ("malformed", {"chain": [1]}),
        ("malformed", {"recipients": "anyone"}),
        ("malformed", {"limits": [{"chainId": 1, "perDay": "1"}]}),
        ("malformed", {"limits": [{"budget": "1"}]}),
        ("bad-amount", {"maxTotalFee": "1,5"}),
        ("bad-amount", {"limits": [{"chainId": 1, "token": USDC, "budget": "0.0000001"}]}),
        ("not-found", {"limits": [{"chainId": 1, "token": BOB, "budget": "1"}]}),
        ("not-found", {"limits": [{"chainId": 1, "token": "NOPE"}]}),
        ("bad-address", {"limits": [{"chainId": 1, "token": USDC[:-1]}]}),
        ("not-found", {"wallets": {"warm": {}}}),
        ("malformed", {"wallets": {"cold": {"wallets": {}}}}),
        ("malformed", {"strict": "yes"}),
        ("ambiguous", {"wallets": {"cold": {}, "COLD": {}}}),
        ("ambiguous", {"limits": [{"chainId": 1}, {"chainId": 1, "token": None}]}),
    ],
)
def test_a_doubtful_policy_is_refused(signer, code, policy):
    signer.fails(2, code, "policy", "set", signer.file("policy.json", policy), *consent(signer))


def test_an_empty_multicall_is_an_unknown_call(signer):
    set_policy(signer, {"recipients": "contacts"})
    empty = payment(0, 0, CAROL, data=f"0xac9650d8{32:064x}{0:064x}")
    assert "cannot be counted" in refusal(signer, empty)


def test_a_limit_may_name_its_token_by_a_symbol_that_means_one_thing(signer):
    policy = {"limits": [{"chainId": 1, "token": "usdc", "perRequest": "2.5"}]}
    assert set_policy(signer, policy)["policy"]["limits"][0]["token"] == USDC
    assert breaches(signer, token_call(TRANSFER, 2_500_000), payment(1)) == [False, True]
    twin = ["--chain-id", 1, "--symbol", "USDC", "--decimals", 2]
    signer.ok("token", "add", BOB, *twin, *consent(signer))
    signer.fails(2, "ambiguous", "policy", "set", "policy.json", *consent(signer))


def test_a_wallets_rules_replace_the_general_ones_and_follow_its_name(signer):
    signer.ok(*importing(signer, "petty", "key", KEY))
    own = {"limits": [{"chainId": 1, "budget": "1"}]}
    set_policy(signer, BUDGET | {"recipients": "contacts", "wallets": {"petty": own}})
    assert breaches(signer, payment(), item(payment(), sender=KEY_ADDRESS)) == [True, False]
    sign(signer, item(payment(), sender=KEY_ADDRESS))
    signer.ok("wallet", "rename", "petty", "float", *consent(signer))
    assert "budget of float" in refusal(signer, item(payment(1, 1), sender=KEY_ADDRESS))
    assert left(signer) == 3 * ETHER


def test_no_address_of_a_wallet_escapes_its_rules(signer):
    set_policy(signer, {"wallets": {"cold": {"maxBatchFee": "0.002", "chains": [1]}}})
    far = item(payment(chainId=10), sender=account(25).address)
    path = "m/44'/60'/7'/0/0"
    elsewhere = Account.from_mnemonic(MNEMONIC, account_path=path).address
    assert all(breaches(signer, far, item(payment(chainId=10), sender=elsewhere, path=path)))
    assert "policy for cold" in refusal(signer, payment(), payment(1))
