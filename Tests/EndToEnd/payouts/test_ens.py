"""ENS names, against a stand-in for the Universal Resolver."""

import eth_abi
import pytest
from eth_utils import keccak

from devnet import Devnet, calldata
from devnet.contracts import UNIVERSAL_RESOLVER
from harness import BOB, CAROL
from harness.payments import only, pay_arguments, payment, status

KIM = b"\x03kim\x03eth\x00"
NODE = keccak(keccak(bytes(32) + keccak(b"eth")) + keccak(b"kim"))
MAINNET = pytest.mark.parametrize("net", [{"chain_id": 1}], indirect=True)


def point(mainnet, address, chain_id=1):
    if not mainnet.code(UNIVERSAL_RESOLVER):
        mainnet.install("universal_resolver", UNIVERSAL_RESOLVER)
    if chain_id == 1:
        question, answer = calldata("addr(bytes32)", NODE), eth_abi.encode(["address"], [address])
    else:
        question = calldata("addr(bytes32,uint256)", NODE, 0x80000000 | chain_id)
        answer = eth_abi.encode(["bytes"], [bytes.fromhex(address[2:])])
    mainnet.send(
        UNIVERSAL_RESOLVER, calldata("set_record(bytes,bytes,bytes)", KIM, question, answer)
    )


@MAINNET
def test_the_address_is_stored_and_a_name_that_has_moved_is_refused(net, watcher):
    point(net, BOB)
    paying = pay_arguments(watcher.file("rows.csv", "to,amount,token\nKim.eth,1,ETH\n"))
    request = only(watcher.draft(*paying))
    assert (request["transaction"]["to"], request["claims"]["ensName"]) == (BOB, "kim.eth")

    point(net, CAROL)
    assert [(row["to"], row["name"]) for row in status(watcher, "june")] == [(BOB, "kim.eth")]
    assert f"kim.eth was {BOB}, and is now {CAROL}" in watcher.fails(3, "batch-changed", *paying)
    watcher.ok("discard", "june")
    watcher.fails(3, "batch-changed", *paying)


@MAINNET
def test_what_cannot_be_resolved_safely_is_refused(net, watcher):
    point(net, "0x" + "00" * 20)
    for name in ["kim.eth", "lee.eth"]:
        assert "no address" in watcher.fails(2, "not-found", *payment(name, 1))
    assert "ASCII" in watcher.fails(2, "unsupported", *payment("k\u0456m.eth", 1))
    net.send(UNIVERSAL_RESOLVER, calldata("set_offchain(bytes)", KIM))
    assert "web server" in watcher.fails(2, "unsupported", *payment("kim.eth", 1))


def test_another_chain_needs_a_node_of_ethereum_and_an_address_of_its_own(net, watcher):
    watcher.fails(2, "no-network", *payment("kim.eth", 1))
    with Devnet(chain_id=1) as mainnet:
        watcher.ok("network", "add", "ethereum", "--rpc", mainnet.url)
        point(mainnet, BOB)
        watcher.fails(2, "not-found", *payment("kim.eth", 1))
        point(mainnet, CAROL, net.chain_id)
        assert only(watcher.send("kim.eth", "1"))["transaction"]["to"] == CAROL
        added = watcher.json("contact", "add", "kim", "kim.eth")["contacts"]
        assert added == [{"name": "kim", "address": CAROL, "chainIds": [net.chain_id]}]
