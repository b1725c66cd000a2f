"""Every way to get a key into the signer."""

import json
import shutil

import pytest
import shamir_mnemonic
from eth_account import Account
from eth_account.hdaccount import key_from_seed
from mnemonic import Mnemonic

from harness import ALICE, BOB, MNEMONIC, PASSWORD, account
from harness.signing import KEY, KEY_ADDRESS, OTHER_WORDS, importing, wallet_file, wallets

FIRST = "m/44'/60'/0'/0/0"


def address_from(seed, path=FIRST):
    return Account.from_key(key_from_seed(seed, path)).address


def keystore(key, password="theirs"):
    return Account.encrypt(key, password, kdf="scrypt", iterations=16)


def listed(signer, name, *arguments):
    return signer.json("addresses", name, *signer.unlock, *arguments)["addresses"]


@pytest.mark.parametrize("count", [12, 24])
def test_created_words_give_the_wallet_elsewhere(blank_signer, count):
    signer, out = blank_signer, blank_signer.folder / "new.txt"
    arguments = ["--words", count, "--out", out, "--light-kdf", *signer.unlock]
    outcome = signer.ok("--json", "wallet", "create", "new", *arguments)
    words = out.read_text().strip()
    assert len(words.split()) == count and Mnemonic("english").check(words)
    assert outcome.json["address"] == address_from(Mnemonic.to_seed(words))
    assert list(outcome.json) == ["name", "kind", "address", "fingerprint"]
    assert " ".join(words.split()[:2]) not in outcome.text
    assert all(path.stat().st_mode & 0o077 == 0 for path in [out, *signer.home.rglob("*")])


def test_a_created_key_is_a_geth_keystore_at_the_standard_cost(blank_signer):
    outcome = blank_signer.ok("--json", "wallet", "create", "k", "--key", *blank_signer.unlock)
    file = json.loads(wallet_file(blank_signer, "k").read_text())
    assert Account.from_key(Account.decrypt(file, PASSWORD)).address == outcome.json["address"]
    assert [file["crypto"]["kdfparams"][name] for name in "nrp"] == [262144, 8, 1]
    assert "wallet export k --format keystore" in outcome.text


def test_created_shares_open_in_shamir_mnemonic(signer):
    created = signer.json("wallet", "create", "s", "--shares", "3/5", "-o", "s.txt", *signer.unlock)
    shares = (signer.folder / "s.txt").read_text().splitlines()
    assert len(shares) == 5
    assert address_from(shamir_mnemonic.combine_mnemonics(shares[2:])) == created["address"]


def test_no_wallet_is_made_whose_words_have_nowhere_to_go(blank_signer):
    create = ["wallet", "create", "new", "--light-kdf", *blank_signer.unlock]
    blank_signer.fails(2, "no-terminal", *create)
    blank_signer.fails(2, "exists", *create, "--out", blank_signer.file("taken", "precious"))
    blank_signer.fails(1, "disk", *create, "--out", "absent/words")
    assert (blank_signer.folder / "taken").read_text() == "precious"
    assert wallets(blank_signer) == {}


@pytest.mark.parametrize(
    "arguments",
    [
        ["cold/1", "--key"],
        [BOB, "--key"],
        ["a\x1b[2J", "--key"],
        ["new", "--words", "13"],
        ["new", "--shares", "4/3"],
        ["new", "--shares", "1/3"],
        ["new", "--key", "--words", "12"],
    ],
)
def test_senseless_creation_is_refused(signer, arguments):
    signer.fails(2, "usage", "wallet", "create", *arguments, "-o", "out.txt", *signer.unlock)


def test_a_vault_has_one_password_and_it_is_not_empty(signer, blank_signer):
    create = ["wallet", "create", "k", "--key", "--password-file"]
    signer.fails(3, "wrong-password", *create, signer.file("other", "another password"))
    blank_signer.fails(2, "usage", *create, signer.file("empty", "\n"))


def test_words_are_taken_as_people_type_them(blank_signer):
    typed = "\r\n".join(f"{n}. {w[:4].upper()}" for n, w in enumerate(OTHER_WORDS.split(), 1))
    imported = blank_signer.json(*importing(blank_signer, "w", "mnemonic", typed.encode("utf-16")))
    assert imported["address"] == address_from(Mnemonic.to_seed(OTHER_WORDS))


@pytest.mark.parametrize("size", [20, 24, 28])
def test_words_of_the_lengths_between_come_in(signer, size):
    words = Mnemonic("english").to_mnemonic(bytes(range(size)))
    imported = signer.json(*importing(signer, "w", "mnemonic", words))
    assert imported["address"] == address_from(Mnemonic.to_seed(words))


