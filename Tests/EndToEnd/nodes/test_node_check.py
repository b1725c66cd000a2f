"""`make node-check`, which reaches the test chain as it would any node: by its URL alone."""

import os
import subprocess
import sys
import threading

import pytest

from devnet import ETHER
from harness import REPOSITORY, account
from node_check.errors import BadInput
from node_check.inputs import LoopbackURL

FUNDER = account(9)
FOLDERS = ("scripts", "Tests/Devnet", "Tests/EndToEnd")


@pytest.fixture
def key(tmp_path, net):
    net.fund(FUNDER.address, 2 * ETHER)
    path = tmp_path / "key.txt"
    path.write_text(FUNDER.key.to_0x_hex() + "\n")
    return path


def node_check(url, key):
    return subprocess.run(
        [sys.executable, "-m", "node_check", url, key],
        env=os.environ | {"PYTHONPATH": ":".join(str(REPOSITORY / name) for name in FOLDERS)},
        capture_output=True,
        text=True,
    )


def assert_passes(net, key):
    done = node_check(net.url, key)
    assert done.returncode == 0, done.stdout + done.stderr
    assert [line.split()[0] for line in done.stdout.splitlines()[1:]] == ["ok"] * 9


def test_it_passes_on_a_node_that_mines_and_finalises_at_once(net, key):
    net.set_finality_depth(0)
    net.use_profile("geth")
    assert_passes(net, key)


def test_it_passes_under_amsterdam_on_a_node_that_mines_by_the_clock(net, key):
    net.activate_amsterdam()
    net.automine = False
    has_ended = threading.Event()

    def mine():
        while not has_ended.wait(0.5):
            net.mine()

    miner = threading.Thread(target=mine)
    miner.start()
    try:
        assert_passes(net, key)
    finally:
        has_ended.set()
        miner.join()


def test_it_names_the_scenario_that_fails(net, key):
    net.faults.results["eth_getBalance"] = hex(5 * ETHER)
    done = node_check(net.url, key)
    assert done.returncode == 1
    assert "FAILED  pay the coin: the payee's balance of ETH is" in done.stdout


@pytest.mark.parametrize("net", [{"chain_id": 1}], indirect=True)
def test_a_real_networks_node_is_refused_even_on_loopback(net, key):
    done = node_check(net.url, key)
    assert (done.returncode, net.methods()) == (2, ["eth_chainId"])
    assert "the chain id of mainnet" in done.stderr


def test_bad_input_is_refused_before_anything_is_sent(net, key, tmp_path):
    (tmp_path / "words.txt").write_text("not a key")
    (tmp_path / "poor.txt").write_text(account(8).key.hex())
    for url, path, words in [
        ("", key, "name a node and a key"),
        (net.url.replace("//", "//user@"), key, "loopback"),
        (net.url, tmp_path / "absent.txt", "cannot read the key"),
        (net.url, tmp_path / "words.txt", "64 hex digits"),
        (net.url, tmp_path / "poor.txt", "less than 1 coin"),
    ]:
        done = node_check(url, path)
        assert (done.returncode, words in done.stderr) == (2, True), done.stderr
    assert net.methods() == ["eth_chainId", "eth_getBalance"]


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "127.8.9.10", "[::1]"])
def test_loopback_urls_are_read(host):
    assert str(LoopbackURL.parse(f"http://{host}:8545/rpc")) == f"http://{host}:8545/rpc"


@pytest.mark.parametrize(
    "authority",
    [
        "node.invalid:8545",
        "192.0.2.1:8545",
        "127.0.0.1.invalid:8545",
        "localhost:8545@node.invalid",
        "127.0.0.1:99999",
        "127.0.0.1",
    ],
)
def test_other_urls_are_not(authority):
    """This only parses text. Nothing is dialled."""
    with pytest.raises(BadInput, match="loopback"):
        LoopbackURL.parse(f"http://{authority}")
