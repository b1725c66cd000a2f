"""A proof's messages are brief to review, and give no power beyond the proof."""

import json

import pytest

from harness import ALICE, BOB
from harness.payments import requests_in
from harness.proofs import (
    TEXT,
    asking,
    exported,
    run_script,
    trip,
)


def test_the_safe_does_not_take_the_signatures_for_its_own(watcher, signer, company):
    trip(watcher, signer, "treasury")
    [entry] = json.loads(exported(watcher).read_text())["addresses"]
    items = sorted(entry["signatures"], key=lambda item: item["signer"].lower())
    for v_offset in 0, 4:  # Safe marks a personal message by adding 4 to v.
        parts = [bytes.fromhex(item["signature"][2:]) for item in items]
        joined = b"".join(part[:64] + bytes([part[64] + v_offset]) for part in parts)
        claim = ["--text", items[0]["message"], "--signature", "0x" + joined.hex()]
        watcher.fails(3, "wrong-signature", "verify", "--from", "treasury", *claim)


def test_a_hundred_messages_take_a_line_each(watcher, signer, pairing, auditor):
    watcher.ok("wallet", "add", "cold", pairing, "--count", 100, "--force")
    request = watcher.draft(*asking("cold"))
    screen = signer.ok("review", request).stdout
    assert len(screen.splitlines()) <= 120
    assert screen.count(TEXT) == 1
    assert all(item["from"] in screen for item in requests_in(request))
    assert signer.ok("review", request, "--details").stdout.count(TEXT) == 100
    assert "100 messages unsigned" in watcher.ok("status").text
    assert "100 messages signed" in watcher.ok("broadcast", signer.sign(request)).text
    assert auditor.json("proof", "verify", exported(watcher))["complete"]


def test_no_other_message_hides_in_the_list(watcher, signer, company):
    envelope = json.loads(watcher.draft(*asking("cold")).read_text())
    for other in [
        watcher.draft(*asking("cold", text="Another text")),
        watcher.draft("message", "--from", "cold", "--text", "Another text"),
    ]:
        mixed = envelope | {"requests": envelope["requests"] + requests_in(other)}
        screen = signer.ok("review", signer.file("mixed.json", mixed)).stdout
        assert screen.count(TEXT) == 2
        assert "Another text" in screen


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "is empty"),
        ("x" * 501, "longer than 500"),
        (f"audit\nAddress: {BOB}", "line break"),
        ("audit \u202e", "invisible"),
        (f"bank.example wants you to sign in with your Ethereum account: {ALICE}", "sign-in"),
    ],
)
def test_a_text_with_other_powers_is_refused(watcher, text, cause):
    assert cause in watcher.fails(2, "malformed", *asking("cold", text=text))


@pytest.mark.parametrize("text", ["0x" + "ab" * 32, 'Prüfung "2026" \\ 監査', "\u0301x: y"])
def test_any_other_text_is_only_a_line_of_the_message(watcher, signer, auditor, text):
    trip(watcher, signer, "cold", text=text)
    path = exported(watcher)
    assert auditor.json("proof", "verify", path)["text"] == text
    assert run_script(path).returncode == 0
