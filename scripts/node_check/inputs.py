"""The node's URL and the funded key, checked before anything is dialled."""

import ipaddress
import re
from dataclasses import dataclass
from pathlib import Path

from eth_account import Account
from eth_account.signers.local import LocalAccount

from node_check.errors import BadInput

# The form is narrow, so that this check and libcurl cannot take different parts for the host.
URL = re.compile(r"http://(localhost|[0-9.]+|\[::1\]):([0-9]{1,5})(/[\w./-]*)?", re.ASCII)


@dataclass(frozen=True)
class LoopbackURL:
    host: str
    port: int
    path: str

    @classmethod
    def parse(cls, text: str) -> "LoopbackURL":
        match = URL.fullmatch(text)
        if match is None or not _is_loopback(match[1]) or not 0 < int(match[2]) < 2**16:
            raise BadInput(
                "RPC is not an http URL with a loopback address and a port. The check spends "
                "coin, so start a development node here and give a URL like http://127.0.0.1:8545"
            )
        return cls(match[1], int(match[2]), match[3] or "/")

    def __str__(self) -> str:
        return f"http://{self.host}:{self.port}{self.path}"


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


def read_key(path: Path) -> LocalAccount:
    try:
        text = path.read_text(errors="replace").strip()
    except OSError as error:
        raise BadInput(f"cannot read the key in {path}: {error.strerror}") from None
    bad_key = BadInput(f"{path} must hold one private key, as 64 hex digits")
    if not re.fullmatch("(0x)?[0-9a-fA-F]{64}", text) or int(text, 16) == 0:
        raise bad_key
    try:
        account: LocalAccount = Account.from_key(text)
    except ValueError:
        raise bad_key from None
    return account
