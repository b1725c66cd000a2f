"""Someone who types a guide's commands into a shell, and answers what they ask."""

import re

from harness import MNEMONIC, PASSWORD, Terminal, record

QUESTION = "|".join(
    [
        r"\[y/N\] ",
        r"written it down\. ",
        r"danger, type [a-z-]+: ",
        r"Enter [^:\r\n]+: ",
        r"Enter when done",
        r"Q: leave",
    ]
)
# Commands that run until they are stopped, and what each prints once it is at work.
ENDLESS = {" serve": "127.0.0.1:", " --follow": "block"}


class Reader:
    def __init__(self, folder, env):
        self.folder, self.env = folder, env
        self.paper = MNEMONIC.split()

    def type(self, line):
        if "wallet import" in line:
            self.paper = MNEMONIC.split()
        shell = ["bash", "-o", "pipefail", "-c", line]
        with Terminal(shell, self.folder, self.env, columns=100, rows=60) as terminal:
            for command, sign_of_life in ENDLESS.items():
                if command in line:
                    terminal.expect(sign_of_life)
                    return record.note_pipeline(line, None, terminal.transcript)
            while question := terminal.next_match(QUESTION):
                terminal.press(self.answer(question, terminal.text))
            assert terminal.finish() == 0, f"{line}\n{terminal.text}"
            record.note_pipeline(line, 0, terminal.transcript)

    def answer(self, question, screen):
        if "written it down" in question:
            numbered = dict(re.findall(r"(\d+)\. ([a-z]+)", screen))
            self.paper = [numbered[number] for number in sorted(numbered, key=int)]
            return "\r"
        if position := re.search(r"word (\d+)", question):
            return self.paper[int(position[1]) - 1] + "\r"
        if danger := re.search(r"type ([a-z-]+)", question):
            return danger[1] + "\r"
        replies = {
            "y/N": "y\r",
            "more": "\r",
            "password": PASSWORD + "\r",
            "it again": PASSWORD + "\r",
            "words": " ".join(self.paper) + "\r",
            "when done": "\r",
            "Q: leave": "q",
        }
        known = [reply for cue, reply in replies.items() if cue in question]
        assert known, f"the reader has no answer to {question!r}"
        return known[0]
