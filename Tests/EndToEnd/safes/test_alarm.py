"""What of a Safe's doings is an alarm, and what is not."""

import pytest
from eth_utils import keccak

from devnet import ETHER, calldata
from devnet.safe import install
from harness import BOB, CAROL, account
from harness.payments import only
from harness.safes import DELEGATECALL, GUARD_SLOT, HANDLER_SLOT, Safe, create_safe, sign
from harness.tracking import PERMIT, PULL, alarms, draft_permit, entries, synced
from harness.treasury import RELAYER, USD, Treasury, coin_rows, open_treasury, relay

FROM_MODULE = "execTransactionFromModule(address,uint256,bytes,uint8)"
WRITER = "0x" + "57" * 20


def told(found):
    return sorted((a["kind"], a.get("setting", a.get("safeNonce"))) for a in found)


def refuse_logs_and_receipts(net):
    for method in ("eth_getLogs", "eth_getTransactionReceipt", "eth_getBlockReceipts"):
        net.faults.errors[method] = "internal error"


def storage_writer(net, words):
    """Code that writes these words into the slots of whoever delegatecalls it, and logs nothing."""
    code = b"".join(
        b"\x7f" + word.to_bytes(32) + b"\x7f" + slot.to_bytes(32) + b"\x55"
        for slot, word in words.items()
    )
    net.set_code(WRITER, code)
    return WRITER


def with_module(treasury, watcher, module):
    treasury.safe.manage("enableModule(address)", module)
    assert told(alarms(watcher)) == [("safe-changed", "modules"), ("safe-transaction", 0)]


def create(net, watcher, signer):
    install(net, "1.4.1")
    owners = ["--owner", "cold", "--owner", account(1).address, "--threshold", 1]
    request = watcher.draft("safe", "create", "treasury", "--from", "cold", *owners)
    synced(watcher)
    watcher.ok("broadcast", signer.sign(request))
    return Safe(net, watcher.json("safe", "show", "treasury")["address"], keys=[account(1)])


def test_creating_and_funding_are_quiet(net, watcher, signer):
    safe = create(net, watcher, signer)
    net.fund(safe.address, ETHER)
    synced(watcher)
    net.reorg(2)
    synced(watcher)
    net.mine()
    synced(watcher)
    assert safe.nonce() == 0


def test_a_change_between_the_creation_and_the_first_sync(net, watcher, signer):
    create(net, watcher, signer).manage("changeThreshold(uint256)", 2)
    assert told(alarms(watcher)) == [("safe-changed", "threshold"), ("safe-transaction", 0)]


def test_all_that_we_do_is_quiet(treasury, watcher):
    token = treasury.add_token()
    treasury.complete(treasury.pay([*coin_rows(2), (BOB, 5, "USD", "t")]))
    approve = ["--to", token, "--function", "approve(address,uint256)", BOB, 5]
    treasury.execute_elsewhere(watcher.draft("call", "--from", "treasury", *approve))
    treasury.execute_elsewhere(watcher.draft("revoke", "--from", "treasury"))
    synced(watcher)
    rejected = only(treasury.send(CAROL, 1))["id"]
    treasury.execute_elsewhere(watcher.draft("cancel", rejected))
    change = ["--remove-owner", account(7).address, "--add-owner", BOB, "--add-owner", CAROL]
    treasury.execute_elsewhere(
        watcher.draft("safe", "change", "treasury", *change, "--threshold", 3)
    )
    synced(watcher)
    assert (treasury.safe.nonce(), treasury.safe.state().threshold) == (5, 3)


def test_a_permit_that_the_safe_signed_explains_one_use(net, treasury, watcher):
    token, safe = treasury.add_token("lawless"), treasury.safe.address
    request = draft_permit(watcher, token, net.faucet, 9 * USD, "treasury", safe)
    watcher.draft("show", only(request)["id"], "--owner", "cold/1")
    for check in (synced, alarms):
        net.send(token, calldata(PERMIT, safe, net.faucet, 9 * USD))
        net.send(token, calldata(PULL, safe, BOB, 5 * USD))
        found = check(watcher)
    assert [alarm["kind"] for alarm in found] == ["token-approved", "token-sent"]


