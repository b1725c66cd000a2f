"""The page and the extension, in Debian's Chromium."""

import io
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from eth_account import Account
from eth_account.messages import encode_defunct, encode_typed_data
from PIL import Image, ImageSequence
from playwright.sync_api import expect

from devnet import ETHER, Devnet
from harness import ALICE, BOB, account, pictures
from harness.bridge import BURN, PATIENCE_SECONDS, PAYMENT, TYPED_DATA, until
from harness.browser import READ_PICTURE, press, visit
from harness.payments import payee

DAPP = b"""<!doctype html><title>Stall &lt;img src=x&gt;</title><script>
const events = [];
let wallet, outcome;
addEventListener("eip6963:announceProvider", (event) => { wallet = event.detail; });
dispatchEvent(new Event("eip6963:requestProvider"));
for (const name of ["accountsChanged", "chainChanged"])
    wallet.provider.on(name, (value) => events.push([name, value]));
function begin(method, params) {
    outcome = wallet.provider.request({ method, params }).catch((error) => error.code);
}
</script><button onclick="begin('eth_requestAccounts')">Connect</button>"""

SHOW_PICTURE = """(image, bytes) => new Promise((loaded) => {
    image.onload = () => loaded();
    image.src = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
})"""


class Dapp(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(DAPP)


@pytest.fixture
def origin():
    with ThreadingHTTPServer(("127.0.0.1", 0), Dapp) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


def begin(dapp, method, *params):
    dapp.evaluate("([method, params]) => begin(method, params)", [method, list(params)])


def outcome(dapp):
    """The call's result, or its error's code."""
    return dapp.evaluate(
        "(seconds) => Promise.race([outcome, new Promise((r) => setTimeout(r, 1000 * seconds))])",
        PATIENCE_SECONDS,
    )


def photograph_each_frame(page, folder):
    """Stops the page's animation at each frame in turn, since screenshots could miss one."""
    code = page.get_by_alt_text("The request as a QR code")
    until(lambda: code.evaluate("(image) => image.naturalWidth"))
    animation = Image.open(io.BytesIO(bytes(code.evaluate(READ_PICTURE))))
    assert animation.n_frames > 1 and animation.info["loop"] == 0
    folder.mkdir()
    for number, frame in enumerate(ImageSequence.Iterator(animation)):
        still, shot = io.BytesIO(), folder / f"{number}.png"
        frame.save(still, "png")
        code.evaluate(SHOW_PICTURE, list(still.getvalue()))
        page.screenshot(path=shot)
        assert frame.info["duration"] > 0 and pictures.scan_file(shot) == pictures.scan(frame)


def test_a_dapp_connects_and_gets_each_kind_of_answer(browser, bridge, origin, watcher, net):
    dapp = visit(browser, origin)
    assert dapp.evaluate("[wallet.info.name, wallet.provider === ethereum]") == ["coldpair", True]
    begin(dapp, "eth_sendTransaction", PAYMENT)
    assert outcome(dapp) == 4100
    assert dapp.evaluate("(url) => fetch(url).then(() => 'read', () => 'hid')", bridge.url) == "hid"

    with browser.expect_page() as opened:
        dapp.get_by_text("Connect").click()
    page = opened.value
    expect(page.get_by_role("heading", name=origin)).to_be_visible()
    press(page, "Turn away")
    assert outcome(dapp) == 4001
    expect(page.locator("#idle")).to_be_visible()
    begin(dapp, "eth_requestAccounts")
    press(page, "Connect")
    assert outcome(dapp) == [ALICE]

    def trip(*call):
        begin(dapp, *call)
        response = bridge.sign()
        expect(page.locator("#drafts")).to_contain_text("Stall <img src=x>")
        page.get_by_label("Pasted answer").fill(response.read_text())
        press(page, "Use text")
        expect(page.locator("#idle")).to_be_visible()
        return outcome(dapp)

    def signature(message):
        return account().sign_message(message).signature.to_0x_hex()

    assert trip("personal_sign", "0x6869", ALICE) == signature(encode_defunct(text="hi"))
    assert trip("eth_sign", ALICE, "0x686f") == signature(encode_defunct(text="ho"))
    vote = signature(encode_typed_data(full_message=TYPED_DATA))
    assert trip("eth_signTypedData_v4", ALICE, json.dumps(TYPED_DATA)) == vote
    sent = trip("eth_sendTransaction", PAYMENT)
    assert net.rpc("eth_getTransactionReceipt", sent)["status"] == "0x1"
    # The site has had its answer, so the same call is a new payment.
    assert trip("eth_sendTransaction", PAYMENT) != sent
    assert Account.recover_transaction(trip("eth_signTransaction", PAYMENT)["raw"]) == ALICE
    assert net.balance(BOB) == 2 * ETHER

    begin(dapp, "personal_sign", "0x6e6f", ALICE)
    page.locator("#drafts").get_by_text("Discard").click()
    assert outcome(dapp) == 4001
    begin(dapp, "eth_sendTransaction", BURN)
    press(page, "Reject")
    assert outcome(dapp) == 4001
    begin(dapp, "wallet_dance")
    assert outcome(dapp) == 4200

    with Devnet(chain_id=5) as other:
        watcher.ok("network", "add", "other", "--rpc", other.url)
    begin(dapp, "wallet_switchEthereumChain", {"chainId": "0x5"})
    assert outcome(dapp) is None
    press(page, "Disconnect")
    dapp.bring_to_front()
    until(lambda: len(dapp.evaluate("events")) > 3)
    assert dapp.evaluate("events") == [
        ["accountsChanged", [ALICE]],
        ["chainChanged", "0x5"],
        ["chainChanged", hex(1337)],
        ["accountsChanged", []],
    ]


def test_a_trip_by_qr_alone_outlives_a_restart(browser, bridge, origin, watcher, signer, net):
    watcher.ok("site", "allow", origin, "--wallet", "cold")
    page, dapp = visit(browser, bridge.url), visit(browser, origin)
    # The bridge goes away at the worst moment, when the page has a draft but not yet its code.
    for route in ("request", "review"):
        page.route(f"**/page/{route}", lambda call: call.abort())
    begin(dapp, "eth_sendTransaction", PAYMENT | {"data": "0x" + bytes(range(256)).hex()})
    expect(page.locator("#drafts")).to_contain_text("out of reach")
    bridge.stop()
    expect(page.locator("#trouble")).to_contain_text("out of reach")
    page.unroute_all()
    bridge.start()

    page.bring_to_front()
    expect(page.locator("#drafts")).to_contain_text(BOB)
    shots = signer.folder / "screenshots"
    photograph_each_frame(page, shots)
    answer = pictures.scan_file(signer.sign(shots, "--fragment", 30, form="gif"))
    assert len(answer) > 1
    (signer.folder / "camera.y4m").write_bytes(pictures.film(answer))
    press(page, "Scan with camera")
    expect(page.locator("#payments .state")).to_have_text("confirmed")
    assert net.rpc("eth_getTransactionReceipt", outcome(dapp))["status"] == "0x1"
    assert page.evaluate("document.querySelector('video').srcObject") is None


def test_the_form_pays_by_file_and_follows_the_payment(browser, bridge, signer, net):
    net.automine = False
    page = visit(browser, bridge.url)
    expect(page.locator("#wallets")).to_contain_text("10 ETH")

    def fill(to, amount):
        page.get_by_label("To", exact=True).fill(to)
        page.get_by_label("Amount").fill(amount)
        page.get_by_label("Memo").fill("<b>rent</b>")
        page.keyboard.press("Enter")

    fill(BOB, "1,5")
    expect(page.locator("#send-status")).to_contain_text("1,5")
    fill(BURN["to"], "1.5")
    press(page, "Draft anyway")
    expect(page.get_by_role("dialog")).to_contain_text("Tick each danger")
    assert bridge.is_idle()
    page.get_by_label("I accept burn-address").press("Space")
    press(page, "Draft anyway")
    with page.expect_download() as download:
        press(page, "Save as file")
    response = signer.sign(download.value.path(), "--allow", "burn-address")
    page.locator("#file").set_input_files(response)
    expect(page.locator("#payments .state")).to_have_text("pending")
    net.mine()
    expect(page.locator("#payments .state")).to_have_text("confirmed")
    expect(page.locator("#payments")).to_contain_text("<b>rent</b>")
    assert net.balance(BURN["to"]) >= 3 * ETHER // 2


def test_the_page_shows_history_and_alarms(browser, bridge, watcher, net):
    net.fund(ALICE, 3 * ETHER)
    net.send(BOB, value=ETHER, key=account().key)
    assert watcher.run("sync").status == 3
    page = visit(browser, bridge.url)
    expect(page.locator("#history li")).to_contain_text([f"cold to {BOB}-1 ETH", "+3 ETH"])
    expect(page.locator("#alarms")).to_contain_text("cold used its nonce 0")


def test_the_page_offers_a_long_list_whole_and_shows_a_missing_chain(
    browser, bridge, origin, watcher
):
    rows = "".join(f"plot {number},{payee(number)}\n" for number in range(60))
    watcher.ok("wallet", "import", watcher.file("plots.csv", "name,address\n" + rows))
    page, dapp = visit(browser, bridge.url), visit(browser, origin)
    page.bring_to_front()
    expect(page.locator("#unlisted")).to_contain_text("And 11 more")
    expect(page.locator("#from option")).to_have_count(61)

    begin(dapp, "wallet_requestPermissions", {"eth_accounts": {}})
    page.get_by_label("Wallet to show").select_option("plot 59")
    press(page, "Connect")
    assert outcome(dapp)[0]["caveats"][0]["value"] == [payee(59)]
    begin(dapp, "wallet_addEthereumChain", {"chainId": "0x5"})
    expect(page.locator("#questions")).to_contain_text("Asks for chain 5")
    press(page, "Reject")
    assert outcome(dapp) == 4001
