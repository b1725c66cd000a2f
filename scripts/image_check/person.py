"""Someone at the emulated laptop, who reads its screen and types."""

import re
from pathlib import Path

from harness import pictures, ur
from image_check import keyboard
from image_check.machine import Machine

# Its y, z, ü and @ lie on other keys under each layout.
PASSWORD = "zehn grüne yachten@kai"
# A prompt is the last thing on the screen, but for the cursor.
END = r"\s*[\ufffd_]?\Z"


class Person:
    def __init__(self, machine: Machine, album: Path) -> None:
        self.machine = machine
        self._album = album

    def photograph(self, name: str) -> None:
        number = len(list(self._album.glob("*.png"))) + 1
        self.machine.picture().save(self._album / f"{number:02}-{name}.png", optimize=True)
        print(f"Seen: {name}", flush=True)

    def answer(self, question: str, line: str = "") -> None:
        self.machine.see(question + END)
        self.machine.type(line + "\n")

    def choose(self, label: str) -> None:
        self.machine.type(self.machine.see(rf"(\d+) {re.escape(label)}[\s\S]*then Enter")[1] + "\n")

    def go_on(self) -> None:
        self.answer(r"Press Enter to go on\.")

    def unlock(self) -> None:
        self.answer("the vault's password:", PASSWORD)

    def choose_keyboard(self, name: str, layout: keyboard.Layout) -> None:
        self.choose(name)
        self.machine.layout = layout
        self.answer("Try the keys, then Enter:", "yz ü@")
        self.machine.see("Enter: yz ü@")
        self.answer(r"\[Y/n\]")

    def command(self, line: str) -> None:
        self.choose("Any other command")
        self.answer("Command:", line)

    def copy_words(self) -> list[str]:
        """Write the new words down, and answer the quiz."""
        shown = self.machine.see("written it down").string
        paper = dict(re.findall(r"(\d+)\. ([a-z]+)", shown))
        self.machine.type("\n")
        asked: list[str] = []
        for _ in range(3):
            asked.append(self.machine.see(rf"Enter word (?!(?:{'|'.join(asked)}):)(\d+):")[1])
            self.machine.type(paper[asked[-1]] + "\n")
        return [paper[str(number)] for number in range(1, 25)]

    def read_review(self) -> list[str]:
        """Turn each page, and return them all."""
        pages: list[str] = []
        while not pages or "This is the end" not in pages[-1]:
            pages.append(self.machine.see(rf"^Page {len(pages) + 1} of.*stop\.").string)
            assert "[y/N]" not in pages[-1]
            if len(pages) == 1:
                self.photograph("review")
            self.machine.type(" ")
        return pages

    def scan(self, name: str) -> list[str]:
        """Film the screen until a message is whole, and return its frames."""
        frames: list[str] = []

        def is_whole() -> bool:
            picture = self.machine.picture()
            if codes := pictures.scan(picture):
                colours = {colour for _, colour in picture.getcolors() or []}
                assert colours == {(0, 0, 0), (255, 255, 255)}, colours
                frames.extend(codes)
            return bool(ur.messages(frames)) or len(set(frames)) > 3 * _frames_needed(frames)

        self.machine.wait_for(is_whole, "a whole QR code", pause=0.02)
        self.photograph(name)
        return list(dict.fromkeys(frames))

    def leave_code(self) -> None:
        if "when done" in self.machine.see("when done|to go on").string:
            self.machine.type("\n")
        self.go_on()

    def agree_to(self, file: str, way_back: str) -> str:
        """Take a request up to the password, and return its review."""
        self.choose("Sign a request")
        self.choose(f"The file usb1/{file}")
        self.choose(way_back)
        first = self.machine.see(rf"^Page 1 of|\[y/N\]{END}")
        review = "".join(self.read_review()) if first[0].startswith("Page") else first.string
        self.answer(r"\[y/N\]", "y")
        return review


def _frames_needed(frames: list[str]) -> int:
    """Later frames are mixtures, which the watcher can use and `ur` cannot."""
    place = re.search(r"/\d+-(\d+)/", frames[0]) if frames else None
    return int(place[1]) + 2 if place else 1
