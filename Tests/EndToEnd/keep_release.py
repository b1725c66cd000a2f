"""Uses the built programs as a person would, and keeps what they store in Tests/Released/VERSION.

`make keep` runs it, once for each release that changes a format. To try it first, give it
another folder, and name that in COLDPAIR_KEPT for storage/test_released.py.
"""

import json
import shutil
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from devnet import ETHER, Devnet, Explorer, calldata
from devnet.safe import install
from harness import ALICE, BOB, CAROL, Signer, Watcher, account
from harness.bridge import BURN, TYPED_DATA, Bridge, rpc
from harness.guide_stage import DESCRIPTOR
from harness.payments import finalise, only, payee
from harness.proxy import socks_proxy
from harness.recovery import export, recovering
from harness.released import (
    ALLOWED,
    OPEN_CHAIN,
    RELEASED,
    new_nodes,
    signer_readings,
    watcher_readings,
)
from harness.signing import KEY, OTHER_WORDS, consent, importing, item, payment, sign
from harness.tracking import PERMIT, USD, add_token, alarms, draft_permit, lookalike, steal, synced

COLD = ["--from", "cold"]
SALARIES = f"""name,to,amount,priced in,token,reference,memo
Dana,{payee(1)},1000,EUR,ETH,april-1,Wage
Emil,{payee(2)},0.25,ETH,ETH,april-2,
"""
KEPT_FILES = [
    *("pairing.*", "requests.*", "responses.*", "*backup*", "june.csv", "shares.txt"),
    *("safe-*.json", "proof.json", "export.*"),
]
PAYROLL = f"to,amount,token,reference,memo\nbob,0.5,ETH,june-1,Café\n{CAROL},0.25,ETH,june-2,\n"


def furnish_vault(signer):
    signer.import_mnemonic("cold")
    signer.ok(*importing(signer, "key", "key", KEY))
    passphrase = ["--passphrase-file", signer.file("passphrase.txt", "a passphrase\n")]
    hidden = importing(signer, "hidden", "mnemonic", OTHER_WORDS)
    signer.ok(*hidden, *passphrase, "--scheme", "ledger-legacy", "--yes")
    shares = ["--shares", "2/3", "--scheme", "ledger-live", "--out", "shares.txt"]
    signer.ok("wallet", "create", "shared", *shares, *signer.unlock)
    signer.ok("contact", "add", "bob", BOB, *consent(signer))
    signer.ok("descriptor", "add", signer.file("pool.json", DESCRIPTOR), *consent(signer))
    signer.ok("contact", "add", "dana", payee(1), "--chain-id", 1337, *consent(signer))
    pool = ["pool", account(22).address, "--chain-id", 1337, "--function", "join(uint256 amount)"]
    signer.ok("contract", "add", *pool, *consent(signer))
    (signer.folder / "registry").mkdir()
    signer.file("registry/calldata-farm.json", DESCRIPTOR | {"metadata": {"owner": "A farm"}})
    signer.ok("descriptor", "add", "registry", *consent(signer))
    for form in ("json", "ur"):
        signer.ok("pair", "cold", *signer.unlock, "--out", f"pairing.{form}")


def set_policy(signer, token):
    limits = [
        {"chainId": 1337, "token": None, "perRequest": "5", "budget": "50"},
        {"chainId": 1337, "token": token, "budget": "500"},
    ]
    policy = {"chains": [1337], "maxTotalFee": "0.05", "maxBatchFee": "0.5", "limits": limits}
    treasury = {"strict": True, "limits": [{"chainId": 1337, "token": None, "budget": "20"}]}
    policy["wallets"] = {"treasury": treasury}
    signer.ok("policy", "set", signer.file("policy.json", policy), *consent(signer))