def test_a_wrong_word_is_named_by_position_only(signer):
    typed = OTHER_WORDS.replace("sausage", "zzsausage")
    message = signer.fails(2, "bad-mnemonic", *importing(signer, "w", "mnemonic", typed))
    assert "6" in message and "sausage" not in message


@pytest.mark.parametrize(
    ("options", "second"),
    [
        ([], "m/44'/60'/0'/0/1"),
        (["--scheme", "ledger-live"], "m/44'/60'/1'/0/0"),
        (["--scheme", "ledger-legacy"], "m/44'/60'/0'/1"),
        (["--coin-type", 61, "--account", 2], "m/44'/61'/2'/0/1"),
    ],
)
def test_a_scheme_is_chosen_or_found_and_travels_with_the_file(
    blank_signer, signer, options, second
):
    expected = [{"path": second, "address": address_from(Mnemonic.to_seed(OTHER_WORDS), second)}]
    window = ["--start", 1, "--count", 1]
    blank_signer.ok(*importing(blank_signer, "w", "mnemonic", OTHER_WORDS), *options)
    assert listed(blank_signer, "w", *window) == expected

    file = wallet_file(blank_signer, "w").read_text()
    password = ["--keystore-password-file", signer.unlock[1]]
    signer.ok(*importing(signer, "w", "keystore", file), *password)
    assert listed(signer, "w", *window) == expected

    signer.ok("wallet", "remove", "w", "--yes", *signer.unlock)
    signer.ok(*importing(signer, "w", "mnemonic", OTHER_WORDS), "--expect", expected[0]["address"])
    assert listed(signer, "w", *window) == expected


@pytest.mark.parametrize(
    ("scheme", "start"),
    [("bip44", "0x70997970"), ("ledger-live", "0x8C8d3542"), ("ledger-legacy", "0xc89D4218")],
)
def test_each_scheme_gives_its_known_second_address(blank_signer, scheme, start):
    blank_signer.ok(*importing(blank_signer, "w", "mnemonic", MNEMONIC), "--scheme", scheme)
    assert listed(blank_signer, "w", "--count", 2)[1]["address"].startswith(start)


@pytest.mark.parametrize("coin", [178, 820, 6060])
def test_the_coin_types_of_other_chains_are_found(signer, coin):
    path = f"m/44'/{coin}'/0'/0/0"
    expected = address_from(Mnemonic.to_seed(MNEMONIC), path)
    signer.ok(*importing(signer, "w", "mnemonic", MNEMONIC), "--expect", expected)
    assert wallets(signer)["w"]["path"] == path


def test_an_address_that_no_scheme_gives_imports_nothing(signer):
    signer.fails(3, "mismatch", *importing(signer, "w", "mnemonic", OTHER_WORDS), "--expect", BOB)
    signer.fails(3, "mismatch", *importing(signer, "k", "key", KEY), "--expect", BOB)
    assert list(wallets(signer)) == ["cold"]


def test_a_passphrase_is_never_stored_and_is_checked_at_each_use(signer):
    right = ["--passphrase-file", signer.file("right", "twenty-fifth\n")]
    imported = signer.json(*importing(signer, "hidden", "mnemonic", MNEMONIC), *right)
    assert imported["address"] == address_from(Mnemonic.to_seed(MNEMONIC, "twenty-fifth"))
    assert listed(signer, "hidden", *right)[0]["address"] == imported["address"]
    signer.fails(2, "no-terminal", "pair", "hidden", *signer.unlock)
    wrong = ["--passphrase-file", signer.file("wrong", "twenty-sixth")]
    signer.fails(3, "wrong-password", "addresses", "hidden", *signer.unlock, *wrong)
    files = [path.read_bytes() for path in signer.home.rglob("*") if path.is_file()]
    assert not any(b"twenty-fifth" in content or b"junk" in content for content in files)


def test_a_key_comes_from_standard_input(signer):
    arguments = ["wallet", "import", "k", "--format", "key", "--file", "-", *signer.unlock]
    assert signer.json(*arguments, stdin=KEY[2:] + "\n")["address"] == KEY_ADDRESS
    assert listed(signer, "k") == [{"path": None, "address": KEY_ADDRESS}]


def test_what_is_held_is_recognised(signer):
    assert "cold" in signer.fails(2, "exists", *importing(signer, "w", "mnemonic", MNEMONIC))
    seventh = account(7).key.hex()
    assert "cold/7" in signer.fails(2, "exists", *importing(signer, "k", "key", seventh))
    signer.fails(2, "exists", *importing(signer, "Cold", "key", KEY))
    other_scheme = [*importing(signer, "live", "mnemonic", MNEMONIC), "--scheme", "ledger-live"]
    assert signer.json(*other_scheme)["address"] == ALICE


