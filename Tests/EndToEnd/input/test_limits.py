"""Input past a limit is refused by the limit's name, before it has cost much memory or time."""

import copy
import json
import struct
import zlib

import pytest

from harness import ALICE, BOB, REPOSITORY, ur

MIB = 1 << 20
CAPS = [f"--data={512 * MIB}", "--cpu=20"]
ROWS, FILE, NESTING = "100,000 requests or rows", "128 MiB a file", "64 levels of nesting"
MESSAGE, FRAGMENTS, PIXELS = "1 MiB a QR message", "10,000 fragments", "100 megapixels"


def refusal(program, *arguments):
    capped = copy.copy(program)
    capped.command = lambda *words: ["prlimit", *CAPS, *program.command(*words)]
    return capped.fails(2, "limit", *arguments)


def oversized(program):
    """A sparse file, one byte over the limit."""
    path = program.file("oversized", b"")
    with path.open("wb") as file:
        file.truncate(128 * MIB + 1)
    return path


def listing(kind, count):
    return {"format": f"coldpair-{kind}", "version": 1, f"{kind}s": [{}] * count}


def frames(kind, item, fragment=200):
    return ur.encode(f"coldpair-{kind}", item, fragment)[0]


def packed(kind, content, size):
    return frames(kind, {1: 1, 3: size, 4: zlib.compress(content)}, MIB)


def nested(depth):
    return [nested(depth - 1)] if depth else []


def png(width, height):
    def chunk(body):
        return (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)

    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + zlib.compress(b"\0"))


def jpeg(width, height):
    frame = b"\xff\xc0\0\x0b\x08" + struct.pack(">HH", height, width) + b"\1\1\x11\0"
    return b"\xff\xd8" + frame + b"\xff\xda\0\x08\1\1\0\0\x3f\0"


def rlp_nest(depth):
    item = b"\xc0"
    for _ in range(depth):
        item = (bytes([0xC0 + len(item)]) if len(item) < 56 else bytes([0xF8, len(item)])) + item
    return item


INPUTS = {
    "JSON items": (ROWS, lambda kind: listing(kind, 100_001)),
    "hex lines": (ROWS, lambda kind: "0xc0\n" * 100_001),
    "CBOR items": (ROWS, lambda kind: frames(kind, {1: 1, 2: [0] * 100_001}, MIB)),
    "JSON depth": (NESTING, lambda kind: "[" * 1_000_000),
    "CBOR depth": (NESTING, lambda kind: frames(kind, nested(70))),
    "RLP depth": (NESTING, lambda kind: "0x" + rlp_nest(70).hex()),
    "whole message": (MESSAGE, lambda kind: frames(kind, bytes(MIB), 2 * MIB)),
    "claimed message": (MESSAGE, lambda kind: frames(kind, bytes(MIB), 1000)),
    "claimed fragments": (FRAGMENTS, lambda kind: frames(kind, bytes(100_001), 10)),
    "claimed inflation": ("32 MiB", lambda kind: packed(kind, b"", 1 << 40)),
    "PNG": (PIXELS, lambda kind: png(10_001, 10_000)),
    "JPEG": (PIXELS, lambda kind: jpeg(65_000, 65_000)),
    "GIF": (PIXELS, lambda kind: b"GIF89a\xff\xff\xff\xff\0\0\0;"),
    "y4m": (PIXELS, lambda kind: b"YUV4MPEG2 W4000000000 H4000000000 Cmono\nFRAME\n"),
}


@pytest.mark.parametrize("name", INPUTS)
def test_input_past_a_limit_is_refused_by_both_programs(blank_signer, blank_watcher, name):
    limit, content = INPUTS[name]
    assert limit in refusal(blank_signer, "review", blank_signer.file("in", content("request")))
    response = blank_watcher.file("in", content("response"))
    assert limit in refusal(blank_watcher, "broadcast", response)