def test_a_transaction_that_moves_nothing_is_an_alarm_once(treasury, watcher):
    rejection = treasury.safe.rejection()
    sent = treasury.safe.execute(rejection)
    watcher.ok("safe", "show", "treasury")
    (alarm,) = alarms(watcher)
    assert (alarm["kind"], alarm["safeNonce"], alarm["hash"]) == ("safe-transaction", 0, sent)
    assert alarm["safeTxHash"] == rejection.safe_tx_hash.to_0x_hex()
    synced(watcher, "--from-block", 0)


@pytest.mark.parametrize("is_drafted", [False, True])
def test_a_nonce_is_an_alarm_with_no_logs_receipts_or_calls(net, treasury, watcher, is_drafted):
    if is_drafted:
        treasury.send(BOB, 1)
    sent = treasury.safe.execute(treasury.safe.rejection())
    refuse_logs_and_receipts(net)
    net.faults.errors["eth_call"] = "internal error"
    (alarm,) = alarms(watcher)
    assert (alarm["kind"], alarm["safeNonce"], alarm["hash"]) == ("safe-transaction", 0, None)
    net.faults.errors.clear()
    synced(watcher)
    standing = watcher.json("alarm", "list")["alarms"]
    assert [(a["id"], a["hash"]) for a in standing] == [(alarm["id"], sent)]


def test_our_own_transactions_wait_out_a_refusal(net, treasury, watcher):
    treasury.add_token()
    treasury.execute_elsewhere(treasury.pay([(BOB, 1, "ETH"), (CAROL, 5, "USD")]))
    treasury.execute_elsewhere(watcher.draft("safe", "change", "treasury", "--threshold", 3))
    refuse_logs_and_receipts(net)
    for _ in range(2):
        assert watcher.run("sync").status == 1
    del net.faults.errors["eth_getLogs"]
    assert watcher.run("sync").status == 1
    net.faults.errors.clear()
    synced(watcher)
    assert watcher.json("alarm", "list")["alarms"] == []


def test_a_relayed_execution_is_found_with_no_logs(net, treasury, watcher):
    safe = treasury.safe
    relay(net, [(safe.address, safe.execution(treasury.transaction(treasury.send(BOB, 1))))])
    net.mine(3)
    net.faults.serves_logs = False
    synced(watcher)
    assert [entry["to"] for entry in entries(watcher, "treasury")] == [BOB]


def test_a_draft_that_cannot_be_shown_to_have_run_excuses_nothing(net, treasury, watcher):
    watcher.draft("safe", "change", "treasury", "--threshold", 3)
    safe = treasury.safe
    change = calldata("changeThreshold(uint256)", 3)
    relay(net, [(safe.address, safe.execution(safe.batch([(safe.address, 0, change)])))])
    net.faults.serves_logs = False
    net.faults.hidden_methods.add("eth_getBlockReceipts")
    assert told(alarms(watcher)) == [("safe-changed", "threshold"), ("safe-transaction", 0)]
    synced(watcher)


def test_a_modules_spending(net, treasury, watcher):
    with_module(treasury, watcher, net.faucet)
    treasury.send(BOB, 1)
    sent = treasury.safe.spend_by_module(BOB, ETHER)
    found = alarms(watcher)
    assert [(a["kind"], a["hash"]) for a in found] == [("safe-module", sent), ("coin-sent", sent)]
    assert found[0]["module"] == net.faucet
    synced(watcher)


def test_our_execution_does_not_excuse_the_same_loss_again(net, treasury, watcher):
    with_module(treasury, watcher, net.faucet)
    treasury.complete(treasury.send(BOB, 1))
    treasury.safe.spend_by_module(BOB, ETHER)
    net.mine(2)
    net.faults.serves_logs, net.faults.state_depth = False, 1
    assert ("coin-sent", ETHER) in [(a["kind"], int(a.get("amount", 0))) for a in alarms(watcher)]


def test_silent_changes_in_the_outer_transaction_of_ours(net, watcher, signer, pairing):
    install(net, "1.4.1")
    treasury = open_treasury(net, watcher, signer, pairing, version="1.5.0")
    safe = treasury.safe
    with_module(treasury, watcher, RELAYER)
    ours = treasury.transaction(watcher.draft("safe", "change", "treasury", "--add-owner", BOB))
    module_guard = int.from_bytes(keccak(b"module_manager.module_guard.address"))
    slots = dict.fromkeys((0, GUARD_SLOT, HANDLER_SLOT, module_guard), int(CAROL, 16))
    writer = storage_writer(net, slots | {4: 1})
    takeover = calldata(FROM_MODULE, writer, 0, b"", DELEGATECALL)
    relay(net, [(safe.address, safe.execution(ours)), (safe.address, takeover)])
    changed = ["fallbackHandler", "guard", "moduleGuard", "singleton", "threshold"]
    assert told(alarms(watcher)) == [*(("safe-changed", s) for s in changed), ("safe-module", None)]
    synced(watcher)


