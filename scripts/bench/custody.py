"""Unlocking the vault, and deriving addresses from it."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import libraries
from eth_account import Account
from eth_account.hdaccount import key_from_seed
from figure import Figure
from programs import Signer
from timing import best, growth, timed
from workload import PASSWORD, SAMPLE, SEED


def unlock(folder: Path) -> Iterator[Figure]:
    one, fifty = Signer(folder / "one", is_light=False), Signer(folder / "fifty", is_light=False)
    _add_keys(fifty, count=49)
    file = next((one.home / "sign" / "keystore").iterdir()).read_text()
    for_one, for_fifty, theirs, limit = best(
        one.unlock,
        fifty.unlock,
        lambda: timed(lambda: Account.decrypt(file, PASSWORD)),
        libraries.build_scrypt(folder),
    )
    yield Figure("Unlock: one wallet", 1000 * for_one.seconds, "ms")
    yield Figure("Unlock: eth-account", 1000 * theirs.seconds, "ms")
    yield Figure("Unlock: libsodium's scrypt alone", 1000 * limit.seconds, "ms")
    for wallets, ours in (("one wallet", for_one), ("fifty wallets", for_fifty)):
        name = f"Unlock: time for {wallets} against eth-account's for one"
        yield Figure(name, ours.seconds / theirs.seconds, "x", at_most=1, aim=0.75)


def addresses(folder: Path) -> Iterator[Figure]:
    signer, listing = Signer(folder / "signer", is_light=True), folder / "addresses.json"
    command = ["--json", "addresses", "cold", "--count"]
    unlocking, tenfold, usual, theirs = best(
        signer.unlock,
        lambda: signer.unlocked(*command, 100_000, output=listing),
        lambda: signer.unlocked(*command, 10_000, output=listing),
        lambda: timed(lambda: [_address(index) for index in range(SAMPLE)]),
    )
    listed = [item["address"] for item in json.loads(listing.read_text())["addresses"]]
    if listed[::99] != [_address(index) for index in range(0, 10_000, 99)]:
        sys.exit("coldpair and eth-account derived different addresses")
    rate, their_rate = 10_000 / usual.beyond(unlocking).seconds, SAMPLE / theirs.seconds
    yield Figure("Addresses: 10,000 derived and listed", rate, "/s")
    yield Figure("Addresses: eth-account, from the seed", their_rate, "/s")
    yield Figure("Addresses: against eth-account", rate / their_rate, "x", at_least=10, aim=25)
    yield from growth("Addresses", usual.beyond(unlocking), tenfold.beyond(unlocking))


def _address(index: int) -> str:
    return str(Account.from_key(key_from_seed(SEED, f"m/44'/60'/0'/0/{index}")).address)


def _add_keys(signer: Signer, count: int) -> None:
    keys = signer.folder / "keys"
    keys.mkdir()
    for index in range(count):
        keystore = Account.encrypt(Account.create().key, PASSWORD, kdf="pbkdf2", iterations=1)
        (keys / f"{index}.json").write_text(json.dumps(keystore))
    source = ["--file", keys, "--keystore-password-file", signer.folder / "password"]
    signer.unlocked("wallet", "import", "more", "--format", "keystore", *source)
