"""The limits: the system's libsecp256k1 and libsodium, called with nothing around them."""

import ctypes
import ctypes.util
import hashlib
import os
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from ctypes import c_void_p, create_string_buffer
from pathlib import Path

from timing import Run


def build_scrypt(folder: Path) -> Callable[[], Run]:
    """Links `scrypt.c` with libsodium as the signer is linked. Each call is one derivation."""
    program, source = folder / "scrypt", Path(__file__).with_name("scrypt.c")
    tuning = Path(__file__).parents[2] / "Sources" / "System" / "CScryptTuning" / "tuning.c"
    linked: list[Path | str] = [source, tuning, "-Wl,--wrap=mmap", "-l:libsodium.a"]
    subprocess.run(["cc", "-O2", "-o", program, *linked], check=True)
    return lambda: Run(float(subprocess.check_output([program])))


def checked_signatures(count: int) -> Run:
    """Signing `count` digests and recovering each signer, on one core."""
    library = _load("secp256k1")
    library.secp256k1_context_create.restype = c_void_p
    context = c_void_p(library.secp256k1_context_create(1))
    sign, recover = library.secp256k1_ecdsa_sign_recoverable, library.secp256k1_ecdsa_recover
    key, signature, signer = b"\x46" * 32, create_string_buffer(65), create_string_buffer(64)
    digests = [hashlib.sha256(str(index).encode()).digest() for index in range(count)]
    start = time.perf_counter()
    for digest in digests:
        _require(sign(context, signature, digest, key, None, None) == 1)
        _require(recover(context, signer, signature, digest) == 1)
    return Run(time.perf_counter() - start)


def checked_signatures_on_all_cores(count: int) -> Run:
    """The same, shared among the cores. A virtual machine's cores can slow each other down."""
    cores = len(os.sched_getaffinity(0))
    with ProcessPoolExecutor(cores) as pool:
        shares = pool.map(checked_signatures, [count // cores] * cores)
        return Run(max(share.seconds for share in shares))


def _load(name: str) -> ctypes.CDLL:
    path = ctypes.util.find_library(name)
    if path is None:
        raise SystemExit(f"lib{name} is not installed; run make build")
    return ctypes.CDLL(path)


def _require(succeeded: bool) -> None:
    if not succeeded:
        raise SystemExit("a C library reported a failure")
