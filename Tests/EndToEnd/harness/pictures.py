"""QR codes as others draw and read them, and as a camera would see them."""

import random
from collections.abc import Iterable
from pathlib import Path

import pyte
import segno
import zxingcpp
from PIL import Image, ImageFilter, ImageSequence

from harness import ur
from harness.terminal import Terminal


def draw(text: str, scale: int = 4) -> Image.Image:
    """By segno."""
    rows = list(segno.make_qr(text, error="l").matrix_iter(scale=scale))
    pixels = bytes(0 if is_dark else 255 for row in rows for is_dark in row)
    return Image.frombytes("L", (len(rows), len(rows)), pixels)


def scan(picture: Image.Image) -> list[str]:
    """By zxing-cpp, dark on light only."""
    return [code.text for code in zxingcpp.read_barcodes(picture.convert("L"), try_invert=False)]


def scan_file(path: Path) -> list[str]:
    with Image.open(path) as file:
        return [text for picture in ImageSequence.Iterator(file) for text in scan(picture)]


def photograph(
    code: Image.Image,
    seed: int,
    size: tuple[int, int] = (640, 480),
    blur: float = 1,
    noise: float = 0.15,
) -> Image.Image:
    """Turned, off centre, blurred, low in contrast and noisy."""
    chance = random.Random(seed)
    side = size[1] * 2 // 3
    turned = code.resize((side, side), Image.Resampling.BICUBIC).rotate(
        chance.uniform(0, 360), Image.Resampling.BICUBIC, expand=True, fillcolor=140
    )
    view = Image.new("L", size, 140)
    left, top = (chance.randint(0, size[i] - turned.size[i]) for i in (0, 1))
    view.paste(turned, (left, top))
    grain = Image.frombytes("L", size, chance.randbytes(size[0] * size[1]))
    return Image.blend(view.filter(ImageFilter.GaussianBlur(blur)), grain, noise)


def video(pictures: Iterable[Image.Image]) -> bytes:
    """As y4m, with the colour planes that ffmpeg writes by default."""
    pictures = list(pictures)
    width, height = pictures[0].size
    colour = b"\x80" * (2 * ((width + 1) // 2) * ((height + 1) // 2))
    frames = b"".join(b"FRAME\n" + picture.tobytes() + colour for picture in pictures)
    return f"YUV4MPEG2 W{width} H{height} F10:1 Ip A1:1 C420jpeg\n".encode() + frames


def film(frames: Iterable[str]) -> bytes:
    """A steady video of these codes, each in view twice."""
    codes = [draw(frame).resize((400, 400), Image.Resampling.BOX) for frame in frames]
    return video(code for code in codes for _ in range(2))


def screenshot(screen: pyte.Screen, is_dark_theme: bool) -> Image.Image:
    """The window's block characters, in a theme that repaints all but the fixed colours."""
    paper = 0 if is_dark_theme else 255

    def grey(colour: str, usual: int) -> int:
        return {"000000": 0, "ffffff": 255, "default": usual}.get(colour, 128)

    picture = Image.new("L", (screen.columns, 2 * screen.lines))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, ground = grey(cell.fg, 255 - paper), grey(cell.bg, paper)
            picture.putpixel((x, 2 * y), ink if cell.data in "█▀" else ground)
            picture.putpixel((x, 2 * y + 1), ink if cell.data in "█▄" else ground)
    return picture.resize((6 * picture.width, 6 * picture.height), Image.Resampling.NEAREST)


def watch(terminal: Terminal, is_dark_theme: bool = True) -> tuple[str, bytes]:
    """Scan the window until a message is whole, and return its type and CBOR."""
    frames: list[str] = []

    def is_whole() -> bool:
        frames.extend(scan(screenshot(terminal.screen, is_dark_theme)))
        return bool(ur.messages(frames))

    terminal.wait_until(is_whole)
    return ur.messages(frames)[0]
