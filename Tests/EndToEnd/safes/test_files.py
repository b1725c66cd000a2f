"""Safe transactions that come in files: from a co-owner's watcher, or from Transaction Builder."""

import json

import pytest

from devnet import ETHER, calldata
from harness import ALICE, BOB, CAROL, Watcher, account
from harness.payments import only, payee
from harness.safes import sign, token_row
from harness.treasury import USD, Treasury, coin_rows, edited, safe_nonces


@pytest.fixture
def partner(tmp_path, net, treasury):
    """A second watcher, which knows only the third owner."""
    watcher = Watcher(tmp_path, home="partner")
    watcher.ok("network", "add", "dev", "--rpc", net.url, "--symbol", "ETH")
    watcher.ok("wallet", "add", "mine", account(7).address)
    watcher.ok("safe", "add", "treasury", treasury.safe.address)
    return Treasury(net, watcher, treasury.signer, treasury.safe)


def share(treasury, reference="june"):
    return treasury.watcher.draft("safe", "share", reference)


def add_signature(owner, signature):
    entry = {"owner": owner.address, "signature": "0x" + signature.hex()}
    return lambda file: file["transactions"][0]["signatures"].append(entry)


def builder_file(treasury, transactions, **fields):
    meta = {"name": "Q4", "createdFromSafeAddress": treasury.safe.address}
    content = {"version": "1.0", "chainId": "1337", "meta": meta, "transactions": transactions}
    return treasury.watcher.file("builder.json", content | fields)


def test_a_shared_batch_is_the_partners_batch_too(treasury, partner):
    request = treasury.pay(coin_rows(2))
    treasury.answer(request)
    shared = share(treasury)
    partner.watcher.ok("safe", "import", shared, "--dry-run")
    assert partner.queue() == []
    for _ in range(2):
        (entry,) = partner.watcher.json("safe", "import", shared)["safeTransactions"]
        assert (entry["signedBy"], [row["reference"] for row in entry["rows"]]) == (
            [ALICE],
            ["r0", "r1"],
        )
    theirs = only(partner.watcher.draft("safe", "import", shared))
    assert (theirs["from"], theirs["typedData"]) == (account(7).address, only(request)["typedData"])
    assert only(partner.pay(coin_rows(2))) == theirs


def test_a_signature_of_the_eth_sign_kind_executes(net, treasury, watcher):
    request = treasury.pay(coin_rows(2))
    signature = sign(treasury.transaction(request), account(7), as_message=True)
    watcher.ok(
        "safe", "import", edited(watcher, share(treasury), add_signature(account(7), signature))
    )
    treasury.execute("june")
    assert net.balance(payee(1)) == ETHER


def test_a_bad_shared_file_stores_nothing(treasury, partner, watcher):
    transaction = treasury.transaction(treasury.pay(coin_rows(2)))
    shared = share(treasury)
    other_nonce = treasury.safe.transaction(transaction.to, 0, transaction.data, 1, safe_nonce=1)
    for status, code, change in [
        (3, "wrong-signature", add_signature(account(3), sign(transaction, account(3)))),
        (3, "wrong-signature", add_signature(account(1), sign(other_nonce, account(1)))),
        (3, "mismatch", lambda file: file["transactions"][0].update(nonce=1)),
        (3, "mismatch", lambda file: file["transactions"][0].update(chainId=1)),
        (2, "newer-version", lambda file: file.update(version=2)),
        (2, "malformed", lambda file: file.update(transactions=[])),
    ]:
        partner.watcher.fails(status, code, "safe", "import", edited(watcher, shared, change))
    treasury.safe.execute(treasury.safe.rejection())
    partner.watcher.fails(3, "nonce-used", "safe", "import", shared)
    assert partner.queue() == []


def test_a_shared_danger_is_refused(treasury, partner, watcher):
    change = watcher.draft("safe", "change", "treasury", "--threshold", 1)
    shared = share(treasury, only(change)["id"])
    assert "safe-config" in partner.watcher.fails(3, "danger", "safe", "import", shared)
    partner.watcher.ok("safe", "import", shared, "--allow", "safe-config")


def test_two_watchers_cannot_both_queue_one_payroll(treasury, partner):
    partner.pay(coin_rows(2))
    treasury.send(BOB, 1)
    assert safe_nonces(treasury.pay(coin_rows(2))) == [1]
    assert '"r0"' in partner.watcher.fails(3, "may-pay-twice", "safe", "import", share(treasury))


def test_a_corrected_batch_replaces_the_partners_only_on_demand(treasury, partner, watcher):
    treasury.pay(coin_rows(2))
    partner.watcher.ok("safe", "import", share(treasury))
    watcher.ok("discard", "june")
    treasury.pay(coin_rows(2, amount=2))
    assert "discard" in partner.watcher.fails(3, "batch-changed", "safe", "import", share(treasury))
    partner.watcher.ok("discard", "june")
    partner.watcher.ok("safe", "import", share(treasury))
    assert [row["amount"] for entry in partner.queue() for row in entry["rows"]] == [
        str(2 * ETHER)
    ] * 2


