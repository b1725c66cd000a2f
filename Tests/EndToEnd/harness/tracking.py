"""What the tests of holdings, history and the alarm share."""

import subprocess
import time
from contextlib import contextmanager

from eth_account import Account
from eth_utils import to_checksum_address

from devnet import ETHER, GWEI
from harness import ALICE, BOB, account, record
from harness.payments import only, signed_elsewhere

USD = 10**6
PULL = "transferFrom(address,address,uint256)"
PERMIT = "permit(address,address,uint256)"


def add_token(watcher, net, kind="standard", symbol="USD", amount=1000 * USD):
    token = net.deploy_token(kind, symbol, 6, ALICE, amount)
    watcher.ok("token", "add", token)
    return token


def mine_draft(net, path):
    """Someone signs the draft and sends it, and the watcher is not told."""
    return net.rpc("eth_sendRawTransaction", signed_elsewhere(only(path)))


def approve(watcher, net, token, spender):
    call = ["--to", token, "--function", "approve(address,uint256)", spender, 1000 * USD]
    mine_draft(net, watcher.draft("call", "--from", "cold", *call))


def losses(found):
    return [(alarm["kind"], int(alarm["amount"])) for alarm in found]


def draft_safe_payment(watcher, safe, to, value=0, data=b""):
    fields = [("to", "address", to), ("value", "uint256", value)]
    fields += [("data", "bytes", "0x" + data.hex()), ("operation", "uint8", 0)]
    fields += [(name, "uint256", 0) for name in ("safeTxGas", "baseGas", "gasPrice")]
    fields += [(name, "address", "0x" + "00" * 20) for name in ("gasToken", "refundReceiver")]
    fields += [("nonce", "uint256", 0)]
    order = {
        "types": {"SafeTx": [{"name": name, "type": kind} for name, kind, _ in fields]},
        "primaryType": "SafeTx",
        "domain": {"chainId": 1337, "verifyingContract": safe},
        "message": {name: value for name, _, value in fields},
    }
    path = watcher.file("order.json", order)
    return watcher.draft("message", "--from", "cold", "--typed-data", path)


def draft_permit(watcher, token, spender, amount, wallet="cold", owner=ALICE):
    names = {
        "owner": "address",
        "spender": "address",
        "value": "uint256",
        "nonce": "uint256",
        "deadline": "uint256",
    }
    permit = {
        "types": {"Permit": [{"name": name, "type": kind} for name, kind in names.items()]},
        "primaryType": "Permit",
        "domain": {"name": "USD", "chainId": 1337, "verifyingContract": token},
        "message": dict(zip(names, (owner, spender, amount, 0, 2**40), strict=True)),
    }
    path = watcher.file("permit.json", permit)
    return watcher.draft("message", "--from", wallet, "--typed-data", path)


def steal(net, to, data=b"", value=0):
    """A transaction by the watched key that was never drafted."""
    return net.send(to, data, value, key=account().key)


def delegate(net, target, nonce):
    """A sponsor's transaction carries the watched key's authorization."""
    sponsor = Account.create()
    net.fund(sponsor.address, ETHER)
    grant = account().sign_authorization({"chainId": 1337, "address": target, "nonce": nonce})
    fees = {"gas": 100_000, "maxFeePerGas": 10 * GWEI, "maxPriorityFeePerGas": GWEI}
    fields = {"chainId": 1337, "nonce": 0, "to": BOB, "authorizationList": [grant]} | fees
    net.rpc("eth_sendRawTransaction", sponsor.sign_transaction(fields).raw_transaction.to_0x_hex())


def lookalike(address):
    return to_checksum_address(address[:6] + "7" * 32 + address[-4:])


def entries(watcher, *options):
    return watcher.json("history", *options)["entries"]


def amounts(watcher, *options):
    return [int(entry["amount"]) for entry in entries(watcher, *options)]


def fee_of(net, tx_hash):
    receipt = net.rpc("eth_getTransactionReceipt", tx_hash)
    return int(receipt["gasUsed"], 16) * int(receipt["effectiveGasPrice"], 16)


def synced(watcher, *options):
    """Syncs, and expects neither an alarm nor a remainder."""
    result = watcher.json("sync", *options)
    assert (result["alarms"], result["unexplained"]) == ([], [])


def alarms(watcher, *options):
    """Syncs, and expects it to find alarms."""
    outcome = watcher.run("--json", "sync", *options)
    assert (outcome.status, outcome.json.get("error", {}).get("code")) == (3, "alarm"), outcome.text
    return outcome.json["alarms"]


def use_explorer(watcher, net, explorer):
    url = explorer.url + "?apikey=SECRETKEY"
    watcher.ok("network", "add", "dev", "--rpc", net.url, "--explorer-api", url, "--force")


@contextmanager
def running(watcher, *arguments):
    """In the background, with its standard error in `notes.txt`. It ends by being killed."""
    with (watcher.folder / "notes.txt").open("w") as notes:
        process = subprocess.Popen(
            watcher.command(*arguments),
            cwd=watcher.folder,
            env=watcher.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=notes,
        )
    try:
        yield process
    finally:
        record.note(process.args, process.poll(), (watcher.folder / "notes.txt").read_bytes())
        process.kill()
        process.wait()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