def test_a_jpeg_of_too_many_scans_is_given_up(blank_signer):
    tables = b"\xff\xdb\0\x43\0" + b"\1" * 64 + b"\xff\xc4\0\x14\x10\1" + bytes(15) + b"\xe0"
    frame = b"\xff\xc2\0\x0b\x08\0\x08\0\x08\1\1\x11\0"
    for count, verdict in [(100, "no QR code"), (101, "damaged")]:
        scans = b"\xff\xda\0\x08\1\1\0\1\x3f\0" * count
        picture = blank_signer.file("scans", b"\xff\xd8" + tables + frame + scans + b"\xff\xd9")
        assert verdict in blank_signer.fails(2, "bad-picture", "review", picture)


def keystore(**parameters):
    [example] = (REPOSITORY / "formats/vault.example/sign/keystore").iterdir()
    file = json.loads(example.read_text())
    file["crypto"]["kdf"] = "pbkdf2" if "c" in parameters else "scrypt"
    file["crypto"]["kdfparams"].update(parameters)
    return file


def test_a_costly_keystore_or_backup_is_refused(signer, blank_signer):
    importing = ["wallet", "import", "old", "--format", "keystore", *signer.unlock, "--file"]
    for limit, cost in [
        ("1 GiB of memory", {"n": 1 << 21, "r": 8, "p": 1}),
        ("1 GiB of memory", {"n": 1 << 63, "r": (1 << 32) - 1, "p": (1 << 32) - 1}),
        ("16 times geth's", {"n": 1 << 18, "r": 8, "p": 17}),
        ("16 times geth's", {"n": 2, "r": 1, "p": 1 << 23}),
        ("16 times geth's", {"c": 1 << 31}),
    ]:
        file = keystore(**cost)
        assert limit in refusal(signer, *importing, signer.file("keystore", file))
        header = {"format": "coldpair-backup", "version": 1, **file["crypto"]}
        backup = signer.file("backup", json.dumps(header, separators=(",", ":")) + "\n")
        assert limit in refusal(blank_signer, "restore", backup, *signer.unlock)


def test_the_signer_caps_every_file_that_it_is_given(signer):
    consent = ["--yes", *signer.unlock]
    keystores = ["wallet", "import", "old", "--format", "keystore", *consent, "--file"]
    contacts, tokens = ["contact", "import", *consent], ["token", "import", *consent]
    json_readers = [tokens, keystores, ["policy", "set", *consent], ["descriptor", "add", *consent]]
    for command in [*json_readers, contacts, ["review"], ["sign", *consent]]:
        assert FILE in refusal(signer, *command, oversized(signer))
    for command in json_readers:
        assert NESTING in refusal(signer, *command, signer.file("deep", '{"a":' * 65))
    assert ROWS in refusal(signer, *contacts, signer.file("rows", "a,0x\n" * 100_001))
    assert ROWS in refusal(signer, *tokens, signer.file("tokens", [{}] * 100_001))
    assert "64 KiB" in refusal(signer, "pair", "cold", "--password-file", oversized(signer))


def test_the_watcher_caps_every_file_that_it_is_given(watcher):
    message = ["message", "--from", "cold"]
    sheets = [
        ["contact", "import"],
        ["wallet", "import"],
        ["pay", "--from", "cold", "--batch", "b"],
    ]
    json_readers = [[*message, "--typed-data"], ["wallet", "add", "new"]]
    for command in [*sheets, *json_readers, [*message, "--file"], ["broadcast"]]:
        assert FILE in refusal(watcher, *command, oversized(watcher))
    for command in json_readers:
        assert NESTING in refusal(watcher, *command, watcher.file("deep", '{"a":' * 65))
    assert ROWS in refusal(watcher, *sheets[1], watcher.file("rows", "a,0x\n" * 100_001))
    assert "columns" in refusal(watcher, *sheets[0], watcher.file("wide", BOB + "," * 20_000_000))
    deep = "f(" + "(" * 65 + "uint8" + ")" * 66
    assert NESTING in refusal(watcher, "read", "--to", ALICE, "--function", deep)


def test_a_stream_that_never_ends_is_refused(blank_signer, blank_watcher):
    assert FILE in refusal(blank_signer, "review", "/dev/zero")
    assert FILE in refusal(blank_watcher, "contact", "import", "/dev/zero")
