"""`setup`, with a person at a terminal. No test lets it get as far as dialling a public node."""

import pytest

from devnet import ETHER, Devnet
from harness import ALICE, pictures
from harness.signing import KEY, KEY_ADDRESS, importing

CTRL_C = "\x03"
NODE, CHECK, SOURCE, SAME = "or `public`: ", "[yes]: ", "or `scanner`: ", "digit? (yes or no): "


def started(watcher, *options):
    return watcher.at_terminal("setup", *options, columns=100, rows=80)


def stop_at(terminal, question):
    terminal.expect(question)
    terminal.press(CTRL_C)
    assert terminal.finish() == 3
    assert "What is done is kept" in terminal.text and terminal.echoes


def pair_and_finish(terminal):
    terminal.expect(ALICE)
    terminal.answer(SAME, "y")
    terminal.answer("[savings]: ", "")
    terminal.expect("up to block")
    assert terminal.finish() == 0


def watched(watcher):
    return {w["name"]: w["addresses"] for w in watcher.json("wallet", "list")["wallets"]}


def chosen(watcher):
    return [n["name"] for n in watcher.json("network", "list")["networks"] if n["chosen"]]


@pytest.fixture
def connected(blank_watcher, net):
    blank_watcher.ok("network", "add", "dev", "--rpc", net.url)
    return blank_watcher


@pytest.mark.parametrize(
    ("net", "name"), [({}, "private"), ({"chain_id": 1}, "mainnet")], indirect=["net"]
)
def test_from_nothing_to_a_synced_wallet(blank_watcher, net, pairing, name):
    net.fund(ALICE, ETHER)
    home = ["--home", "elsewhere"]
    with started(blank_watcher, *home) as terminal:
        terminal.expect("learns your IP address")
        terminal.answer(NODE, net.url)
        terminal.answer(f"[{name}]: ", "")
        terminal.answer(CHECK, "")
        terminal.expect("Block receipts")
        terminal.answer(SOURCE, str(pairing))
        pair_and_finish(terminal)
    assert not blank_watcher.home.exists()
    blank_watcher.env["COLDPAIR_HOME"] = "elsewhere"
    assert (chosen(blank_watcher), watched(blank_watcher)) == ([name], {"savings": [ALICE]})
    net.fund(ALICE, 2 * ETHER)
    blank_watcher.ok("sync")
    assert [e["amount"] for e in blank_watcher.json("history")["entries"]] == [str(2 * ETHER)]


def test_bad_answers_are_asked_again(blank_watcher, net, signer, pairing):
    with Devnet() as gone:
        closed = gone.url
    signer.ok(*importing(signer, "other", "key", KEY))
    other = signer.pair("other")

    def refused(question, answer, cause):
        terminal.answer(question, answer)
        terminal.expect(cause)

    with started(blank_watcher) as terminal:
        terminal.answer(NODE, "")
        refused(NODE, "my node", "error: ")
        refused(NODE, closed, "error: ")
        terminal.answer(NODE, net.url)
        refused("[private]: ", "mainnet", "chain id")
        terminal.answer("[private]: ", "dev")
        refused(CHECK, "perhaps", "neither yes nor no")
        terminal.answer(CHECK, "No")
        refused(SOURCE, "missing.json", "missing.json")
        refused(SOURCE, str(blank_watcher.file("notes.txt", "hello")), "error: ")
        refused(SOURCE, "camera", "no-camera is not there")
        refused(SOURCE, f"~/{other.name}", KEY_ADDRESS)
        terminal.answer(SAME, "")
        refused(SAME, "no", "not kept")
        refused(SOURCE, f"'{pairing}' ", ALICE)
        terminal.answer(SAME, "YES")
        refused("[savings]: ", "a/b", "error: ")
        terminal.answer("[savings]: ", "cold")
        assert terminal.finish() == 0
    assert (chosen(blank_watcher), watched(blank_watcher)) == (["dev"], {"cold": [ALICE]})


@pytest.mark.parametrize("source", ["camera", "scanner"])
def test_the_pairing_can_be_scanned(connected, signer, source):
    frames = signer.pair("cold", "ur").read_text().split()
    connected.env["COLDPAIR_CAMERA"] = str(connected.file("clip.y4m", pictures.film(frames)))
    with started(connected) as terminal:
        terminal.answer(CHECK, "n")
        terminal.answer(SOURCE, source)
        if source == "scanner":
            terminal.answer("Scan the code now", "\r".join(frames * 2))
        pair_and_finish(terminal)
    assert watched(connected) == {"savings": [ALICE]}


def test_it_goes_on_where_it_stopped(blank_watcher, net, pairing):
    with started(blank_watcher) as terminal:
        terminal.answer(NODE, net.url)
        terminal.answer("[private]: ", "")
        terminal.answer(CHECK, "")
        terminal.answer(SOURCE, str(pairing))
        stop_at(terminal, SAME)
    assert watched(blank_watcher) == {}, "an address that nobody compared is not watched"
    with started(blank_watcher) as terminal:
        terminal.expect("Done already: private")
        terminal.answer(CHECK, "")
        terminal.answer(SOURCE, str(pairing))
        pair_and_finish(terminal)
    with started(blank_watcher) as terminal:
        terminal.expect("Done already: 1 wallet")
        terminal.expect("up to block")
        assert terminal.finish() == 0


def test_a_node_that_fails_its_check_stops_it_with_a_way_on(connected, net):
    net.faults.raw_reply = (403, b"")
    with started(connected) as terminal:
        terminal.answer(CHECK, "")
        terminal.expect("network add dev --rpc URL --force")
        assert terminal.finish() == 1


def test_public_nodes_are_chosen_only_after_a_warning(blank_watcher):
    with started(blank_watcher) as terminal:
        terminal.answer(NODE, "public")
        terminal.answer("[mainnet]: ", "callisto")
        terminal.answer("[mainnet]: ", "")
        terminal.expect("Strangers run https://")
        terminal.answer("Use them? (yes or no): ", "no")
        terminal.expect(NODE)
        assert chosen(blank_watcher) == []
        terminal.press("Public\r")
        terminal.answer("[mainnet]: ", "Sepolia")
        terminal.answer("Use them? (yes or no): ", "yes")
        stop_at(terminal, CHECK)
    assert chosen(blank_watcher) == ["sepolia"]


def test_without_a_terminal_it_names_the_commands(blank_watcher):
    done = blank_watcher.run("setup")
    assert done.status == 2
    assert all(name in done.text for name in ("network add", "network check", "wallet add", "sync"))
    blank_watcher.fails(2, "no-terminal", "setup")
    assert not blank_watcher.home.exists()