def run_a_safe(signer, watcher, net):
    """A Safe that has paid a payroll. `cold/1` pays the gas, since tests pin `cold`'s nonces."""

    def trip(*command):
        watcher.ok("broadcast", signer.sign(watcher.draft(*command)), "--wait")

    install(net, "1.4.1")
    net.fund(account(1).address, ETHER)
    watcher.ok("contact", "add", "dana", payee(1), "--chain-id", 1337)
    owners = ["--owner", "cold", "--owner", "cold/1", "--threshold", 2]
    trip("safe", "create", "treasury", *owners, "--from", "cold/1")
    net.fund(watcher.json("safe", "show", "treasury")["address"], 10 * ETHER)
    watcher.ok("safe", "export", "treasury", "--out", "safe-card.json")
    signer.ok("safe", "add", "treasury", "safe-card.json", *consent(signer))
    synced(watcher)
    payroll = [watcher.file("april.csv", SALARIES), "--batch", "april", "--rate", "ETH=2000EUR"]
    trip("pay", *payroll, "--from", "treasury")
    trip("safe", "execute", "april", "--from", "cold/1")
    watcher.ok("group", "add", "company", "treasury", "savings")


def leave_a_safe_transaction_open(signer, watcher):
    """One owner has signed it, under the Safe's own budget."""
    order = ["--from", "treasury", "--to", "dana", "--amount", "2", "--reference", "bonus"]
    request = watcher.draft("send", *order)
    watcher.ok("broadcast", signer.sign(request))
    watcher.ok("safe", "share", only(request)["id"], "--out", "safe-transaction.json")


def annotate_the_books(watcher):
    today = datetime.now(UTC).date()
    days = [f"{today + timedelta(days)},ETH,EUR,2000.5" for days in (-1, 0, 1)]
    prices = watcher.file("prices.csv", "\n".join(["date,asset,currency,price", *days]))
    watcher.ok("price", "import", prices.name)
    watcher.ok("label", "april", "--category", "Payroll", "--memo", "First month")
    watcher.ok("contact", "add", "emil", payee(2))
    watcher.ok("contact", "remove", "emil")


def satisfy_an_auditor(signer, watcher):
    request = watcher.draft("proof", "request", "cold", "--text", "Audit 2026")
    watcher.ok("broadcast", signer.sign(request))
    watcher.ok("proof", "export", "--out", "proof.json")


def recover_from_the_signer(signer, watcher):
    """The watcher learns of a message that it never drafted, and of a chain that it lacks."""
    sign(signer, item(payment(chainId=4242), claims={"batch": "abroad"}))
    sign(signer, item("0x6869", "personal-message"))
    exported = export(signer)
    watcher.ok(*recovering(exported))
    exported.path.rename(signer.folder / "export.json")
    signer.file("export.code", exported.code)


def live_through_a_month(signer, watcher, net):
    """Payments of each fate, approvals, poisoning and a theft, read into the books."""

    def trip(*command):
        response = signer.sign(watcher.draft(*command), *ALLOWED)
        watcher.ok("broadcast", response, "--wait")

    token = add_token(watcher, net)
    greeting = watcher.draft("message", *COLD, "--text", "Signed and stored")
    watcher.ok("broadcast", signer.sign(greeting))
    listed = {"chainId": 1337, "address": token, "symbol": "USD", "decimals": 6, "name": "Dollar"}
    watcher.ok("token", "import", watcher.file("list.json", {"tokens": [listed]}))
    signer.ok("token", "import", "list.json", *consent(signer))
    set_policy(signer, token)
    leave_a_safe_transaction_open(signer, watcher)
    net.deploy_nft(ALICE, 7)
    trip("send", *COLD, "--to", "bob", "--amount", "1", "--memo", "Rent", "--ladder", 1)
    trip("pay", watcher.file("may.csv", "bob,30,USD,may-1\n"), *COLD, "--batch", "may")
    approval = ["--function", "approve(address,uint256)", net.faucet, 100 * USD]
    trip("call", *COLD, "--to", token, *approval)
    watcher.ok("discard", only(watcher.send(CAROL, "2"))["id"])
    net.token_transfer(token, ALICE, 0)
    net.deploy_token("standard", "USD", 6, ALICE, 1)
    spender, permitting = account(21).address, add_token(watcher, net, "lawless", "EUR")
    draft_permit(watcher, permitting, spender, USD)
    net.send(permitting, calldata(PERMIT, ALICE, spender, USD))
    synced(watcher)
    net.send(token, calldata("transferFrom(address,address,uint256)", ALICE, lookalike(BOB), USD))
    steal(net, CAROL, value=ETHER)
    finalise(net)
    alarms(watcher)
    watcher.ok("backup", "earlier.sqlite")
    watcher.ok("restore", "earlier.sqlite", "--yes")
    watcher.ok("acknowledge", "--yes")
    for command in ("status", "balance", "approvals", "nfts"):
        watcher.ok(command)


