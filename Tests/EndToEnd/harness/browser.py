"""Debian's Chromium, which can resolve no name but localhost."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from harness import pictures
from harness.bridge import PATIENCE_SECONDS

# A script may not read a picture back from the page, so this keeps each under its address.
KEEP_PICTURES = """{
    const create = URL.createObjectURL;
    window.blobs = {};
    URL.createObjectURL = (blob) => {
        const address = create(blob);
        blobs[address] = blob;
        return address;
    };
}"""
READ_PICTURE = "async (image) => [...new Uint8Array(await blobs[image.src].arrayBuffer())]"

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


@contextmanager
def chromium(watcher, folder):
    """It has the watcher's extension, and its camera plays camera.y4m."""
    extension, camera = folder / "extension", folder / "camera.y4m"
    watcher.ok("extension", extension)
    camera.write_bytes(pictures.film(["not an answer"]))
    arguments = [
        f"--load-extension={extension}",
        f"--disable-extensions-except={extension}",
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={camera}",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ]
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path="/usr/bin/chromium", args=arguments
        )
        context.add_init_script(KEEP_PICTURES)
        errors = []
        context.on("weberror", lambda event: errors.append(event.error))
        yield context
        context.close()
    assert errors == []


def visit(browser, url):
    tab = browser.new_page()
    tab.goto(url)
    return tab


def press(page, label):
    page.get_by_role("button", name=label, exact=True).press("Enter")


def download(page, label, program, within=None):
    with page.expect_download() as pending:
        press(within or page, label)
    path = program.unused_path("download", "json")
    pending.value.save_as(path)
    return path
