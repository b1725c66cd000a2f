"""Runs the scripts of docs/recovery.md, as printed, on what the signer wrote."""

import re
import subprocess
import sys
import unicodedata

import pytest
from eth_account import Account
from mnemonic import Mnemonic

from devnet import ETHER
from harness import ALICE, BOB, MNEMONIC, PASSWORD, REPOSITORY, account

PAGE = (REPOSITORY / "docs" / "recovery.md").read_text()
SCRIPTS = dict(re.findall(r"Save this as `(\w+\.py)`.*?```python\n(.*?)```", PAGE, re.DOTALL))
PATHS = dict(re.findall(r"^\| `([\w-]+)`.*\| `(m/.*)` \|$", PAGE, re.MULTILINE))
LIGHT = ["--light-kdf", "--yes"]


def follow(script, *answers, file=""):
    """The last words that the script prints. With no terminal, getpass reads standard input."""
    done = subprocess.run(
        [sys.executable, "-c", SCRIPTS[script], str(file)],
        input="".join(f"{answer}\n" for answer in answers),
        capture_output=True,
        text=True,
        start_new_session=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()[-2:]


def recovered(script, *answers, file=""):
    address, key = follow(script, *answers, file=file)
    assert Account.from_key(key).address == address
    return address


def only_file(signer):
    (file,) = (signer.home / "sign" / "keystore").iterdir()
    return file


def addresses(signer, *options):
    return signer.json("addresses", "w", "--count", 3, *signer.unlock, *options)["addresses"]


def test_new_words(blank_signer):
    words = blank_signer.folder / "new.txt"
    blank_signer.ok("wallet", "create", "w", "--out", words, *blank_signer.unlock, *LIGHT)
    path = PATHS["bip44"].replace("N", "2")
    third = addresses(blank_signer)[2]["address"]
    assert recovered("words.py", words.read_text().strip(), "", path) == third


@pytest.mark.parametrize("language", sorted(Mnemonic.list_languages()))
def test_words_and_their_file_in_each_language(blank_signer, monkeypatch, capsys, language):
    """In this process: starting Python twice for each would take most of a minute."""
    words = unicodedata.normalize("NFC", Mnemonic(language).to_mnemonic(bytes(range(100, 132))))
    source = ["--format", "mnemonic", "--file", blank_signer.file("words", words)]
    options = ["--passphrase-file", blank_signer.file("more", "Grüße"), *blank_signer.unlock]
    address = blank_signer.json("wallet", "import", "w", *source, *options, *LIGHT)["address"]
    answers = [words, "Grüße", PATHS["bip44"].replace("N", "0"), PASSWORD, "Grüße", ""]
    for prompt in ["getpass.getpass", "builtins.input"]:
        monkeypatch.setattr(prompt, lambda _: answers.pop(0))
    monkeypatch.setattr(sys, "argv", ["file.py", str(only_file(blank_signer))])
    for script in ["words.py", "file.py"]:
        exec(SCRIPTS[script], {})
        assert capsys.readouterr().out.split()[0] == address


@pytest.mark.parametrize("scheme", ["ledger-live", "ledger-legacy"])
def test_file_of_words_with_a_passphrase(blank_signer, scheme):
    passphrase = ["--passphrase-file", blank_signer.file("passphrase", "Grüße")]
    source = ["--format", "mnemonic", "--file", blank_signer.file("words", MNEMONIC)]
    options = ["--scheme", scheme, *passphrase, *blank_signer.unlock, *LIGHT]
    blank_signer.ok("wallet", "import", "w", *source, *options)
    path, third = PATHS[scheme].replace("N", "2"), addresses(blank_signer, *passphrase)[2]
    assert (
        recovered("file.py", PASSWORD, "Grüße", path, file=only_file(blank_signer))
        == third["address"]
    )


def test_shares_and_their_file(blank_signer):
    out = blank_signer.folder / "shares.txt"
    options = ["--shares", "2/3", "--out", out, *blank_signer.unlock, *LIGHT]
    address = blank_signer.json("wallet", "create", "w", *options)["address"]
    first, _, third = filter(None, out.read_text().splitlines())
    assert recovered("shares.py", third, first, "", "", PATHS["bip44"].replace("N", "0")) == address
    assert recovered("file.py", PASSWORD, "", file=only_file(blank_signer)) == address


def test_file_of_a_key(blank_signer):
    wallet = blank_signer.json("wallet", "create", "w", "--key", *blank_signer.unlock, *LIGHT)
    assert recovered("file.py", PASSWORD, file=only_file(blank_signer)) == wallet["address"]


@pytest.mark.parametrize("is_after_fork", [False, True])
def test_funds_move(signer, net, is_after_fork):
    net.fund(ALICE, ETHER)
    token = net.deploy_token("standard", "DAI", 18, ALICE, 500)
    if is_after_fork:
        net.activate_amsterdam()
    _, key = follow("file.py", PASSWORD, "", "", file=only_file(signer))
    assert key == account().key.to_0x_hex()
    for nonce, (amount, contract) in enumerate([(500, token), (ETHER // 2, "")]):
        raw = follow("pay.py", key, 1337, nonce, "20.5", BOB, amount, contract)[-1]
        net.rpc("eth_sendRawTransaction", raw)
    assert (net.token_balance(token, BOB), net.balance(BOB)) == (500, ETHER // 2)
