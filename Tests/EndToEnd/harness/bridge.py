"""A running `coldpair-watch serve`, and its callers."""

import json
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

from web3 import Web3

from devnet import ETHER
from harness import ALICE, BOB, record

PATIENCE_SECONDS = 60
PAYMENT = {"from": ALICE, "to": BOB, "value": hex(ETHER)}
BURN = PAYMENT | {"to": "0x" + "00" * 20}
TYPED_DATA = {
    "types": {
        "EIP712Domain": [
            {"name": "name", "type": "string"},
            {"name": "chainId", "type": "uint256"},
        ],
        "Vote": [{"name": "proposal", "type": "uint256"}, {"name": "choice", "type": "string"}],
    },
    "primaryType": "Vote",
    "domain": {"name": "Parish council", "chainId": 1337},
    "message": {"proposal": 7, "choice": "yes"},
}


def until(find):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return found


def rpc(method, *params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


class Bridge:
    def __init__(self, watcher, signer, *options):
        self.watcher, self.signer, self.port, self.options = watcher, signer, 0, options
        self.threads = ThreadPoolExecutor(4)
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self.watcher.command("serve", "--port", self.port, "--json", *self.options),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            env=self.watcher.env,
        )
        self.port = announced_port(self.process.stdout)
        self.url = f"http://127.0.0.1:{self.port}/"
        page = self.http("GET", "/")[1].decode()
        self.secret = re.search(r'id="secret" content="(\w+)"', page)[1]

    def stop(self):
        assert self.process.poll() is None, "the bridge died"
        self.process.kill()
        self.process.communicate()

    def connect(self, method, path, body=None, **headers):
        """Sends a request and leaves its connection open."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        content = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, content, named)
        return connection

    def http(self, method, path, body=None, **headers):
        response = self.connect(method, path, body, **headers).getresponse()
        content = response.read()
        record.note(self.process.args, None, content)
        return response, content

    def call(self, method, *params, **headers):
        return json.loads(self.http("POST", "/", rpc(method, *params), **headers)[1])

    def begin(self, method, *params, **headers):
        return self.threads.submit(self.call, method, *params, **headers)

    def abandon(self, method, *params):
        """Calls, and hangs up once the call is drafted."""
        connection = self.connect("POST", "/", rpc(method, *params))
        draft = self.next("waiting")
        connection.close()
        return draft["id"]

    def web3(self):
        return Web3(Web3.HTTPProvider(self.url, {"timeout": PATIENCE_SECONDS}))

    def page(self, route, body=None):
        _, content = self.http("POST", f"/page/{route}", body or {}, Coldpair_Secret=self.secret)
        return json.loads(content)

    def next(self, kind):
        return until(lambda: self.page("state")[kind])[0]

    def wait_for(self, drafts):
        until(lambda: len(self.page("state")["waiting"]) == drafts)

    def sign(self, *options, form="json"):
        """Signs the first draft that waits."""
        request = self.watcher.draft("show", self.next("waiting")["id"])
        return self.signer.sign(request, *options, form=form)

    def answer(self, *options):
        return self.watcher.json("broadcast", self.sign(*options))

    def is_idle(self):
        state = self.page("state")
        return not (state["waiting"] or state["held"] or state["payments"])


def announced_port(output):
    for line in output:
        if found := re.search(rb"http://127\.0\.0\.1:(\d+)/", line):
            return int(found[1])
    raise AssertionError("the bridge did not start")
