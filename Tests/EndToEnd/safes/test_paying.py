"""From a draft, through the owners' signatures, to an execution."""

import pytest

from devnet import ETHER, calldata
from devnet.safe import ADDRESSES
from harness import ALICE, BOB, CAROL, account
from harness.payments import finalise, only, payee, requests_in
from harness.safes import sign
from harness.treasury import USD, coin_rows, edited, open_treasury, references, safe_nonces

SECOND, THIRD = account(1).address, account(7).address


def test_two_owners_pay_with_one_trip_each(net, treasury, watcher):
    request = treasury.send(BOB, 3, "--memo", "rent")
    assert (only(request)["from"], only(request)["claims"]["memo"]) == (ALICE, "rent")
    id = only(request)["id"]
    assert "0 of 2" in watcher.fails(2, "incomplete", "safe", "execute", id, "--from", "cold")

    (entry,) = treasury.answer(request)["safeTransactions"]
    assert (entry["id"], entry["state"], entry["signedBy"]) == (id, "collecting", [ALICE])
    assert f"1 of 2, waiting for cold/1 or {THIRD}" in watcher.ok("status").text
    assert only(watcher.draft("show", "--unsigned"))["from"] == SECOND
    watcher.fails(2, "incomplete", "safe", "execute", id, "--from", "cold")
    watcher.fails(2, "incomplete", "safe", "execute", id, "--calldata")

    execution = watcher.draft("safe", "execute", entry["safeTxHash"], "--from", "cold/1")
    assert "reference" not in only(execution)["claims"]
    assert only(watcher.draft("safe", "execute", id, "--from", "cold/1")) == only(execution)
    (entry,) = treasury.answer(execution)["safeTransactions"]
    assert (entry["state"], entry["signedBy"]) == ("confirmed", [ALICE, SECOND])
    assert net.balance(BOB) == 3 * ETHER
    finalise(net)
    assert treasury.entry(request)["state"] == "final"
    assert treasury.queue() == []


def test_at_threshold_1_the_owner_signs_the_safe_transaction_too(net, watcher, signer, pairing):
    treasury = open_treasury(net, watcher, signer, pairing, threshold=1)
    request = treasury.send(BOB, "max")
    watcher.fails(2, "incomplete", "safe", "execute", only(request)["id"], "--from", "cold")
    treasury.complete(request)
    assert net.balance(BOB) == 100 * ETHER


def test_any_wallet_can_send_what_is_ready(net, treasury, watcher):
    request = treasury.send(BOB, 1, "--owner", "cold/1")
    id = only(request)["id"]
    treasury.answer(request)
    (entry,) = treasury.answer(watcher.draft("show", id))["safeTransactions"]
    assert entry["state"] == "ready"
    call = watcher.json("safe", "execute", id, "--calldata")
    sent = net.send(call["to"], bytes.fromhex(call["data"][2:]))
    assert (treasury.entry(request)["state"], treasury.entry(request)["hash"]) == (
        "confirmed",
        sent,
    )


def test_of_two_executions_the_one_to_speed_up_must_be_named(treasury, watcher):
    request = treasury.send(BOB, 1)
    id = only(request)["id"]
    treasury.answer(request)
    treasury.answer(watcher.draft("show", id))
    executions = [
        only(watcher.draft("safe", "execute", id, "--from", sender))["id"]
        for sender in ("cold", "cold/1")
    ]
    said = watcher.fails(2, "ambiguous", "speedup", id)
    assert all(execution[:8] in said for execution in executions)
    (sent,) = treasury.answer(watcher.draft("speedup", executions[1]))["transactions"]
    assert (sent["id"], sent["state"]) == (executions[1], "confirmed")


def test_an_owner_can_sign_by_erc_4527(treasury, watcher, signer):
    request = watcher.draft(*treasury.sending(BOB, 1, "--erc4527"), form="ur")
    assert request.read_text().lower().startswith("ur:eth-sign-request/")
    (entry,) = watcher.json("broadcast", signer.sign(request, form="ur"))["safeTransactions"]
    assert entry["signedBy"] == [ALICE]


