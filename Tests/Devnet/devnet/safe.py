"""Safe's own contracts at their canonical addresses. The code is read from safe-eth-py's files."""

from __future__ import annotations

import functools
import importlib.metadata
import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal

from eth_utils import keccak, to_canonical_address

from devnet.facade import Devnet

Version = Literal["1.3.0", "1.4.1", "1.5.0"]
Role = Literal[
    "singleton",
    "singletonL2",
    "proxyFactory",
    "fallbackHandler",
    "multiSend",
    "multiSendCallOnly",
    "simulator",
]

VERSIONS: tuple[Version, ...] = ("1.3.0", "1.4.1", "1.5.0")

# These are the contracts whose code the package has.
ADDRESSES: Mapping[Version, Mapping[Role, str]] = {
    "1.3.0": {
        "singleton": "0xd9Db270c1B5E3Bd161E8c8503c55cEABeE709552",
        "singletonL2": "0x3E5c63644E683549055b9Be8653de26E0B4CD36E",
        "proxyFactory": "0xa6B71E26C5e0845f74c812102Ca7114b6a896AB2",
        "fallbackHandler": "0xf48f2B2d2a534e402487b3ee7C18c33Aec0Fe5e4",
    },
    "1.4.1": {
        "singletonL2": "0x29fcB43b46531BcA003ddC8FCB67FFE91900C762",
        "proxyFactory": "0x4e1DCf7AD4e460CfD30791CCC4F9c8a4f820ec67",
        "fallbackHandler": "0xfd0732Dc9E303f09fCEf3a7388Ad10A83459Ec99",
        "multiSend": "0x38869bf66a61cF6bDB996A6aE40D5853Fd43B526",
        "multiSendCallOnly": "0x9641d764fc13c8B624c04430C7356C1C7C8102e2",
        "simulator": "0x3d4BA2E0884aa488718476ca2FB8Efc291A46199",
    },
    "1.5.0": {
        "singletonL2": "0xEdd160fEBBD92E350D4D398fb636302fccd67C7e",
        "proxyFactory": "0x14F2982D601c9458F93bd70B218933A6f8165e7b",
        "fallbackHandler": "0x3EfCBb83A4A7AfcB4F68D501E2c2203a38be77f4",
        "multiSend": "0x218543288004CD07832472D464648173c77D7eB7",
        "multiSendCallOnly": "0xA83c336B20401Af773B6219BA5027174338D1836",
        "simulator": "0x07EfA797c55B5DdE3698d876b277aBb6B893654C",
    },
}

# Whatever the package calls them, its singletons are the L2 builds.
_ARTIFACTS: Mapping[Role, str] = {
    "singletonL2": "Safe",
    "proxyFactory": "ProxyFactory",
    "fallbackHandler": "CompatibilityFallbackHandler",
    "multiSend": "MultiSend",
    "multiSendCallOnly": "MultiSendCallOnly",
    "simulator": "SimulateTxAccessor",
}
_L1_SINGLETON_HASH = "bba688fbdb21ad2bb58bc320638b43d94e7d100f6f3ebaab0a4e4de6304b1c2e"
_PUSH32 = b"\x7f"


def install(net: Devnet, *versions: Version, without: Collection[str] = ()) -> None:
    """Mine one block that has these versions' contracts (default: all), but for some.

    `without` holds roles or addresses. An address that has code keeps it, so a test may put other
    code there before or after, and a second call mines nothing.
    """
    codes = {
        address: runtime_code(version, role)
        for version in versions or VERSIONS
        for role, address in ADDRESSES[version].items()
        if role not in without and address not in without and not net.code(address)
    }
    if codes:
        net.set_codes(codes)


@functools.cache
def runtime_code(version: Version, role: Role) -> bytes:
    address = to_canonical_address(ADDRESSES[version][role])
    if role == "singleton":
        return _l1_singleton()
    name = "GnosisSafe" if (version, role) == ("1.3.0", "singletonL2") else _ARTIFACTS[role]
    artifact = _package_file(f"eth/contracts/abis/{name}_V{version.replace('.', '_')}.json")
    code = bytes.fromhex(json.loads(artifact)["deployedBytecode"].removeprefix("0x"))
    if role in ("multiSend", "simulator"):  # their constructors fill in their own address
        return code.replace(_PUSH32 + bytes(32), _PUSH32 + address.rjust(32, b"\0"))
    return code


def _l1_singleton() -> bytes:
    """The package has this build of 1.3.0 only in a recorded trace of its deployment."""
    trace = _package_file("eth/tests/mocks/mock_trace_filter.py")
    codes = map(bytes.fromhex, re.findall(r"0x((?:[0-9a-f]{2}){1000,})", trace))
    return next(code for code in codes if keccak(code).hex() == _L1_SINGLETON_HASH)


def _package_file(path: str) -> str:
    """Reads the file without importing the package, which takes seconds."""
    package = importlib.metadata.distribution("safe-eth-py")
    return Path(str(package.locate_file(f"safe_eth/{path}"))).read_text()
