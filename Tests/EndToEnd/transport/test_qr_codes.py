"""Our codes against other people's readers and writers, in files, folders, pipes and terminals."""

import json
import random
import subprocess

import pytest
from PIL import Image

from harness import BOB, REPOSITORY, pictures, signing, ur

EXAMPLE = REPOSITORY / "formats" / "request.example"
REQUEST_ID = json.loads(EXAMPLE.with_suffix(".example.json").read_text())["requests"][0]["id"]
CODE = EXAMPLE.with_suffix(".example.ur").read_text().strip()
FRAMES = ur.encode(*ur.decode([CODE]), fragment=40)


def reviewed(signer, *arguments, stdin=None):
    return [request["id"] for request in signer.json("review", *arguments, stdin=stdin)["requests"]]


def test_zxing_reads_our_still_and_animated_codes(watcher):
    request = watcher.send(BOB, "1", "--fragment", 40, form="ur")
    frames = request.read_text().split()
    still = pictures.scan_file(watcher.draft("show", "--unsigned", form="png"))
    animation = watcher.draft("show", "--unsigned", "--fragment", 40, "--fps", 10, form="gif")

    assert len(frames) > 1
    assert ur.messages(still) == ur.messages(frames)
    assert pictures.scan_file(animation)[: len(frames)] == frames
    with Image.open(animation) as gif:
        assert (gif.info["duration"], gif.info["loop"]) == (100, 0)


@pytest.mark.parametrize(
    ("mode", "form", "options"),
    [
        ("1", "PNG", {}),
        ("P", "PNG", {}),
        ("RGB", "JPEG", {"quality": 40}),
        ("L", "JPEG", {"progressive": True}),
        ("P", "GIF", {"interlace": True}),
    ],
)
def test_we_read_segnos_code_whatever_the_file_is_called(blank_signer, mode, form, options):
    pictures.draw(CODE).convert(mode).save(blank_signer.folder / "code.json", form, **options)
    assert reviewed(blank_signer, "code.json") == [REQUEST_ID]


def test_we_read_transparent_inverted_mirrored_and_photographed_codes(blank_signer):
    code = pictures.draw(CODE)
    inverted = code.point(lambda grey: 255 - grey)
    for picture in [
        Image.merge("LA", [Image.new("L", code.size), inverted]),
        inverted,
        code.transpose(Image.Transpose.FLIP_LEFT_RIGHT),
        pictures.photograph(code, seed=1, size=(2000, 1500)),
    ]:
        picture.save(blank_signer.folder / "code.png", compress_level=1)
        assert reviewed(blank_signer, "code.png") == [REQUEST_ID]


def test_we_read_a_gif_that_stores_only_what_changed(blank_signer):
    first, *rest = (pictures.draw(frame).resize((300, 300)) for frame in FRAMES)
    first.save(blank_signer.folder / "code.gif", save_all=True, append_images=rest, optimize=True)
    assert reviewed(blank_signer, "code.gif") == [REQUEST_ID]


def test_a_folder_of_photographs_may_hold_other_things(blank_signer):
    folder = blank_signer.folder / "photos"
    folder.mkdir()
    for number, text in enumerate([*reversed(FRAMES), "https://example.org/menu"]):
        pictures.photograph(pictures.draw(text), seed=number).save(folder / f"IMG_{number}.jpg")
    Image.new("L", (64, 64)).save(folder / "lens-cap.jpg")
    (folder / "Thumbs.db").write_bytes(random.Random(0).randbytes(5000))
    (folder / "desktop.ini").write_text("[.ShellClassInfo]\r\n", encoding="utf-16")
    (folder / "notes.txt").write_text("2026 payments")
    (folder / "settings.json").write_text('{"flash": false}')
    (folder / "empty").touch()

    outcome = blank_signer.ok("review", folder, "--json")
    assert [request["id"] for request in outcome.json["requests"]] == [REQUEST_ID]
    assert "Passed over 7 files" in outcome.text

    (folder / "IMG_0.jpg").unlink()
    missing = blank_signer.fails(2, "incomplete", "review", folder)
    assert f"{len(FRAMES) - 1} of {len(FRAMES)} frames" in missing


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_typed_frames_are_read_from_a_file_or_a_pipe(blank_signer, encoding):
    text = "\r\n".join(FRAMES).lower().encode(encoding)
    assert reviewed(blank_signer, blank_signer.file("code.ur", text)) == [REQUEST_ID]
    assert reviewed(blank_signer, "-", stdin=text) == [REQUEST_ID]


def test_a_scanner_need_not_close_its_pipe(blank_signer):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = blank_signer.command("review", "-", "--json")
    with subprocess.Popen(command, env=blank_signer.env, **pipes) as program:
        program.stdin.write("\r".join([FRAMES[-1][30:], *FRAMES, ""]))
        program.stdin.flush()
        assert program.wait(60) == 0
        assert json.load(program.stdout)["requests"][0]["id"] == REQUEST_ID


def test_the_signer_animates_at_the_rate_that_is_asked(signer):
    request = signing.request(signer, signing.payment())
    with Image.open(signer.sign(request, "--fragment", 30, "--fps", 4, form="gif")) as animation:
        assert animation.n_frames > 1
        assert animation.info["duration"] == 250


def test_typing_at_a_terminal_shows_progress(blank_signer):
    with blank_signer.at_terminal("review", "-", rows=60) as terminal:
        terminal.expect("Scan the code now")
        for count, frame in enumerate(FRAMES[:-1], 1):
            terminal.press(frame + "\r")
            terminal.expect(f"{count} of {len(FRAMES)} frames")
        terminal.press(FRAMES[-1] + "\r")
        assert terminal.finish() == 0
        assert BOB in terminal.text


def test_a_terminal_tells_at_once_of_the_wrong_code(blank_signer):
    with blank_signer.at_terminal("review", "-") as terminal:
        terminal.answer("Scan the code now", ur.encode("crypto-psbt", b"psbt")[0])
        assert terminal.finish() == 2
        assert "crypto-psbt" in terminal.text


@pytest.mark.parametrize("is_dark_theme", [True, False], ids=["dark", "light"])
@pytest.mark.parametrize(("columns", "rows"), [(80, 24), (120, 50)])
def test_the_terminal_code_scans_in_any_theme(watcher, signer, columns, rows, is_dark_theme):
    expected = ur.messages(watcher.send(BOB, "1", form="ur").read_text().split())
    with watcher.at_terminal("show", "--unsigned", columns=columns, rows=rows) as terminal:
        assert pictures.watch(terminal, is_dark_theme) == expected[0]
        terminal.press("q")
        assert terminal.finish() == 0
        assert terminal.echoes
