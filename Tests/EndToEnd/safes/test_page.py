"""A Safe's queue on the page, and what a site gets of a Safe."""

import io
import json

from PIL import Image, ImageSequence
from playwright.sync_api import expect

from devnet import ETHER
from harness import ALICE, BOB, CAROL, account, pictures
from harness.bridge import BURN, PAYMENT, until
from harness.browser import READ_PICTURE, download, press, visit
from harness.payments import finalise, only, payee
from harness.safes import create_safe
from harness.treasury import coin_rows

SECOND, THIRD = account(1).address, account(7).address
MARKUP = "<img src=x> rent"


def queue(bridge):
    (safe,) = bridge.page("state")["safes"]
    return safe["queue"]


def scan_code(page, program):
    code = page.locator("details[open]").get_by_alt_text("The request as a QR code")
    until(lambda: code.evaluate("(image) => image.naturalWidth"))
    animation = Image.open(io.BytesIO(bytes(code.evaluate(READ_PICTURE))))
    frames = [text for frame in ImageSequence.Iterator(animation) for text in pictures.scan(frame)]
    return program.file("scanned.ur", "\n".join(frames))


def test_two_owners_pay_from_the_page(net, treasury, watcher, signer, bridge, browser):
    watcher.ok("contact", "add", "ceo", THIRD)
    page = visit(browser, bridge.url)
    safe, card = page.locator("#safes"), page.locator("#drafts")
    page.get_by_label("From").first.select_option("treasury")
    for name, text in {"to": BOB, "amount": "3", "memo": MARKUP}.items():
        page.locator(f"#send [name={name}]").fill(text)
    press(page, "Draft payment")
    expect(card).to_contain_text("Safe treasury, nonce 0 · for cold")
    expect(safe).to_contain_text(MARKUP)
    assert safe.locator("img").count() == 0

    page.locator("#file").set_input_files(signer.sign(scan_code(page, signer), form="png"))
    expect(safe).to_contain_text("1 of 2, waiting for cold/1 or ceo")
    expect(card).to_be_empty()
    shared = json.loads(download(page, "Save for a co-owner", watcher).read_text())
    assert shared == watcher.json("safe", "share", shared["transactions"][0]["safeTxHash"])

    page.get_by_label("Owner who signs").select_option(label="ceo")
    press(page, "Show request")
    expect(card).to_contain_text(THIRD)
    assert only(download(page, "Save as file", watcher))["from"] == THIRD

    press(page, "Draft execution")
    expect(safe).to_contain_text("Its execution waits for the signer.")
    expect(card).not_to_contain_text("for ceo")
    page.locator("#file").set_input_files(signer.sign(download(page, "Save as file", signer)))
    expect(safe.locator(".state")).to_have_text("confirmed")
    expect(page.locator("#payments")).to_contain_text("Execute nonce 0 of the Safe treasury: pay 3")
    assert net.balance(BOB) == 3 * ETHER


