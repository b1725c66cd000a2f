"""A secret that is typed or shown stays out of the shell, and off the screen afterwards."""

import signal
import subprocess
from itertools import count

import pytest
import shamir_mnemonic
from eth_account import Account
from eth_account.hdaccount import key_from_seed
from mnemonic import Mnemonic

from harness import MNEMONIC, PASSWORD
from harness.signing import KEY, KEY_ADDRESS, OTHER_WORDS, importing, wallets
from harness.terminal import Terminal

Account.enable_unaudited_hdwallet_features()
ENGLISH = Mnemonic("english")


def typing(signer, form):
    return signer.at_terminal("wallet", "import", "w", "--format", form, *signer.unlock)


def test_words_run_over_several_lines(signer):
    words = OTHER_WORDS.split()
    with typing(signer, "mnemonic") as terminal:
        terminal.answer("Enter the words", "")
        terminal.answer("Enter the words", " ".join(words[:6]))
        terminal.answer("6 words so far", " ".join(words[6:]))
        terminal.answer("12 words so far", "")
        assert terminal.finish() == 0
    assert wallets(signer)["w"]["address"] == Account.from_mnemonic(OTHER_WORDS).address


def test_twelve_words_that_pass_the_checksum_may_be_half(signer):
    phrases = (ENGLISH.to_mnemonic(bytes([n]) * 32).split() for n in count(1))
    words = next(words for words in phrases if ENGLISH.check(" ".join(words[:12])))
    with typing(signer, "mnemonic") as terminal:
        terminal.answer("Enter the words", " ".join(words[:12]))
        terminal.answer("12 words so far", " ".join(words[12:]))
        assert terminal.finish() == 0
    assert wallets(signer)["w"]["address"] == Account.from_mnemonic(" ".join(words)).address


def test_a_key_runs_over_two_lines(signer):
    with typing(signer, "key") as terminal:
        terminal.answer("Enter the private key", KEY[:34])
        terminal.answer("32 of 64 digits", KEY[34:])
        assert terminal.finish() == 0
    assert wallets(signer)["w"]["address"] == KEY_ADDRESS


def test_shares_come_in_one_by_one(signer):
    (shares,) = shamir_mnemonic.generate_mnemonics(1, [(2, 3)], b"\7" * 16, iteration_exponent=0)
    with typing(signer, "shares") as terminal:
        terminal.answer("Enter a share", shares[2])
        terminal.answer("1 of 2 shares so far", shares[0])
        terminal.answer("2 of 2 shares so far", "")
        assert terminal.finish() == 0
    expected = Account.from_key(key_from_seed(b"\7" * 16, "m/44'/60'/0'/0/0")).address
    assert wallets(signer)["w"]["address"] == expected


def test_fifty_rolls_are_counted_and_draw_no_warning(signer):
    create = ["wallet", "create", "k", "--key", "--dice", *signer.unlock]
    with signer.at_terminal(*create) as terminal:
        terminal.answer("Enter the rolls", "12345" * 10)
        terminal.answer("50 rolls so far", "")
        assert terminal.finish() == 0
    assert b"Mixed in 50 rolls" in terminal.transcript and b"1234512345" not in terminal.transcript


def test_passwords_for_the_vault_and_for_a_keystore_are_typed_unseen(signer):
    with signer.at_terminal("password") as terminal:
        terminal.answer("vault's password", PASSWORD)
        terminal.answer("new password", "the second one")
        terminal.answer("again", "the second one")
        assert terminal.finish() == 0
        assert b"second" not in terminal.transcript
    export = ["wallet", "export", "cold", "--format", "trust-keystore", "-o", "out"]
    with signer.at_terminal(*export) as terminal:
        terminal.answer("vault's password", "the second one")
        terminal.answer("password for the keystore", "and the third")
        terminal.answer("again", "and the third")
        assert terminal.finish() == 0
        assert b"third" not in terminal.transcript
    file = (signer.folder / "out").read_text()
    assert Account.decrypt(file, "and the third") == MNEMONIC.encode()


def test_a_drill_checks_the_spare_share_too(signer):
    (shares,) = shamir_mnemonic.generate_mnemonics(1, [(2, 3)], b"\7" * 16, iteration_exponent=0)
    signer.ok(*importing(signer, "s", "shares", "\n".join(shares[:2])))
    check = ["wallet", "check", "s", "--format", "shares", *signer.unlock]
    miscopied = " ".join(reversed(shares[2].split()))
    for third, status, verdict in [(miscopied, 3, "checksum"), (shares[2], 0, "Checked 3 shares")]:
        assert not wallets(signer)["s"]["backedUp"]
        with signer.at_terminal(*check, columns=100) as terminal:
            for typed in [*shares[:2], third, ""]:
                terminal.answer("Enter a share", typed)
            assert terminal.finish() == status
            assert verdict in " ".join(terminal.text.split())


def test_words_pasted_at_the_password_prompt_do_not_reach_the_shell(signer):
    script = ['"$@"; echo ended; read -r line; echo "shell read <$line>"', "sh"]
    check = signer.command("wallet", "check", "cold", "--format", "mnemonic")
    with Terminal(["sh", "-c", *script, *check], signer.folder, signer.env, 80, 24) as terminal:
        terminal.answer("vault's password", OTHER_WORDS.replace(" ", "\r"))
        terminal.answer("ended", "ls")
        assert terminal.finish() == 0
        assert "shell read <ls>" in terminal.text


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT])
def test_a_signal_wipes_the_words_and_gives_the_terminal_back(signer, number):
    export = ["wallet", "export", "cold", "--format", "mnemonic", *signer.unlock]
    with signer.at_terminal(*export) as terminal:
        terminal.expect("written it down. ")
        assert "junk" in terminal.text
        terminal.send_signal(number)
        assert terminal.finish() == -number
        assert "junk" not in terminal.text and terminal.echoes


def test_exposure_is_told_once_and_before_any_secret_is_typed(signer):
    """In a user namespace of its own, not even root may lock memory beyond the limit."""
    limited = ["unshare", "--user", "--map-root-user", "prlimit", "--memlock=0"]
    if subprocess.run([*limited, "true"], capture_output=True).returncode != 0:
        pytest.skip("this machine allows no user namespace")
    command = signer.command("wallet", "import", "w", "--format", "key")
    with Terminal([*limited, *command], signer.folder, signer.env, 80, 24) as terminal:
        terminal.expect("memory cannot be locked")
        terminal.answer("Enter the private key", KEY)
        terminal.answer("vault's password", PASSWORD)
        assert terminal.finish() == 0
        assert terminal.transcript.count(b"cannot be locked") == 1


def test_restore_asks_for_the_backups_password_and_says_what_changes(signer):
    signer.ok("backup", "vault.backup", *signer.unlock)
    signer.ok(*importing(signer, "later", "key", KEY))
    signer.ok("password", *signer.unlock, "--new-password-file", signer.file("new", "a newer one"))
    with signer.at_terminal("restore", "vault.backup") as terminal:
        terminal.answer("Enter the backup's password", PASSWORD)
        terminal.expect("Not in the backup: the wallet later")
        terminal.expect("password becomes the vault's")
        terminal.answer("[y/N] ", "y")
        terminal.expect("now opens with the backup's password")
        assert terminal.finish() == 0
        assert b"the wallet cold" not in terminal.transcript
