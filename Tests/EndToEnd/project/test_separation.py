"""The signer holds no network code, and the watcher no key code."""

import subprocess

import pytest

from harness import binary

# Swift writes a module into each of its symbols as `$s`, the name's length and the name.
NETWORK_CODE = ["$s4Node", "$s8Database", "curl_easy_init", "sqlite3_open", "libcurl", "libsqlite3"]
KEY_CODE = [
    "$s4Keys",
    "$s5Vault",
    "secp256k1_ecdsa_sign_recoverable",
    "crypto_pwhash_scryptsalsa208sha256_ll",
]


def linked(program):
    """Its symbols, and the libraries that it loads."""
    commands = [["nm", binary(program)], ["ldd", binary(program)]]
    return "".join(subprocess.check_output(command, text=True) for command in commands)


@pytest.mark.parametrize(
    ("program", "its_own", "the_others"),
    [("coldpair-sign", KEY_CODE, NETWORK_CODE), ("coldpair-watch", NETWORK_CODE, KEY_CODE)],
)
def test_each_program_links_only_its_own_half(program, its_own, the_others):
    names = linked(program)
    assert [name for name in its_own if name not in names] == []
    assert [name for name in the_others if name in names] == []


def test_the_scanner_brings_no_desktop_libraries():
    names = linked("coldpair-sign")
    assert "zbar_scan_image" in names
    assert [name for name in ("libdbus", "libX11", "libsystemd") if name in names] == []