def test_shares_from_shamir_mnemonic_come_in(signer):
    secret = bytes(range(16))
    shares = shamir_mnemonic.generate_mnemonics(1, [(2, 3)], secret, b"open", iteration_exponent=0)
    passphrase = ["--passphrase-file", signer.file("passphrase", "open")]
    assert signer.run(*importing(signer, "s", "shares", shares[0][0]), *passphrase).status == 2
    imported = signer.json(*importing(signer, "s", "shares", "\n".join(shares[0][1:])), *passphrase)
    assert (imported["kind"], imported["address"]) == ("shares", address_from(secret))
    with pytest.raises(ValueError, match="32 bytes"):
        Account.from_key(Account.decrypt(wallet_file(signer, "s").read_text(), PASSWORD))


def test_a_keystore_from_eth_account_comes_in_and_a_bad_one_says_why(signer):
    theirs = ["--keystore-password-file", signer.file("theirs", "theirs")]
    good = keystore(KEY)
    greedy = json.loads(json.dumps(good).replace('"n": 16', f'"n": {2**30}'))
    for status, code, file in [
        (3, "wrong-password", keystore(KEY, "another")),
        (3, "mismatch", {**good, "address": BOB[2:]}),
        (2, "limit", greedy),
        (2, "malformed", json.dumps(good)[:-20]),
    ]:
        signer.fails(status, code, *importing(signer, "k", "keystore", file), *theirs)
    assert signer.json(*importing(signer, "k", "keystore", good), *theirs)["address"] == KEY_ADDRESS


def test_a_keystore_that_asks_too_much_work_is_refused_before_its_password(signer):
    for kdf, cost in [("scrypt", {"p": 2**24}), ("pbkdf2", {"c": 2**31 - 1})]:
        file = Account.encrypt(KEY, "theirs", kdf=kdf, iterations=16)
        file["crypto"]["kdfparams"] |= cost
        signer.fails(2, "limit", *importing(signer, "k", "keystore", file))


def test_a_damaged_keystore_is_not_blamed_on_the_password(signer):
    theirs = ["--keystore-password-file", signer.file("theirs", "theirs")]
    file = keystore(KEY)
    file["Crypto"] = file.pop("crypto")  # as MyEtherWallet and ethers write it
    signer.ok(*importing(signer, "k", "keystore", file), *theirs)
    file["Crypto"]["cipherparams"]["iv"] = "00" * 16
    message = signer.fails(3, "mismatch", *importing(signer, "k2", "keystore", file), *theirs)
    assert "password is right" in message


def test_a_folder_comes_in_one_password_at_a_time(signer):
    (signer.folder / "geth" / "sub").mkdir(parents=True)
    files = {"a": keystore(KEY), "a.bak": keystore(KEY), "b": keystore(b"\1" * 32, "second")}
    for name, content in {**files, "c": keystore(account(3).key), "README": "keys"}.items():
        signer.file(f"geth/{name}", content)
    arguments = ["wallet", "import", "old", "--format", "keystore", "--file", "geth"]
    arguments += [*signer.unlock, "--keystore-password-file"]

    assert "geth/b" in signer.fails(3, "wrong-password", *arguments, signer.file("p", "theirs"))
    assert list(wallets(signer)) == ["cold", "old-1"]
    for name in ["a", "a.bak", "c"]:
        (signer.folder / "geth" / name).unlink()
    second = signer.json(*arguments, signer.file("p", "second"))["wallets"]
    address = Account.from_key(b"\1" * 32).address
    assert [(wallet["name"], wallet["address"]) for wallet in second] == [("old-2", address)]


def test_public_keystores_give_their_address_or_are_refused(signer, vectors):
    """The unit tests open every one. Here are all the refusals, and Trust's and the presale's."""
    original = shutil.copytree(signer.home, signer.folder / "original")
    for case in json.loads((vectors / "keystores" / "index.json").read_text()):
        if not case["file"].startswith(("reject", "trust", "presale", "wallet-core-mnemonic-m")):
            continue
        content = (vectors / "keystores" / case["file"]).read_bytes()
        password = ["--keystore-password-file", signer.file("theirs", case["password"])]
        outcome = signer.run("--json", *importing(signer, "v", "keystore", content), *password)
        assert outcome.json.get("address") == case.get("address"), case["file"]
        assert (outcome.status == 0) == (case["expect"] == "ok"), case["file"]
        shutil.rmtree(signer.home)
        shutil.copytree(original, signer.home)