@pytest.mark.parametrize(
    ("key", "fields"), [(3, {}), (1, {}), (0, {"safe_nonce": 1}), (0, {"chain_id": 1})]
)
def test_a_signature_by_another_or_for_another_nonce_or_chain_is_refused(
    treasury, watcher, signer, key, fields
):
    request = treasury.send(BOB, 1)
    response = signer.sign(request)
    signature = sign(treasury.safe.transaction(BOB, ETHER, **fields), account(key))
    forged = edited(
        watcher,
        response,
        lambda file: file["responses"][0].update(signature="0x" + signature.hex()),
    )
    watcher.fails(3, "wrong-signature", "broadcast", forged)
    assert treasury.entry(request)["signedBy"] == []
    assert watcher.json("broadcast", response)["safeTransactions"][0]["signedBy"] == [ALICE]


def test_only_todays_owners_count(treasury, watcher, signer):
    assert "not an owner" in watcher.fails(
        3, "not-ours", *treasury.sending(BOB, 1, "--owner", CAROL)
    )
    early, late = (treasury.send(BOB, amount, "--nonce", amount) for amount in (1, 2))
    treasury.answer(early)
    treasury.safe.manage(
        "swapOwner(address,address,address)", "0x" + "00" * 19 + "01", ALICE, CAROL
    )
    assert "not by an owner" in watcher.fails(3, "wrong-signature", "broadcast", signer.sign(late))
    assert treasury.entry(early)["signedBy"] == []


@pytest.mark.parametrize(
    ("change", "owners", "threshold"),
    [
        (["--remove-owner", THIRD, "--add-owner", BOB], [ALICE, SECOND, BOB], 2),
        (
            ["--add-owner", BOB, "--add-owner", CAROL, "--threshold", 5],
            [CAROL, BOB, ALICE, SECOND, THIRD],
            5,
        ),
        (["--remove-owner", "cold/1", "--remove-owner", THIRD, "--threshold", 1], [ALICE], 1),
    ],
)
def test_owners_are_changed(treasury, watcher, change, owners, threshold):
    treasury.complete(
        watcher.draft("safe", "change", "treasury", *change), "--allow", "safe-config"
    )
    state = treasury.safe.state()
    assert (state.owners, state.threshold) == (owners, threshold)


def test_a_change_that_would_lock_the_safe_is_refused(treasury, watcher):
    change = ["safe", "change", "treasury"]
    watcher.fails(2, "usage", *change, "--threshold", 4)
    watcher.fails(2, "usage", *change, "--remove-owner", "cold", "--remove-owner", THIRD)
    watcher.fails(2, "usage", *change)
    watcher.fails(2, "not-found", *change, "--remove-owner", BOB)
    watcher.fails(2, "exists", *change, "--add-owner", "cold")
    watcher.draft(*change, "--add-owner", BOB, "--threshold", 3)
    assert "could undo it" in watcher.fails(2, "exists", *change, "--add-owner", CAROL)


def test_a_safe_calls_and_revokes(net, treasury, watcher):
    token = treasury.add_token()
    approve = [
        "call",
        "--from",
        "treasury",
        "--to",
        token,
        "--function",
        "approve(address,uint256)",
    ]
    assert "new-spender" in watcher.fails(3, "danger", *approve, BOB, 5, "--strict")
    for spender in (BOB, CAROL):
        treasury.complete(watcher.draft(*approve, spender, 5))
    assert len(watcher.json("approvals", "treasury")["approvals"]) == 2
    treasury.complete(watcher.draft("revoke", "--from", "treasury"))
    assert (watcher.json("approvals", "treasury")["approvals"], treasury.safe.nonce()) == ([], 3)


def test_a_safe_signs_a_message(treasury, watcher):
    text = ["--text", "We hold this Safe"]
    request = watcher.draft("message", "--from", "treasury", *text)
    (half,) = treasury.answer(request)["safeMessages"]
    assert (half["signedBy"], half["signature"]) == ([ALICE], None)
    (whole,) = treasury.answer(watcher.draft("show", only(request)["id"], "--owner", "cold/1"))[
        "safeMessages"
    ]
    assert watcher.json("verify", "--from", "treasury", *text, "--signature", whole["signature"])[
        "erc1271"
    ]