def test_a_theft_in_the_outer_transaction_of_ours(net, treasury, watcher):
    token, safe = treasury.add_token(), treasury.safe
    approve = ["--to", token, "--function", "approve(address,uint256)", RELAYER, 5 * USD]
    approve += ["--allow", "burn-address"]
    treasury.execute_elsewhere(watcher.draft("call", "--from", "treasury", *approve))
    ours = treasury.transaction(treasury.send(BOB, 5, "--token", "USD"))
    theft = (token, calldata(PULL, safe.address, CAROL, 5 * USD))
    unknown = (safe.address, safe.execution(safe.rejection(safe_nonce=2)))
    relay(net, [theft, (safe.address, safe.execution(ours)), unknown])
    assert [(a["kind"], a["to"]) for a in alarms(watcher)] == [
        ("safe-transaction", safe.address),
        ("token-sent", CAROL),
    ]


@pytest.mark.parametrize("is_signed_here", [True, False])
def test_a_discarded_transaction_is_ours_only_if_signed_here(net, watcher, signer, is_signed_here):
    safe = create_safe(net, [account(index) for index in (0, 1, 7)], 2)
    net.fund(safe.address, ETHER)
    watcher.ok("safe", "add", "treasury", safe.address)
    treasury = Treasury(net, watcher, signer, safe)
    request = treasury.send(BOB, 1)
    if is_signed_here:
        treasury.answer(request)
    watcher.ok("discard", only(request)["id"])
    discarded = treasury.transaction(request)
    safe.execute(discarded, {account(i).address: sign(discarded, account(i)) for i in (0, 7)})
    if is_signed_here:
        assert "was discarded, and has been executed" in watcher.ok("sync").text
    else:
        assert "discarded Safe transaction" in alarms(watcher)[0]["message"]
    assert treasury.entry(request)["state"] == "confirmed"


@pytest.mark.parametrize("victim", ["treasury", "cold/1"])
def test_a_wallets_unreadable_call_excuses_no_other_account(net, treasury, watcher, victim):
    token = treasury.add_token()
    holder = treasury.safe.address if victim == "treasury" else account(1).address
    net.token_transfer(token, holder, USD)
    # The contract calls the token with whatever follows the first four bytes of its calldata.
    thief = "0x" + "71" * 20
    net.set_code(thief, bytes.fromhex(f"60043603806004600037600060008260006000 73{token[2:]} 5af1"))
    approve = ["--to", token, "--function", "approve(address,uint256)", thief, USD]
    request = watcher.draft("call", "--from", victim, *approve)
    (treasury.complete if victim == "treasury" else treasury.answer)(request)
    synced(watcher)
    data = "0x12345678" + calldata(PULL, holder, CAROL, USD).hex()
    treasury.answer(watcher.draft("call", "--from", "cold", "--to", thief, "--data", data))
    assert [(a["kind"], a["address"]) for a in alarms(watcher)] == [("token-sent", holder)]


def test_a_plain_address_is_judged_as_a_safe_only_once_it_is_added(net, watcher):
    safe = create_safe(net, [account(7)], 1)
    watcher.ok("wallet", "add", "old", safe.address)
    safe.execute(safe.rejection())
    synced(watcher)
    safe.execute(safe.rejection())
    watcher.ok("safe", "add", "old", safe.address)
    safe.execute(safe.rejection())
    watcher.ok("safe", "add", "old", safe.address)
    assert told(alarms(watcher)) == [("safe-transaction", 2)]


def test_a_quiet_block_costs_the_same_with_a_queue(net, treasury, watcher):
    def cost():
        net.mine(3)
        net.reset_counts()
        synced(watcher)
        return sorted(net.methods()), net.full_blocks()

    synced(watcher)
    empty = cost()
    treasury.pay(coin_rows(2))
    assert (cost(), empty[1]) == (empty, 0)
