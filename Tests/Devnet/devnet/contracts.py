"""Compiling and calling the Vyper contracts."""

from __future__ import annotations

import functools
import hashlib
import importlib.metadata
import os
import tempfile
from pathlib import Path
from typing import Any, Literal

import eth_abi

from devnet.encoding import selector

CONTRACTS = Path(__file__).with_name("contract_sources")
GAS_PRICE_ORACLE = "0x420000000000000000000000000000000000000F"
MULTICALL = "0xcA11bde05977b3631167028862bE2a173976CA11"
UNIVERSAL_RESOLVER = "0xeEeEEEeE14D718C2B47D9923Deab1335E144EeEe"
PERMIT2 = "0x000000000022D473030F116dDEE9F6B43aC78BA3"


TokenKind = Literal[
    "standard",
    "no-return",
    "bytes32-symbol",
    "returns-false",
    "lawless",
    "taxed",
    "no-zero-approve",
    "rebasing",
]


@functools.cache
def bytecode(name: str) -> bytes:
    """The creation code of <name>.vy, compiled once per version of the sources."""
    digest = hashlib.sha256(importlib.metadata.version("vyper").encode())
    for source in sorted(CONTRACTS.glob("*.vy")):
        digest.update(source.read_bytes())
    cache = Path(tempfile.gettempdir(), f"devnet-contracts-{os.getuid()}")
    cached = cache / f"{name}-{digest.hexdigest()[:32]}.bin"
    if not cached.exists():
        cache.mkdir(mode=0o700, exist_ok=True)
        code = _compile(name)
        with tempfile.NamedTemporaryFile(dir=cache, delete=False) as partial:
            partial.write(code)
        os.replace(partial.name, cached)  # atomic, since tests may run in parallel
    return cached.read_bytes()


def _compile(name: str) -> bytes:
    # Imported here because loading the compiler is slow and seldom needed.
    from vyper.compiler import compile_from_file_input
    from vyper.compiler.input_bundle import FilesystemInputBundle
    from vyper.compiler.settings import Settings

    bundle = FilesystemInputBundle([CONTRACTS])
    # Vyper's oldest target: without PUSH0 and MCOPY the code also runs on Istanbul.
    output = compile_from_file_input(
        bundle.load_file(Path(f"{name}.vy")),
        input_bundle=bundle,
        settings=Settings(evm_version="london"),
        output_formats=["bytecode"],
    )
    return bytes.fromhex(output["bytecode"].removeprefix("0x"))


def calldata(signature: str, *args: Any) -> bytes:
    types = [name for name in signature[signature.index("(") + 1 : -1].split(",") if name]
    return selector(signature) + eth_abi.encode(types, args)
