"""Video and `--camera`. No test meets real hardware: the webcam is fake_webcam.c."""

import io
import os
import random
import re
import subprocess

import cbor2
import pytest
from PIL import Image

from devnet import ETHER
from harness import BOB, PASSWORD, REPOSITORY, SHIMS, pictures, ur

CODE = (REPOSITORY / "formats" / "request.example.ur").read_text().strip()
FRAMES = ur.encode(*ur.decode([CODE]), fragment=60)
VIEWS = [pictures.photograph(pictures.draw(frame), seed) for seed, frame in enumerate(FRAMES)]


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    library = tmp_path_factory.mktemp("webcam") / "fake_webcam.so"
    source = SHIMS / "fake_webcam.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    return library


def plug_in(program, driver, pixel_format="YUYV", frames=(b"\0",), fault=""):
    content = b"".join(len(frame).to_bytes(4, "little") + frame for frame in frames)
    program.env |= {
        "LD_PRELOAD": str(driver),
        "COLDPAIR_CAMERA": "/dev/null",
        "WEBCAM_FORMAT": pixel_format,
        "WEBCAM_FRAMES": str(program.file("frames.bin", content)),
        "WEBCAM_FAULT": fault,
    }


def yuyv(view):
    """With the padding that fake_webcam.c declares at the end of each row."""
    padded = view.crop((0, 0, view.width + 16, view.height))
    return Image.merge("LA", [padded, Image.new("L", padded.size, 128)]).tobytes()


def mjpeg(view):
    """Without Huffman tables, as webcams send it."""
    file = io.BytesIO()
    view.convert("RGB").save(file, "JPEG")
    jpeg = file.getvalue()
    return jpeg[: jpeg.index(b"\xff\xc4")] + jpeg[jpeg.index(b"\xff\xda") :]


