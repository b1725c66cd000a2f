"""What the tests of the watcher's payments share."""

import json
from pathlib import Path

from eth_utils import to_checksum_address

from devnet import ETHER, GWEI
from harness import CAROL, account

CHEAP = ["--max-fee", "10gwei", "--tip", "1gwei"]
SEND, LOOKUP = "eth_sendRawTransaction", "eth_getTransactionByHash"


def requests_in(path: Path):
    return json.loads(path.read_text())["requests"]


def only(path: Path):
    """The one request in a file."""
    (request,) = requests_in(path)
    return request


def hashes(response: Path):
    return [item["hash"] for item in json.loads(response.read_text())["responses"]]


def number(request, field):
    return int(request["transaction"][field], 16)


def nonces(path: Path):
    return [number(request, "nonce") for request in requests_in(path)]


def status(watcher, *reference):
    return watcher.json("status", *reference)["transactions"]


def state(watcher, request):
    (entry,) = status(watcher, request["id"])
    return entry["state"]


def states(result):
    return [entry["state"] for entry in result["transactions"]]


def signed_elsewhere(request, **changes):
    """The raw transaction, as another tool with the same key would sign it."""
    transaction = request["transaction"] | changes
    if transaction["type"] == "0x0":
        del transaction["type"]
    return account().sign_transaction(transaction).raw_transaction.to_0x_hex()


def other_wallet_sends(net, key=None, nonce=0):
    """A transaction that stays in the pool, and pays more than the going fee."""
    net.automine = False
    fees = {"maxFeePerGas": 90 * GWEI, "maxPriorityFeePerGas": 40 * GWEI}
    price = fees if net.london else {"gasPrice": 90 * GWEI}
    fields = {"to": CAROL, "value": ETHER, "nonce": nonce, "gas": 21000, "chainId": 1337}
    return net.rpc(
        SEND, (key or account()).sign_transaction(fields | price).raw_transaction.to_0x_hex()
    )


def finalise(net):
    net.set_finality_depth(1)
    net.mine(2)


def payee(index):
    """Addresses that differ at both ends, so that none looks like another."""
    return to_checksum_address(f"0x{index + 1:04x}{'ab' * 16}{index + 1:04x}")


def pay_arguments(path, *more, batch="june"):
    return ["pay", path, "--from", "cold", "--batch", batch, *more]


def payment(to, amount, *more):
    return ["send", "--from", "cold", "--to", to, "--amount", amount, *more]
