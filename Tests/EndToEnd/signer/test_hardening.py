"""What the running signer denies itself."""

import signal
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def waiting(signer):
    """A signer that has started and is reading its password from a pipe."""
    pipe = subprocess.PIPE
    command = signer.command("addresses", "cold", "--password-file", "-")
    env = signer.env | {"SWIFT_BACKTRACE": "enable=yes"}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=env) as process:
        while "VmLck:\t       0 kB" in status(process):
            assert process.poll() is None
        yield process
        process.kill()


def status(process):
    return Path(f"/proc/{process.pid}/status").read_text()


def test_secrets_are_locked_in_memory_only_behind_the_filter(waiting):
    assert "Seccomp:\t2" in status(waiting)
    assert "NoNewPrivs:\t1" in status(waiting)


@pytest.mark.parametrize("crash", [signal.SIGSEGV, signal.SIGILL, signal.SIGABRT])
def test_a_crash_prints_no_report(waiting, crash):
    waiting.send_signal(crash)
    assert waiting.wait() == -crash
    assert b"rash" not in waiting.stderr.read()


def test_openssl_configuration_is_not_read(signer):
    """Under this one, OpenSSL would find no algorithm at all."""
    lines = [
        "openssl_conf = all",
        "[all]",
        "alg_section = which",
        "[which]",
        "default_properties = fips=yes",
    ]
    signer.env["OPENSSL_CONF"] = str(signer.file("openssl.cnf", "\n".join([*lines, ""])))
    signer.ok("selftest")