def test_poor_video_that_joins_late_and_misses_frames_is_read(watcher, signer):
    animation = watcher.send(
        BOB, "1", "--memo", random.Random(0).randbytes(600).hex(), "--fragment", 40, form="gif"
    )
    frames = pictures.scan_file(animation)
    kept = [frame for index, frame in enumerate(frames) if index not in (0, 1, 7)]
    video = pictures.video(
        pictures.photograph(pictures.draw(frame), seed) for seed, frame in enumerate(kept)
    )

    assert BOB in signer.ok("review", signer.file("video.y4m", video)).text
    signer.fails(2, "incomplete", "review", "-", stdin=video[: len(video) // 3])


@pytest.mark.parametrize(("blur", "noise"), [(2, 0.1), (1, 0.3)], ids=["out-of-focus", "dim"])
def test_full_frames_that_zbar_alone_would_miss_are_read(blank_signer, blur, noise):
    frames = ur.encode("coldpair-request", random.Random(0).randbytes(1000))[:4]
    views = [
        pictures.photograph(pictures.draw(frame), seed, blur=blur, noise=noise)
        for seed, frame in enumerate(frames)
    ]
    assert "4 of 6 frames" in blank_signer.fails(
        2, "incomplete", "review", "-", stdin=pictures.video(views)
    )


def test_a_live_video_is_left_once_the_message_is_whole(blank_signer):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        blank_signer.command("review", "-"), env=blank_signer.env, **pipes
    ) as program:
        program.stdin.write(pictures.video(VIEWS)[: -640 * 480 // 2])
        program.stdin.flush()
        assert program.wait(60) == 0
        assert BOB.encode() in program.stdout.read()


def test_a_video_with_no_code_says_so(blank_signer):
    video = blank_signer.file("wall.y4m", pictures.video([Image.new("L", (64, 48), 99)] * 3))
    assert "no QR code" in blank_signer.fails(2, "bad-picture", "review", video)
    assert "no QR code" in blank_signer.fails(2, "bad-picture", "review", "--camera", video)


@pytest.mark.parametrize(("pixel_format", "encode"), [("YUYV", yuyv), ("MJPG", mjpeg)])
def test_a_webcam_is_read_past_a_torn_frame(blank_signer, driver, pixel_format, encode):
    frames = [encode(view) for view in VIEWS]
    plug_in(blank_signer, driver, pixel_format, [frames[0][:100], *frames])
    assert BOB in blank_signer.ok("review", "--camera").text


@pytest.mark.parametrize(
    ("settings", "status", "code", "advice"),
    [
        ({"fault": "busy"}, 1, "locked", "Close the program"),
        ({"fault": "forbidden"}, 2, "unreadable", "group `video`"),
        ({"fault": "metadata"}, 2, "unsupported", "does not capture video"),
        ({"fault": "unplugged"}, 2, "not-found", "Plug it in"),
        ({"pixel_format": "NV12"}, 2, "unsupported", "neither YUYV nor MJPEG"),
    ],
)
def test_a_camera_that_cannot_be_used_says_why(
    blank_signer, driver, settings, status, code, advice
):
    plug_in(blank_signer, driver, **settings)
    assert advice in blank_signer.fails(status, code, "review", "--camera")


def test_what_is_no_camera_says_so(blank_signer):
    assert "no-camera is not there" in blank_signer.fails(2, "not-found", "review", "--camera")
    blank_signer.fails(2, "unsupported", "review", "--camera", "/dev/null")
    blank_signer.fails(2, "usage", "review", "request.json", "--camera")


def test_the_viewfinder_shows_picture_and_progress_and_can_be_left(blank_signer):
    os.mkfifo(blank_signer.folder / "camera")
    left_is_white = Image.new("L", (640, 480))
    left_is_white.paste(255, (0, 0, 320, 480))
    with (
        blank_signer.at_terminal("review", "--camera", "./camera") as terminal,
        open(blank_signer.folder / "camera", "wb", buffering=0) as camera,
    ):
        camera.write(pictures.video([VIEWS[0], left_is_white]))
        top = terminal.screen.buffer[0]
        terminal.wait_until(lambda: (top[0].fg, top[47].fg) == ("080808", "eeeeee"))  # mirrored
        terminal.wait_until(lambda: f"1 of {len(FRAMES)} frames" in terminal.text)
        terminal.press("q")
        assert terminal.finish() == 3
        assert terminal.echoes


def film(message):
    kind, encoded = message
    return pictures.film(ur.encode(kind, cbor2.loads(encoded)))


def test_at_two_terminals_the_trip_is_one_flow(net, watcher, signer):
    payment = ["--from", "cold", "--to", BOB, "--amount", "1.5"]
    with watcher.at_terminal("send", *payment, "--camera", "./back.y4m") as online:
        signer.file("out.y4m", film(pictures.watch(online)))
        with signer.at_terminal("sign", "--camera", "./out.y4m") as offline:
            offline.expect(BOB)
            offline.answer("[y/N]", "y")
            offline.answer("password", PASSWORD)
            watcher.file("back.y4m", film(pictures.watch(offline)))
            offline.press("\r")
            assert offline.finish() == 0

        online.press("\r")
        online.answer("[y/N]", "y")
        assert online.finish() == 0
    assert net.balance(BOB) == 3 * ETHER // 2


def test_a_camera_that_fails_keeps_the_draft(watcher):
    payment = ["--from", "cold", "--to", BOB, "--amount", "1"]
    with watcher.at_terminal("send", *payment, "--camera") as terminal:
        terminal.expect("Enter: scan the answer")
        terminal.press("\r")
        assert terminal.finish() == 2
        assert re.search("camera .* is not there", terminal.text.replace("\n", ""))
    assert [payment["state"] for payment in watcher.json("status")["transactions"]] == ["unsigned"]


def test_a_window_too_small_to_show_anything_frees_the_nonce(watcher):
    payment = ["--from", "cold", "--to", BOB, "--amount", "1"]
    with watcher.at_terminal("send", *payment, columns=40, rows=10) as terminal:
        assert terminal.finish() == 2
    assert watcher.json("status")["transactions"] == []
