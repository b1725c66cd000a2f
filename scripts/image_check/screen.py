"""Reads the text of a screenshot by the console's fonts, so the image needs no test hook."""

import struct
from pathlib import Path

from PIL import Image


class Font:
    """A PSF file of either version, with its Unicode table."""

    def __init__(self, path: Path) -> None:
        content = path.read_bytes()
        if content.startswith(b"\x36\x04"):
            start, count = 4, 512 if content[2] & 1 else 256
            size, self.height, self.width = content[3], content[3], 8
            names = content[start + count * size :].decode("utf-16-le").split("\uffff")
        else:
            start, _, count, size, self.height, self.width = struct.unpack_from("<6I", content, 8)
            entries = content[start + count * size :].split(b"\xff")
            names = [entry.split(b"\xfe")[0].decode() for entry in entries]
        # Of the characters that share a shape, the lowest is the ASCII one.
        self.characters: dict[bytes, str] = {}
        for index in sorted(range(count), key=lambda i: min(names[i], default="\uffff")):
            shape = content[start + index * size :][:size]
            self.characters.setdefault(shape, min(names[index], default="?"))
        # The pager's status line is in reverse video, where a space looks like a full block.
        inverted = {self._inverted(shape): each for shape, each in self.characters.items()}
        self.characters |= {shape: each for shape, each in inverted.items() if each.isascii()}

    def _inverted(self, shape: bytes) -> bytes:
        glyph = Image.frombytes("1", (self.width, self.height), shape, "raw", "1;I")
        return glyph.tobytes()

    def read_row(self, ink: Image.Image, row: int) -> str:
        top = row * self.height
        lefts = range(0, ink.width - self.width + 1, self.width)
        cells = (ink.crop((x, top, x + self.width, top + self.height)).tobytes() for x in lefts)
        return "".join(self.characters.get(cell, "\ufffd") for cell in cells).rstrip()


def read(picture: Image.Image, fonts: list[Font]) -> str:
    ink = picture.convert("L").point(lambda grey: 255 * (grey > 40), "1")

    def letters(font: Font) -> int:
        return sum(c.isalpha() for row in range(4) for c in font.read_row(ink, row) if c.isascii())

    def blocks(font: Font) -> int:
        return sum(c in "▀▄" for row in range(6) for c in font.read_row(ink, row))

    font = max(fonts, key=lambda each: letters(each) + blocks(each))
    return "\n".join(font.read_row(ink, row) for row in range(ink.height // font.height)).rstrip()
