"""Each mistake on the round trip gets its own message and status, and nothing is lost by it."""

import json

import pytest

from devnet import ETHER
from harness import ALICE, BOB, CAROL, Watcher, account, pictures


def send(to=BOB, amount="1"):
    return ["send", "--from", "cold", "--to", to, "--amount", amount]


def states(watcher):
    return [payment["state"] for payment in watcher.json("status")["transactions"]]


def test_a_draft_that_fails_reserves_no_nonce(net, watcher):
    twins = [net.deploy_token("standard", "USD", 6, ALICE, 10**6) for _ in range(2)]
    for token in twins:
        watcher.ok("token", "add", token)

    assert "checksum" in watcher.fails(2, "bad-checksum", *send(to=BOB[:-1] + "D"))
    watcher.fails(2, "bad-address", *send(to=BOB[:-1]))
    assert "EUR" in watcher.fails(2, "not-found", *send(), "--token", "EUR")
    ambiguous = watcher.fails(2, "ambiguous", *send(), "--token", "USD")
    assert all(token in ambiguous for token in twins)
    watcher.fails(3, "insufficient-funds", *send(amount="10"))
    watcher.fails(3, "insufficient-funds", *send(amount="1.000001"), "--token", twins[0])
    watcher.fails(2, "usage", *send(), "--out", "request.txt")
    watcher.fails(2, "exists", *send(), "--out", watcher.file("taken.json", "mine"))
    watcher.fails(1, "disk", *send(), "--out", "no-such-folder/request.json")

    assert (watcher.folder / "taken.json").read_text() == "mine"
    assert states(watcher) == []
    assert watcher.json(*send())["requests"][0]["transaction"]["nonce"] == "0x0"


def test_a_wrong_password_signs_nothing(watcher, signer):
    request = watcher.send(BOB, "1")
    wrong = ["--password-file", signer.file("wrong.txt", "not it")]
    signer.fails(3, "wrong-password", "sign", request, "--yes", *wrong, "--out", "response.json")
    assert not (signer.folder / "response.json").exists()
    assert signer.sign(request).exists()


@pytest.mark.parametrize(
    ("form", "code"),
    [("json", "malformed"), ("ur", "incomplete"), ("png", "bad-picture"), ("gif", "bad-picture")],
)
def test_a_file_cut_short_is_refused(watcher, signer, form, code):
    request = watcher.send(BOB, "1", "--fragment", 40, form=form)
    request.write_bytes(request.read_bytes()[: request.stat().st_size // 3])
    signer.fails(2, code, "review", request)


def test_input_that_is_missing_or_empty_is_named(signer):
    assert "gone.json" in signer.fails(2, "unreadable", "review", "gone.json")
    assert "empty.json" in signer.fails(2, "wrong-kind", "review", signer.file("empty.json", ""))
    signer.fails(2, "wrong-kind", "review", "-")
    signer.fails(2, "usage", "review")


def test_the_wrong_code_says_what_it_is(net, watcher, signer, pairing):
    old = signer.sign(watcher.send(BOB, "1"), form="png")
    watcher.ok("broadcast", old, "--wait")
    request = watcher.send(CAROL, "2", form="png")
    before = states(watcher)
    pictures.draw("https://example.org/menu").save(watcher.folder / "menu.png")

    assert "a pairing" in watcher.fails(2, "wrong-kind", "broadcast", signer.pair(form="png"))
    assert "a request" in watcher.fails(2, "wrong-kind", "broadcast", request)
    assert "not a request" in watcher.fails(2, "wrong-kind", "broadcast", "menu.png")
    assert "a response" in signer.fails(2, "wrong-kind", "review", old)
    assert "a pairing" in signer.fails(2, "wrong-kind", "review", pairing)
    assert "confirmed" in watcher.ok("broadcast", old).text

    assert states(watcher) == before
    assert (net.balance(BOB), net.balance(CAROL)) == (ETHER, 0)


@pytest.mark.parametrize("form", ["json", "ur"])
def test_a_response_to_another_watchers_draft_is_refused(net, watcher, signer, pairing, form):
    other = Watcher(watcher.folder, home="other")
    other.ok("network", "add", "dev", "--rpc", net.url)
    other.ok("wallet", "add", "cold", pairing)
    watcher.send(BOB, "1")

    watcher.fails(3, "no-draft", "broadcast", signer.sign(other.send(CAROL, "2"), form=form))
    assert states(watcher) == ["unsigned"]
    assert "eth_sendRawTransaction" not in net.methods()


def test_a_signature_of_other_bytes_or_another_key_is_refused(net, watcher, signer):
    requests = [watcher.send(BOB, "1"), watcher.send(CAROL, "2")]
    files = [json.loads(signer.sign(request).read_text()) for request in requests]
    first, second = (file["responses"][0] for file in files)
    stranger = account(1).unsafe_sign_hash(b"\x01" * 32).signature.to_0x_hex()

    for forged in [
        second | {"id": first["id"]},
        first | {"signature": second["signature"]},
        {"id": first["id"], "signature": second["signature"]},
        {"id": first["id"], "signature": stranger},
    ]:
        response = watcher.file("forged.json", files[0] | {"responses": [second, forged]})
        watcher.fails(3, "wrong-signature", "broadcast", response)
    assert states(watcher) == ["unsigned", "unsigned"]
    assert "eth_sendRawTransaction" not in net.methods()
