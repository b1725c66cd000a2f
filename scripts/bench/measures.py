"""Each measure runs its rivals by turns and keeps the best time of each, since load only adds."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import libraries
from eth_account import Account
from eth_account.hdaccount import key_from_seed, seed_from_mnemonic
from figure import Figure
from signer import Signer, run
from workload import MNEMONIC, PASSWORD, transaction, write_request

SEED = seed_from_mnemonic(MNEMONIC, "")
ACCOUNT = Account.from_key(key_from_seed(SEED, "m/44'/60'/0'/0/0"))
SAMPLE = 1000  # how many a rival does, for its rate


def best(*rivals: Callable[[], float], rounds: int = 5) -> list[float]:
    times = [[rival() for rival in rivals] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def unlock(folder: Path) -> Iterator[Figure]:
    one = Signer(folder / "one", is_light=False)
    fifty = Signer(folder / "fifty", is_light=False)
    (folder / "keys").mkdir()
    for index in range(49):
        keystore = Account.encrypt(Account.create().key, PASSWORD, kdf="pbkdf2", iterations=1)
        (folder / "keys" / f"{index}.json").write_text(json.dumps(keystore))
    source = ["--file", folder / "keys", "--keystore-password-file", fifty.folder / "password"]
    fifty.unlocked("wallet", "import", "more", "--format", "keystore", *source)
    file = next((one.home / "sign" / "keystore").iterdir()).read_text()

    for_one, for_fifty, theirs, limit = best(
        lambda: one.unlock().seconds,
        lambda: fifty.unlock().seconds,
        lambda: timed(lambda: Account.decrypt(file, PASSWORD)),
        libraries.scrypt_seconds,
    )
    yield Figure("coldpair, one wallet", 1000 * for_one, "ms")
    yield Figure("coldpair, fifty wallets", 1000 * for_fifty, "ms")
    yield Figure("eth-account, one file", 1000 * theirs, "ms")
    yield Figure("libsodium's scrypt alone", 1000 * limit, "ms")
    yield Figure("one wallet, as a share of eth-account's time", for_one / theirs, "", at_most=1)
    yield Figure("fifty wallets, as a share of the same", for_fifty / theirs, "", at_most=1)


def addresses(folder: Path) -> Iterator[Figure]:
    signer = Signer(folder / "signer", is_light=True)
    paths = [f"m/44'/60'/0'/0/{index}" for index in range(SAMPLE)]
    unlocking, usual, tenfold, theirs = best(
        lambda: signer.unlock().seconds,
        lambda: signer.unlocked("--json", "addresses", "cold", "--count", 10_000).seconds,
        lambda: signer.unlocked("--json", "addresses", "cold", "--count", 100_000).seconds,
        lambda: timed(lambda: [Account.from_key(key_from_seed(SEED, path)) for path in paths]),
        rounds=3,
    )
    rate, their_rate = 10_000 / (usual - unlocking), SAMPLE / theirs
    yield Figure("coldpair, 10,000 addresses", rate, "/s")
    yield Figure("coldpair, 100,000 addresses", 100_000 / (tenfold - unlocking), "/s")
    yield Figure("eth-account, from the seed", their_rate, "/s")
    yield Figure("against eth-account", rate / their_rate, "x", at_least=10)


def start(folder: Path) -> Iterator[Figure]:
    signer = Signer(folder / "signer", is_light=True)
    request = write_request(folder, range(1, 2))
    script = f"import eth_account as e; e.Account.sign_transaction({transaction(1)}, b'F' * 32)"
    ours, theirs = best(
        lambda: signer.run("review", request).seconds,
        lambda: run(sys.executable, "-c", script).seconds,
    )
    yield Figure("coldpair, start to a finished review", 1000 * ours, "ms")
    yield Figure("eth-account, start to one signature", 1000 * theirs, "ms")
    yield Figure("against eth-account", theirs / ours, "x", at_least=40)


def batch(folder: Path) -> Iterator[Figure]:
    signer = Signer(folder / "light", is_light=True)
    usual, tenfold = write_request(folder, range(10_000)), write_request(folder, range(100_000))
    sample = [transaction(nonce) for nonce in range(SAMPLE)]
    unlocking, long, short, theirs, limit = best(
        lambda: signer.unlock().seconds,
        lambda: signer.sign_and_forget(tenfold).seconds,
        lambda: signer.sign_and_forget(usual).seconds,
        lambda: timed(lambda: [ACCOUNT.sign_transaction(fields) for fields in sample]),
        lambda: libraries.checked_signature_seconds(SAMPLE),
        rounds=3,
    )
    _require_same_bytes(signer.response, count=10_000)
    rate, their_rate = 10_000 / (short - unlocking), SAMPLE / theirs
    yield Figure("coldpair, 10,000 transactions", rate, "/s")
    yield Figure("eth-account, signing alone", their_rate, "/s")
    yield Figure("libsecp256k1, sign and recover, one core", SAMPLE / limit, "/s")
    yield Figure("against eth-account", rate / their_rate, "x", at_least=7)
    growth = (long - unlocking) / (short - unlocking)
    yield Figure("time for 100,000 against 10,000", growth, "x", at_most=12)
    standard = Signer(folder / "standard", is_light=False)
    peak = standard.sign_and_forget(usual).mebibytes
    yield Figure("peak memory for 10,000, standard unlock", peak, "MiB", at_most=300)
    yield Figure(
        "peak memory for 100,000, standard unlock", standard.sign(tenfold).mebibytes, "MiB"
    )


def journal(folder: Path) -> Iterator[Figure]:
    signer = Signer(folder / "signer", is_light=True)
    (unlocking,) = best(lambda: signer.unlock().seconds)
    for earlier in (range(10_000), range(10_000, 100_000)):
        signer.sign(write_request(folder, earlier))
        request = write_request(folder, range(earlier.stop, earlier.stop + 1))
        seconds = min(signer.sign_and_forget(request).seconds for _ in range(5))
        name = f"one signature after {earlier.stop:,}, beyond the unlock"
        yield Figure(name, 1000 * (seconds - unlocking), "ms", at_most=1000)


def _require_same_bytes(response: Path, count: int) -> None:
    """A rate counts only if the work was done, and done right."""
    raw = [answer["raw"] for answer in json.loads(response.read_text())["responses"]]
    nonces = range(0, count, 99)
    expected = [
        ACCOUNT.sign_transaction(transaction(n)).raw_transaction.to_0x_hex() for n in nonces
    ]
    if len(raw) != count or raw[::99] != expected:
        sys.exit("coldpair and eth-account signed different bytes")


MEASURES: dict[str, Callable[[Path], Iterator[Figure]]] = {
    measure.__name__: measure for measure in (unlock, addresses, start, batch, journal)
}