def test_a_shared_correction_at_another_nonce_is_refused(treasury, partner):
    own = only(partner.pay(coin_rows(2)))["id"]
    partner.watcher.ok("discard", "june")
    treasury.send(BOB, 1)
    treasury.pay(coin_rows(2, amount=2))
    shared = share(treasury)
    partner.watcher.fails(3, "may-pay-twice", "safe", "import", shared)
    renamed = edited(
        partner.watcher, shared, lambda file: file["transactions"][0].update(batch=own[:8])
    )
    assert "id of a draft" in partner.watcher.fails(2, "exists", "safe", "import", renamed)


def test_a_shared_invoice_that_a_key_may_have_paid_is_refused(net, treasury, partner):
    net.fund(account(7).address, 10 * ETHER)
    by_key = ["send", "--from", "mine", "--to", BOB, "--amount", 1, "--reference", "INV-1"]
    own = only(partner.watcher.draft(*by_key))["id"]
    partner.watcher.ok("discard", own)
    treasury.pay([(BOB, 2, "ETH", "INV-1")])
    shared = share(treasury)
    assert own in partner.watcher.fails(3, "may-pay-twice", "safe", "import", shared)
    partner.watcher.ok("safe", "import", shared, "--allow", "may-pay-twice")


@pytest.mark.parametrize(
    ("own", "shared"),
    [(f"{BOB},3000,", f"{BOB},3000,"), (f"{BOB},3000,INV-1", f"{CAROL},4000,inv-1")],
    ids=["price", "invoice"],
)
def test_a_shared_row_is_known_under_another_batch_and_rate(treasury, partner, own, shared):
    def pay(watcher, row, batch, rate):
        rows = watcher.file("rows.csv", f"to,amount,reference,priced in\n{row},USD\n")
        priced = ["--token", "ETH", "--rate", f"ETH={rate}USD"]
        return watcher.draft("pay", rows, "--from", "treasury", "--batch", batch, *priced)

    pay(partner.watcher, own, "wages", 3000)
    partner.watcher.ok("discard", "wages")
    treasury.send(payee(0), 1)
    assert safe_nonces(pay(treasury.watcher, shared, "june", 2000)) == [1]
    said = partner.watcher.fails(3, "may-pay-twice", "safe", "import", share(treasury))
    assert "Safe nonce 0" in said


def test_a_transaction_builder_file_is_one_transaction(net, treasury, watcher):
    token = treasury.add_token()
    inputs = [{"name": "to", "type": "address"}, {"name": "value", "type": "uint256"}]
    method = {"contractMethod": {"name": "transfer", "inputs": inputs}}
    _, _, data = token_row(token, BOB, 2 * USD)
    transactions = [
        {"to": BOB, "value": str(ETHER), "data": "0x"},
        {
            "to": token,
            "value": "0",
            "data": None,
            "contractInputsValues": {"to": CAROL, "value": str(USD)},
        }
        | method,
        {"to": token, "value": "0", "data": "0x" + data.hex(), "contractInputsValues": {}} | method,
    ]
    path = builder_file(treasury, transactions)
    request = watcher.draft("safe", "import", path)
    assert only(watcher.draft("safe", "import", path, "--from", "treasury")) == only(request)
    treasury.complete(request)
    watcher.fails(3, "may-pay-twice", "safe", "import", path)
    assert [net.balance(BOB), *(net.token_balance(token, who) for who in (CAROL, BOB))] == [
        ETHER,
        USD,
        2 * USD,
    ]


def test_calls_that_build_on_each_other_are_simulated_together(treasury, watcher):
    token, safe = treasury.add_token(), treasury.safe.address
    approve = calldata("approve(address,uint256)", safe, USD)
    pull = calldata("transferFrom(address,address,uint256)", safe, BOB, USD)

    def file(*calls):
        return builder_file(
            treasury, [{"to": token, "value": "0", "data": "0x" + data.hex()} for data in calls]
        )

    assert "transaction 3" in watcher.fails(
        3, "simulation-failed", "safe", "import", file(approve, pull, pull)
    )
    assert safe_nonces(watcher.draft("safe", "import", file(approve, pull))) == [0]


def test_a_bad_transaction_builder_file_is_refused(treasury, watcher):
    pay = [{"to": BOB, "value": "1"}]
    watcher.fails(3, "wrong-chain", "safe", "import", builder_file(treasury, pay, chainId="1"))
    watcher.fails(2, "usage", "safe", "import", builder_file(treasury, pay, meta={}))
    watcher.fails(2, "malformed", "safe", "import", builder_file(treasury, []))
    watcher.fails(
        2, "unsupported", "safe", "import", builder_file(treasury, [pay[0] | {"operation": 1}])
    )
    watcher.fails(2, "wrong-kind", "safe", "import", watcher.file("other.json", {"name": "x"}))
    assert treasury.queue() == []


@pytest.mark.parametrize("net", [{"chain_id": 5}], indirect=True)
def test_the_apps_own_checksum_is_checked(treasury, watcher, vectors):
    saved = json.loads((vectors / "safe" / "tx-builder.json").read_text())
    dry_run = ["--from", "treasury", "--dry-run"]
    assert (
        "checksum"
        not in watcher.ok("safe", "import", watcher.file("saved.json", saved), *dry_run).text
    )
    saved["transactions"][0]["contractInputsValues"]["newValue"] = "false"
    assert (
        "checksum" in watcher.ok("safe", "import", watcher.file("saved.json", saved), *dry_run).text
    )