def test_options_that_do_not_fit_are_refused(treasury, watcher):
    assert "safe execute" in watcher.fails(2, "usage", *treasury.sending(BOB, 1, "--ladder", 1))
    watcher.fails(
        2, "usage", "send", "--from", "cold", "--to", BOB, "--amount", 1, "--owner", "cold"
    )
    watcher.fails(2, "unsupported", "deploy", "--from", "treasury", "--data", "0x00")
    assert treasury.queue() == []


def test_open_transactions_hold_funds_and_execute_in_order(treasury, watcher):
    first, second = treasury.send(BOB, 60), treasury.send(CAROL, 30)
    assert safe_nonces(first) + safe_nonces(second) == [0, 1]
    assert "open drafts may take 90 ETH" in watcher.fails(
        3, "insufficient-funds", *treasury.sending(payee(0), 11)
    )
    watcher.fails(3, "danger", *treasury.sending(payee(0), 1, "--nonce", 1))
    treasury.answer(second)
    assert "earlier" in watcher.fails(
        2, "incomplete", "safe", "execute", only(second)["id"], "--from", "cold/1"
    )


def test_a_bad_row_is_named_before_anyone_signs(net, treasury, watcher):
    rows = [(BOB, 1, "ETH"), (net.deploy_reverter("closed"), 1, "ETH"), (CAROL, 1, "ETH")]
    message = watcher.fails(3, "simulation-failed", *treasury.paying(rows))
    assert "line 3" in message and "closed" in message
    net.freeze_token(treasury.add_token("returns-false"))
    message = watcher.fails(3, "simulation-failed", *treasury.paying([rows[0], (CAROL, 1, "USD")]))
    assert "line 3: it would fail with the token returning false" in message
    assert treasury.queue() == []


def test_a_batch_needs_the_very_code_of_multisend(net, treasury, watcher):
    request = treasury.pay(coin_rows(2))
    treasury.answer(request)
    net.set_code(ADDRESSES["1.4.1"]["multiSendCallOnly"], b"")
    watcher.fails(2, "unsupported", "safe", "execute", "june", "--from", "cold/1")
    rows = [(BOB, 1, "ETH"), (CAROL, 1, "ETH")]
    assert "MultiSendCallOnly" in watcher.fails(
        2, "unsupported", *treasury.paying(rows, batch="july")
    )
    assert safe_nonces(treasury.send(BOB, 1)) == [1]


def test_a_chain_with_no_simulator_still_pays_a_batch(net, treasury):
    net.set_code(ADDRESSES["1.4.1"]["simulator"], b"")
    treasury.complete(treasury.pay(coin_rows(3)))
    assert [net.balance(payee(index)) for index in range(3)] == [ETHER] * 3


def test_a_batch_is_split_only_where_a_block_cannot_hold_it(net, treasury, watcher):
    head = net.rpc("eth_getBlockByNumber", "latest", False)
    net.faults.results["eth_getBlockByNumber"] = head | {"gasLimit": hex(600_000)}
    request = treasury.pay(coin_rows(12))
    del net.faults.results["eth_getBlockByNumber"]
    assert [len(part) for part in references(request)] == [10, 2]
    treasury.answer(request)
    for _ in requests_in(request):
        treasury.execute("june")
    assert [net.balance(payee(index)) for index in range(12)] == [ETHER] * 12


def test_what_an_owner_signs_for_another_app_joins_the_queue(treasury, watcher):
    token = treasury.add_token()
    theirs = treasury.safe.transaction(token, data=calldata("transfer(address,uint256)", BOB, USD))
    typed = theirs.eip712_structured_data
    typed["message"]["data"] = "0x" + bytes(theirs.data).hex()
    request = watcher.draft(
        "message", "--from", "cold", "--typed-data", watcher.file("theirs.json", typed)
    )
    treasury.answer(request)
    assert treasury.entry(request)["safeTxHash"] == theirs.safe_tx_hash.to_0x_hex()
    assert safe_nonces(treasury.send(CAROL, 1)) == [1]
