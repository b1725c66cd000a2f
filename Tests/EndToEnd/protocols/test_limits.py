"""The roles feed the totals, the policy and a strict review."""

import pytest

from harness import ALICE
from harness.rows import DOLLAR, MAX, STRANGER, UNKNOWN, WETH, call
from harness.signing import ETHER, USDC, consent, request, sign

AAVE = "0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2"
ROUTER = "0x68b3465833fb72A70ecDF485E0e4C7bD8665Fc45"


def supply(dollars, nonce=0, owner=ALICE):
    content = call(AAVE, "supply(address,uint256,address,uint16)", USDC, dollars * DOLLAR, owner, 0)
    return content | {"nonce": hex(nonce)}


def swap(dollars, nonce, bought=WETH):
    signature = "swapExactTokensForTokens(uint256,uint256,address[],address)"
    content = call(ROUTER, signature, dollars * DOLLAR, ETHER, [USDC, bought], ALICE)
    return content | {"nonce": hex(nonce)}


def set_policy(signer, policy):
    signer.ok("policy", "set", signer.file("policy.json", policy), *consent(signer))


def test_a_budget_pays_for_supplies_and_swaps_until_it_is_spent(signer):
    set_policy(signer, {"limits": [{"chainId": 1, "token": USDC, "budget": "5000"}]})
    totals = signer.json("review", request(signer, supply(1000), swap(3000, 1)))["totals"]
    assert [int(each["amount"]) for each in totals if each["kind"] == "payment"] == [4000 * DOLLAR]
    sign(signer, supply(1000), swap(3000, 1))
    refusal = signer.fails(3, "policy", "sign", request(signer, supply(1001, 2)), *consent(signer))
    assert "1000 USDC left" in refusal


def test_a_pool_that_is_a_contact_does_not_let_a_stranger_through(signer):
    signer.ok("contact", "add", "aave", AAVE, *consent(signer))
    set_policy(signer, {"recipients": "contacts"})
    sign(signer, supply(5))
    gift = request(signer, supply(5, 1, STRANGER))
    assert STRANGER in signer.fails(3, "policy", "sign", gift, *consent(signer))


@pytest.mark.parametrize(
    "policy", [{"recipients": "contacts"}, {"limits": [{"chainId": 1, "token": USDC}]}]
)
def test_a_policy_refuses_a_swap_for_an_unknown_token_until_it_is_added(signer, policy):
    signer.ok("contact", "add", "router", ROUTER, *consent(signer))
    set_policy(signer, policy)
    junk = swap(5, 0, UNKNOWN)
    refusal = signer.fails(3, "policy", "sign", request(signer, junk), *consent(signer))
    assert "token that is not known here" in refusal
    token = ["--chain-id", 1, "--symbol", "NEW", "--decimals", 18]
    signer.ok("token", "add", UNKNOWN, *token, *consent(signer))
    sign(signer, junk)


def test_a_policy_words_the_repayment_of_a_whole_debt(signer):
    limit = {"chainId": 1, "token": USDC, "perRequest": "5", "budget": "5"}
    set_policy(signer, {"limits": [limit]})
    repayment = call(AAVE, "repay(address,uint256,uint256,address)", USDC, MAX, 2, ALICE)
    (review,) = signer.json("review", request(signer, repayment))["requests"]
    breaches = [each["message"] for each in review["findings"] if each["code"] == "policy"]
    assert ["any amount of USDC" in each for each in breaches] == [True, True]


def test_vouching_for_a_vault_clears_a_withdrawal_but_not_one_to_a_stranger(signer):
    def withdrawal(nonce, receiver):
        content = call(UNKNOWN, "withdraw(uint256,address,address)", 5, receiver, ALICE)
        return ["sign", request(signer, content | {"nonce": hex(nonce)}), "--strict"]

    assert "unknown-call" in signer.fails(3, "danger", *withdrawal(0, ALICE), *consent(signer))
    signer.ok("contract", "add", "vault", UNKNOWN, "--chain-id", 1, *consent(signer))
    signer.json(*withdrawal(0, ALICE), *consent(signer))
    refusal = signer.fails(3, "danger", *withdrawal(1, STRANGER), *consent(signer))
    assert "stranger-benefits" in refusal
