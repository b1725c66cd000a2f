"""One program of release 0.1.0, really built, with the other of today. `make compat-check` runs it.

docs/upgrading.md says what these tests see.
"""

import os
import shutil
from pathlib import Path

import pytest

from devnet import ETHER
from devnet.safe import install
from harness import ALICE, BOB, CAROL, Signer, Watcher
from harness.payments import pay_arguments, states
from harness.signing import UPGRADE_BACKUP, consent
from harness.tracking import USD, add_token
from harness.treasury import open_treasury, row_states

FORMS = ["json", "ur", "gif"]
ROWS = [(BOB, 3, "ETH", "june-1"), (CAROL, 3, "ETH", "june-2")]


class Released:
    def command(self, *arguments):
        return [str(Path(os.environ["COLDPAIR_RELEASED_BIN"], self.name)), *map(str, arguments)]


class OldSigner(Released, Signer):
    pass


class OldWatcher(Released, Watcher):
    pass


@pytest.fixture
def old_signer(tmp_path):
    signer = OldSigner(tmp_path, "old-offline")
    assert signer.json("--version")["formats"]["vault"] == 1
    signer.import_mnemonic("cold")
    return signer


def connected(watcher, net, pairing):
    net.fund(ALICE, 10 * ETHER)
    watcher.ok("network", "add", "dev", "--rpc", net.url)
    watcher.ok("wallet", "add", "cold", pairing)
    return watcher


@pytest.fixture
def treasury(net, watcher, old_signer):
    return open_treasury(net, watcher, old_signer, old_signer.pair())


def findings(signer, request):
    reviews = signer.run("--json", "review", request).json["requests"]
    return {finding["code"] for review in reviews for finding in review["findings"]}


def set_policy(signer, policy):
    signer.ok("policy", "set", signer.file("policy.json", policy), *consent(signer))


def coin_limit(**limit):
    return {"limits": [{"chainId": 1337, "token": None, **limit}]}