def test_a_payroll_is_rejected_and_discarded_on_the_page(treasury, watcher, bridge, browser):
    treasury.answer(treasury.pay(coin_rows(2)))
    page = visit(browser, bridge.url)
    page.set_viewport_size({"width": 360, "height": 800})
    rows = page.get_by_label("The queue of treasury").get_by_role("listitem")
    expect(rows).to_contain_text(["Nonce 0: pay 2 rows"])
    press(page, "Draft rejection")
    expect(rows).to_have_count(2)
    expect(page.locator("#drafts .review")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    rejection = treasury.transaction(download(page, "Save as file", watcher))
    assert rejection.safe_tx_hash == treasury.safe.rejection().safe_tx_hash

    press(rows.filter(has_text="pay 2 rows"), "Discard")
    expect(page.locator("#safes-status")).to_contain_text(
        "stays valid until the Safe has used nonce 0"
    )
    expect(rows).to_contain_text(["reject whatever else has this nonce"])
    assert treasury.queue("june")[0]["state"] == "discarded"


def test_the_poll_asks_no_node_and_follows_what_the_chain_route_learns(net, treasury, bridge):
    request = treasury.send(BOB, 1)
    treasury.answer(request)
    treasury.answer(treasury.watcher.draft("show", only(request)["id"]))
    treasury.execute_elsewhere(request)
    net.calls.clear()
    (entry,) = queue(bridge)
    assert (entry["state"], entry["isExecutable"], net.calls) == ("ready", True, [])
    bridge.page("chain")
    assert [(e["state"], e["isExecutable"]) for e in queue(bridge)] == [("confirmed", False)]
    finalise(net)
    bridge.page("chain")
    assert queue(bridge) == []


def test_a_payrolls_review_has_its_total_and_a_line_for_each_row(treasury, bridge):
    treasury.pay(coin_rows(3, amount=2))
    review = bridge.page("review", {"id": "june"})
    lines = {line["label"]: line["value"] for line in review["lines"]}
    assert review["summary"].startswith(f"3 payments from {treasury.safe.address}")
    assert (lines["Sent in all"], lines["3"]) == ("6 ETH", f"2 ETH to {payee(2)}")


def test_a_long_queue_is_cut_with_what_is_open_first(treasury, bridge):
    payment = {"chainId": 1337, "from": "treasury", "to": BOB}
    for number in range(21):
        assert "id" in bridge.page("send", payment | {"amount": f"1.{number:02}"})
        if number == 0:
            treasury.safe.execute(treasury.safe.rejection())
    (safe,) = bridge.page("state")["safes"]
    assert ([entry["nonce"] for entry in safe["queue"]], safe["unlisted"]) == ([*range(1, 21)], 1)


def test_a_safes_danger_needs_consent_and_its_faults_are_named(treasury, bridge):
    burn = {"chainId": 1337, "from": "treasury", "to": BURN["to"], "amount": "1"}
    findings = bridge.page("send", burn)["review"]["findings"]
    assert queue(bridge) == []
    id = bridge.page("send", burn | {"allow": [finding["code"] for finding in findings]})["id"]
    for route, fields, code in [
        ("safe-execute", {"from": "cold"}, "incomplete"),
        ("request", {"owner": CAROL}, "not-ours"),
        ("safe-reject", {"id": "nothing"}, "not-found"),
    ]:
        assert bridge.page(route, {"id": id} | fields)["error"]["code"] == code
    assert len(queue(bridge)) == 1


def test_a_site_is_told_what_to_connect_in_place_of_a_safe(net, treasury, watcher, bridge):
    advice = "connect an owner's wallet"
    assert advice in watcher.fails(
        2, "unsupported", "site", "allow", "local", "--wallet", "treasury"
    )
    refusal = bridge.page("allow", {"origin": "local", "wallet": "treasury"})
    assert advice in refusal["error"]["message"]
    assert bridge.call("eth_accounts")["result"] == []

    late = create_safe(net, [ALICE], 1).address
    watcher.ok("wallet", "add", "late", late)
    watcher.ok("site", "allow", "local", "--wallet", "late")
    watcher.ok("safe", "add", "late", late)
    for call in [("personal_sign", "hi", late), ("eth_sendTransaction", PAYMENT | {"from": late})]:
        assert advice in bridge.call(*call)["error"]["message"]
    assert bridge.is_idle()


def test_what_an_owner_signs_for_safes_app_joins_the_queue(net, treasury, watcher, bridge):
    app = "https://app.example.org"
    watcher.ok("site", "allow", app, "--wallet", "cold")
    theirs = treasury.safe.transaction(BOB, ETHER)
    typed = theirs.eip712_structured_data
    typed["message"]["data"] = "0x"
    call = bridge.begin("eth_signTypedData_v4", ALICE, json.dumps(typed), Origin=app)
    reply = bridge.page("answer", bridge.sign().read_bytes())
    assert (reply["signed"], reply["safeTransactions"]) == (1, 1)
    theirs.signatures = bytes.fromhex(call.result()["result"][2:])
    assert theirs.signers == [ALICE]

    (entry,) = queue(bridge)
    assert (entry["safeTxHash"], entry["signedBy"]) == (theirs.safe_tx_hash.to_0x_hex(), ["cold"])
    assert entry["approvers"] == [{"name": "cold/1", "address": SECOND}]
    bridge.page("safe-execute", {"id": entry["safeTxHash"], "from": SECOND})
    bridge.answer()
    assert net.balance(BOB) == ETHER