def leave_requests_open(signer, watcher):
    """One of each kind, from nonce 0, so that any new chain with that id can take the answers."""
    payroll = watcher.file("june.csv", PAYROLL)
    watcher.draft("pay", payroll, *COLD, "--batch", "june", "--ladder", 1)
    watcher.send(CAROL, "0.125", "--legacy")
    watcher.draft("deploy", *COLD, "--data", "0x60006000f3", *ALLOWED)
    watcher.draft("authorize", *COLD, "--to", CAROL, "--sponsored", *ALLOWED)
    watcher.draft("message", *COLD, "--text", "Grüße")
    watcher.draft("message", *COLD, "--text", "a plain message", "--plain", *ALLOWED)
    version_1 = watcher.file("v1.json", [{"type": "string", "name": "note", "value": "hello"}])
    watcher.draft("message", *COLD, "--typed-data", version_1, *ALLOWED)
    watcher.ok("site", "allow", "local", "--wallet", "cold")
    bridge = Bridge(watcher, signer)
    bridge.call("wallet_switchEthereumChain", {"chainId": hex(OPEN_CHAIN)})
    bridge.connect("POST", "/", rpc("eth_sendTransaction", BURN)).close()
    bridge.next("held")
    vote = TYPED_DATA | {"domain": {"name": "Parish council", "chainId": OPEN_CHAIN}}
    waiting = len(bridge.page("state")["waiting"])
    connection = bridge.connect("POST", "/", rpc("eth_signTypedData_v4", ALICE, vote))
    bridge.wait_for(waiting + 1)
    connection.close()
    bridge.stop()
    for form in ("json", "ur", "gif"):
        watcher.ok("show", "--unsigned", "--out", f"requests.{form}")
    for form in ("json", "ur"):
        signer.ok("sign", "requests.json", *ALLOWED, *consent(signer), "--out", f"responses.{form}")


def add_private_network(watcher):
    with (
        Devnet(7) as net,
        Explorer(net) as explorer,
        socks_proxy(int(net.url.rpartition(":")[2]), []) as proxy,
    ):
        routes = [
            "--rpc",
            net.url,
            "--explorer-api",
            explorer.url + "?apikey=KEY",
            "--proxy",
            proxy,
        ]
        watcher.ok("network", "add", "private", *routes, "--amsterdam", "--fee-cap", 2)


def use(signer, watcher):
    furnish_vault(signer)
    with Devnet() as past, Devnet(OPEN_CHAIN) as fresh:
        for name, net in (("past", past), ("open", fresh)):
            net.fund(ALICE, 10 * ETHER)
            watcher.ok("network", "add", name, "--rpc", net.url)
        watcher.ok("network", "use", "open")
        watcher.ok("wallet", "add", "cold", "pairing.json", "--count", 2)
        watcher.ok("wallet", "add", "savings", account(20).address)
        watcher.ok("contact", "add", "bob", BOB)
        leave_requests_open(signer, watcher)
        watcher.ok("network", "use", "past")
        run_a_safe(signer, watcher, past)
        satisfy_an_auditor(signer, watcher)
        recover_from_the_signer(signer, watcher)
        live_through_a_month(signer, watcher, past)
        annotate_the_books(watcher)
    add_private_network(watcher)
    signer.ok("backup", "sign.backup", *signer.unlock)
    watcher.ok("backup", "watch-backup.sqlite")


def keep(folder, chosen):
    signer, watcher = Signer(folder, "home"), Watcher(folder, "home")
    kept = chosen or RELEASED / signer.ok("--version").stdout.split()[1]
    if kept.exists():
        sys.exit(f"{kept} is there already, and is never made again.")
    use(signer, watcher)
    shutil.copytree(
        signer.home, kept / "home", ignore=shutil.ignore_patterns("*lock*", "staging", "before-*")
    )
    for pattern in KEPT_FILES:
        for path in folder.glob(pattern):
            shutil.copy(path, kept)
    with new_nodes(watcher):
        readings = {"sign": signer_readings(signer), "watch": watcher_readings(watcher)}
    (kept / "readings.json").write_text(json.dumps(readings, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        keep(Path(scratch), Path(sys.argv[1]) if sys.argv[1:] else None)
