"""Uniform Resources, written apart from the programs' own code. It uses no mixed parts."""

import zlib
from collections.abc import Iterable
from typing import Any

import cbor2

# The first and last letter of each byte's word (Blockchain Commons, BCR-2020-012).
LETTERS = (
    "aeadaoaxaaahamatayasbkbdbnbtbabsbebybgbwbbbzcmchcscfcycwcecackct"
    "cxclcpcndkdadsdidedtdrdndwdpdmdldyeheyeoeeecenemetesftfrfnfsfmfh"
    "fzfpfwfxfyfefgflfdgagegrgsgtglgwgdgygmgughgohfhghdhkhthphhhlhyhe"
    "hnhsidiaieihiyioisinimjejzjnjtjljojsjpjkjykpkoktkskkknkgkekikblb"
    "lalylflslrlplnltloldlelulklgmnmymhmemomumwmdmtmsmknlnyndnsntnnne"
    "nboyoeotoxonolospdptpkpypspmplpepfpaprqdqzrerprlrorhrdrkrfryrnrs"
    "rtsesasrssskswstspsosgsbsfsntotktitttdtetytltbtstptatnuyuoutueur"
    "vtvyvovlvevwvavdvswlwdwmwpwewywswtwnwzwfwkykynylyaytzszoztzczezm"
)
PAIRS = [LETTERS[i : i + 2] for i in range(0, 512, 2)]


def _words(content: bytes) -> str:
    return "".join(PAIRS[byte] for byte in content + zlib.crc32(content).to_bytes(4))


def _content(words: str) -> bytes:
    checked = bytes(PAIRS.index(words[i : i + 2]) for i in range(0, len(words), 2))
    assert zlib.crc32(checked[:-4]).to_bytes(4) == checked[-4:]
    return checked[:-4]


def encode(kind: str, item: Any, fragment: int = 200) -> list[str]:
    message = cbor2.dumps(item, canonical=True)
    if len(message) <= fragment:
        return [f"ur:{kind}/{_words(message)}".upper()]
    pieces = [message[i : i + fragment] for i in range(0, len(message), fragment)]
    common = [len(pieces), len(message), zlib.crc32(message)]
    parts = [[n, *common, piece.ljust(fragment, b"\0")] for n, piece in enumerate(pieces, 1)]
    return [f"ur:{kind}/{p[0]}-{p[1]}/{_words(cbor2.dumps(p))}".upper() for p in parts]


def messages(frames: Iterable[str]) -> list[tuple[str, bytes]]:
    """The type and CBOR of each message whose plain fragments are all there."""
    found = []
    fragments: dict[int, dict[int, bytes]] = {}
    for frame in frames:
        kind, *place, words = frame.lower().removeprefix("ur:").split("/")
        if not place:
            found.append((kind, _content(words)))
            continue
        number, count, size, checksum, data = cbor2.loads(_content(words))
        held = fragments.setdefault(checksum, {})
        held[number] = data
        if all(n in held for n in range(1, count + 1)):
            message = b"".join(held[n] for n in range(1, count + 1))[:size]
            assert zlib.crc32(message) == checksum
            found.append((kind, message))
    return list(dict.fromkeys(found))


def decode(frames: Iterable[str]) -> tuple[str, Any]:
    [(kind, message)] = messages(frames)
    return kind, cbor2.loads(message)