@pytest.mark.parametrize("form", FORMS)
def test_an_old_signer_signs_a_payroll(net, tmp_path, old_signer, form):
    watcher = connected(Watcher(tmp_path), net, old_signer.pair(form=form))
    token = add_token(watcher, net)
    rows = f"Bob,{BOB},3000,EUR,ETH,june-1,Wage\nCarol,{CAROL},25,,{token},june-2,\n"
    payroll = watcher.file("june.csv", "name,to,amount,priced in,token,reference,memo\n" + rows)
    options = ["--rate", "ETH=2000EUR", "--ladder", 2]
    request = watcher.draft(*pay_arguments(payroll, *options), form=form)
    assert findings(old_signer, request) == {"unknown-token"}
    result = watcher.json("broadcast", old_signer.sign(request, form=form), "--wait")
    assert states(result) == ["confirmed"] * 2
    assert (net.balance(BOB), net.token_balance(token, CAROL)) == (3 * ETHER // 2, 25 * USD)


@pytest.mark.parametrize("version", ["1.3.0", "1.4.1", "1.5.0"])
@pytest.mark.parametrize("form", ["json", "ur"])
def test_an_old_signer_pays_from_a_safe(net, watcher, old_signer, version, form):
    install(net, "1.4.1")
    treasury = open_treasury(net, watcher, old_signer, old_signer.pair(), version=version)
    for command in (treasury.paying(ROWS), ["safe", "execute", "june", "--from", "cold/1"]):
        request = watcher.draft(*command, form=form)
        assert findings(old_signer, request) <= {"repeat-payment"}
        watcher.ok("broadcast", old_signer.sign(request, form=form), "--wait")
    assert row_states(*treasury.queue("june")) == ["paid"] * 2
    assert (net.balance(BOB), net.balance(CAROL)) == (3 * ETHER, 3 * ETHER)
    watcher.ok("sync")


def test_an_old_policy_limits_a_safes_batch_as_one_request(treasury, old_signer, signer):
    request = treasury.pay(ROWS)
    for each in (old_signer, signer):
        set_policy(each, coin_limit(perRequest="5"))
    assert "6 coin" in old_signer.fails(3, "policy", "sign", request, *consent(old_signer))
    signer.sign(request)


def test_an_old_budget_pays_for_a_safes_batch_at_each_signature(treasury, old_signer):
    set_policy(old_signer, coin_limit(budget="10"))
    treasury.answer(treasury.pay(ROWS))
    execution = treasury.watcher.draft("safe", "execute", "june", "--from", "cold/1")
    assert "policy" in findings(old_signer, execution)


def test_an_old_policy_of_contacts_knows_no_safe(treasury, watcher, old_signer):
    old_signer.ok("contact", "add", "bob", BOB, *consent(old_signer))
    set_policy(old_signer, {"recipients": "contacts"})
    batch = treasury.pay(ROWS)
    assert findings(old_signer, batch) == {"policy"}
    old_signer.ok("contact", "add", "carol", CAROL, *consent(old_signer))
    assert findings(old_signer, batch) == set()
    treasury.answer(batch)
    assert findings(old_signer, watcher.draft("cancel", "june")) == set()
    assert findings(old_signer, watcher.send("treasury", "1")) == {"policy"}
    creation = ["safe", "create", "second", "--owner", "cold", "--threshold", 1, "--from", "cold"]
    assert findings(old_signer, watcher.draft(*creation)) == {"unknown-call", "policy"}


def test_an_old_signer_remembers_no_nonce_or_reference_of_a_safe(treasury, old_signer, signer):
    first = treasury.pay(ROWS)
    for each in (old_signer, signer):
        each.sign(first)
    treasury.watcher.ok("discard", "june")
    changed = treasury.pay([(to, 4, *rest) for to, _, *rest in ROWS])
    allowed = ["--allow", "paid-before", "--allow", "may-pay-twice"]
    next_nonce = treasury.send(BOB, 5, "--reference", "june-1", *allowed)
    assert "nonce-reuse" in findings(signer, changed)
    assert "paid-before" in findings(signer, next_nonce)
    assert findings(old_signer, changed) == findings(old_signer, next_nonce) == set()


def test_an_old_signer_sees_only_the_hash_of_a_safes_message(watcher, treasury, old_signer):
    request = watcher.draft("message", "--from", "treasury", "--text", "We hold this Safe")
    assert findings(old_signer, request) == {"blind-hash"}
    treasury.answer(request, "--allow", "blind-hash")


def test_an_old_signer_proves_control_of_keys_and_of_a_safe(watcher, treasury, old_signer):
    request = watcher.draft("proof", "request", "--text", "Audit 2026")
    assert findings(old_signer, request) == set()
    watcher.ok("broadcast", old_signer.sign(request))
    proof = watcher.draft("proof", "export")
    verified = watcher.json("proof", "verify", proof, "--network", "dev")
    assert verified["complete"] and verified["checkedByNode"]
    assert treasury.safe.address in [entry["address"] for entry in verified["addresses"]]


@pytest.mark.parametrize("form", FORMS)
def test_a_new_signer_serves_an_old_watcher(net, tmp_path, signer, form):
    watcher = connected(OldWatcher(tmp_path), net, signer.pair(form=form))
    payroll = watcher.file("june.csv", "\n".join(",".join(map(str, row)) for row in ROWS))
    request = watcher.draft(*pay_arguments(payroll, "--ladder", 2), form=form)
    result = watcher.json("broadcast", signer.sign(request, form=form), "--wait")
    assert states(result) == ["confirmed"] * 2
    assert (net.balance(BOB), net.balance(CAROL)) == (3 * ETHER, 3 * ETHER)
    message = watcher.draft("message", "--from", "cold", "--text", "Hello", form=form)
    assert len(watcher.json("broadcast", signer.sign(message, form=form))["signatures"]) == 1


def test_the_watchers_way_back_holds_drafting(net, tmp_path, signer, pairing):
    old, new = connected(OldWatcher(tmp_path), net, pairing), Watcher(tmp_path)
    new.ok("broadcast", signer.sign(new.send(BOB, "1")), "--wait")
    old.fails(2, "newer-version", "wallet", "list")

    aside = (old.home / "watch").rename(old.home / "watch-upgraded")
    old.ok("restore", aside / "before-upgrade-1.sqlite")
    again = ["send", "--from", "cold", "--to", BOB, "--amount", "1", "--out", "again.json"]
    assert "nonce 0" in old.fails(3, "restored", *again)
    old.ok("acknowledge", "--yes")
    old.ok(*again)


def test_the_signers_way_back_leaves_no_budget(watcher, old_signer):
    old, new = old_signer, Signer(old_signer.folder, old_signer.home.name)
    set_policy(new, coin_limit(budget="10"))
    new.ok("contact", "add", "bob", BOB, *consent(new))
    old.ok("log", "verify", *old.unlock)
    request = watcher.send(BOB, "1")
    new.sign(request)
    old.fails(2, "newer-version", "wallet", "list")

    aside = shutil.move(old.home / "sign", old.home / "sign-upgraded")
    old.ok("restore", Path(aside, UPGRADE_BACKUP), *consent(old))
    old.fails(3, "policy", "sign", request, *consent(old))
    old.ok("policy", "refill", *consent(old))
    watcher.ok("broadcast", old.sign(request), "--wait")
