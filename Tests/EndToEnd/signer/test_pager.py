"""Long text on a terminal of 80 by 25."""

import time

import pytest

from harness import ALICE, PASSWORD
from harness.signing import payment, request

STATUS = r"Page \d+ of \d+\.[^\x1b]*\x1b"


@pytest.fixture
def batch(signer):
    recipients = [f"0x{number:02d}{'7' * 36}{number:02d}" for number in range(10, 30)]
    return request(signer, *(payment(nonce, to=to) for nonce, to in enumerate(recipients)))


def signing(signer, batch, *options):
    return signer.at_terminal("sign", batch, "--details", "-o", "answer.json", *options, rows=25)


def read_pages(terminal):
    """Turns to the last page, and returns every row that was on the screen."""
    rows = []
    while True:
        status = terminal.next_match(STATUS)
        rows += [line.rstrip() for line in terminal.screen.display[:-1]]
        if "This is the end" in status:
            return [row for row in rows if row and not row.startswith("Page ")]
        terminal.press(" ")


def test_all_of_a_review_is_shown_from_the_top_before_the_question(signer, batch):
    whole = [
        row for row in signer.ok("review", batch, "--details", "--strict").stdout.split("\n") if row
    ]
    assert len(whole) > 50
    with signing(signer, batch, "--page") as terminal:
        assert read_pages(terminal)[: len(whole)] == whole
        assert b"[y/N]" not in terminal.transcript
        terminal.press(" ")
        terminal.expect("Sign all of this? [y/N] ")
        assert "In short:" in terminal.text
        terminal.press("y\r")
        terminal.answer("password: ", PASSWORD)
        assert terminal.finish() == 0
    assert (signer.folder / "answer.json").exists()


def test_the_keys_turn_both_ways_and_leaving_signs_nothing(signer, batch):
    with signing(signer, batch, "--page", *signer.unlock) as terminal:
        terminal.expect("Page 1 of")
        turns = [("b", 1), ("\r", 2), ("\x1b[6~", 3), ("\x1b[5~", 2), ("\x1b[A", 1), ("\x1b[B", 2)]
        for keys, page in turns:
            terminal.press(keys)
            assert terminal.next_match(r"Page \d+ ") == f"Page {page} "
        terminal.press("q")
        assert terminal.finish() == 3
        assert b"[y/N]" not in terminal.transcript and terminal.echoes
    assert not (signer.folder / "answer.json").exists()


def test_keys_that_were_typed_ahead_turn_no_page(signer, batch):
    with signing(signer, batch, "--page", *signer.unlock) as terminal:
        terminal.press("\r" * 20 + "y\r")
        terminal.expect("Page 1 of")
        terminal.press("q")
        assert terminal.finish() == 3
        assert b"Page 2" not in terminal.transcript


@pytest.mark.parametrize("burst", [" " * 20, "\r" * 20, "UR:BYTES/1-9/LPADAS\r"])
def test_a_scanner_or_a_paste_turns_no_page(signer, batch, burst):
    with signing(signer, batch, "--page", *signer.unlock) as terminal:
        terminal.next_match(STATUS)
        terminal.press(burst)
        time.sleep(1)
        terminal.press("q")
        assert terminal.finish() == 3
        assert b"Page 2" not in terminal.transcript


@pytest.mark.parametrize(("columns", "rows"), [(50, 12), (80, 10), (120, 40)])
def test_a_resized_window_hides_no_row(signer, batch, columns, rows):
    whole = signer.ok("review", batch, "--details", "--strict").stdout
    with signing(signer, batch, "--page") as terminal:
        terminal.next_match(STATUS)
        terminal.resize(columns, rows)
        shown = "".join(read_pages(terminal))
    assert "".join(whole.split()) in "".join(shown.split())


def test_a_note_before_the_review_is_not_wiped_unread(signer, batch):
    (signer.folder / "inbox").mkdir()
    batch.rename(signer.folder / "inbox" / "request.json")
    signer.pair().rename(signer.folder / "inbox" / "stray.json")
    with signing(signer, "inbox", "--page") as terminal:
        terminal.expect("Page 1 of")
        assert terminal.text.startswith("Passed over 1 file")


def test_the_menu_pages_and_a_line_that_runs_on_loses_nothing(signer):
    with signer.at_terminal(columns=62, rows=25) as terminal:
        terminal.answer("then Enter: ", "8")
        terminal.answer("Command: ", "addresses cold --count 30")
        terminal.answer("password: ", PASSWORD)
        shown = "".join(read_pages(terminal))
    assert ALICE in shown
    assert shown.count("0x") == 30 and shown.endswith("/0/29")


@pytest.mark.parametrize("terminal_type", ["xterm", "linux"])
def test_a_script_never_meets_the_pager(signer, batch, terminal_type):
    signer.env["TERM"] = terminal_type
    with signing(signer, batch, *signer.unlock) as terminal:
        terminal.answer("[y/N] ", "n")
        assert terminal.finish() == 3
    with signing(signer, batch, "--page", "--yes", *signer.unlock) as terminal:
        assert terminal.finish() == 0
    assert signer.ok("review", batch, "--page").stdout == signer.ok("review", batch).stdout
