"""What the guides take for granted: a chain, wallets, contacts, tokens and files."""

import os
import re
import socket
import textwrap

import eth_abi
from eth_account.messages import encode_defunct

from devnet import ETHER
from devnet.contracts import bytecode
from harness import ALICE, BOB, CAROL, REPOSITORY, Signer, Watcher, account, binary, pictures

TOKENS = {
    "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48": ("USDC", 6),
    "0x514910771AF9Ca656af840dff83E8264EcF986CA": ("LINK", 18),
}
NFTS = {"0x57f1887a8BF19b14fC0dF6Fd9B2acc9Af147eA85": 42}
DELEGATE = "0x63c0c19a282a1B52b07dD5a65b58948A07DAE32B"
CONTACTS = {
    "landlord": BOB,
    "bob": CAROL,
    "alice": account(8).address,
    "exchange": account(9).address,
}
DESCRIPTOR = {
    "context": {"contract": {"deployments": [{"chainId": 1, "address": CAROL}]}},
    "metadata": {"owner": "A pool"},
    "display": {"formats": {"pause()": {"intent": "Pause", "fields": []}}},
}


class Stage:
    """Both programs share one folder and one home. What a page makes itself is left to it."""

    def __init__(self, folder, net, page):
        self.folder, self.net, self.page = folder, net, page
        self.signer, self.watcher = Signer(folder, "home"), Watcher(folder, "home")
        # Should a page choose a public node, the call ends at this port, where nothing listens.
        self.dead_end = socket.socket()
        self.dead_end.bind(("127.0.0.1", 0))
        self.env = self.watcher.env | {
            "PATH": f"{binary('coldpair-sign').parent}:{os.defpath}",
            "COLDPAIR_CAMERA": str(folder / "camera.y4m"),
            "all_proxy": f"http://127.0.0.1:{self.dead_end.getsockname()[1]}",
        }

    def __enter__(self):
        self.furnish_chain()
        if not self.page_has("coldpair-watch network add mainnet"):
            self.watcher.ok("network", "add", "mainnet", "--rpc", self.net.url)
            self.answer_for_other_tokens()
        if not self.page_has("coldpair-sign wallet create"):
            self.signer.import_mnemonic("savings")
            self.signer.pair("savings").rename(self.folder / "pairing.json")
            if not self.page_has("coldpair-watch wallet add"):
                name = "treasury" if self.page_has("--from treasury") else "savings"
                self.watcher.ok("wallet", "add", name, "pairing.json")
        for name, address in CONTACTS.items():
            if not self.page_has(f"coldpair-watch contact add {name}"):
                self.watcher.ok("contact", "add", name, address)
        if self.page_has("coldpair-watch revoke"):
            self.approve_a_spender()
        return self

    def __exit__(self, *exc_info):
        self.dead_end.close()

    def page_has(self, command):
        return command in self.page

    def furnish_chain(self):
        self.net.fund(ALICE, 100 * ETHER)
        self.net.set_code(DELEGATE, b"\0")
        self.issue_tokens(ALICE)
        for address, item in NFTS.items():
            self.deploy_at(
                address, bytecode("nft") + eth_abi.encode(["address", "uint256"], [ALICE, item])
            )

    def issue_tokens(self, holder):
        for address, (symbol, decimals) in TOKENS.items():
            values = [symbol, decimals, holder, 10_000 * 10**decimals]
            arguments = eth_abi.encode(["string", "uint8", "address", "uint256"], values)
            self.deploy_at(address, bytecode("token_standard") + arguments)

    def answer_for_other_tokens(self):
        returns_zero = bytes.fromhex("60206000f3")
        for token in self.watcher.json("token", "list")["tokens"]:
            if token["address"] not in TOKENS:
                self.net.set_code(token["address"], returns_zero)

    def approve_a_spender(self):
        approval = ["--to", next(iter(TOKENS)), "--function", "approve(address,uint256)", BOB, 1]
        request = self.watcher.draft("call", "--from", "savings", *approval)
        self.watcher.ok("broadcast", self.signer.sign(request))

    def deploy_at(self, address, creation_code):
        """Run where the contract is to be, creation code fills that address's storage."""
        runtime_code = self.net.rpc("eth_call", {"input": "0x" + creation_code.hex()})
        self.net.set_code(address, creation_code)
        self.net.send(address)
        self.net.set_code(address, bytes.fromhex(runtime_code[2:]))

    def prepare(self, line, prompt=""):
        """Bring about what the line expects, and return it with this machine's places in it."""
        for cue, step in PREPARATIONS.items():
            if match := re.search(cue, line):
                step(self, *match.groups())
        line = re.sub(r"(?<=--rpc )\S+", self.net.url, line)
        return line.replace("/media/stick", str(self.folder)).replace(" serve", " serve --port 0")

    def clear(self, name):
        """Examples reuse a file's name, and the programs replace no file unasked."""
        (self.folder / name).unlink(missing_ok=True)

    def write(self, name, content):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        self.watcher.file(name, content)

    def save_block(self, name, language):
        block = re.search(f"```{language}\n(.*?)```", self.page, re.DOTALL)[1]
        self.write(name, textwrap.dedent(block))

    def fund_new_wallets(self):
        for wallet in self.watcher.json("wallet", "list")["wallets"]:
            if self.net.balance(wallet["addresses"][0]) == 0:
                self.net.fund(wallet["addresses"][0], ETHER)

    def sign_drafts(self, name):
        if not (self.folder / name).exists():
            self.signer.sign(self.watcher.draft("show", "--unsigned")).rename(self.folder / name)

    def supply_card(self, name):
        if not (self.folder / name).exists():
            self.write(name, (REPOSITORY / "formats" / "safe.example.json").read_text())

    def sign_text(self, text, name):
        self.write(name, account().sign_message(encode_defunct(text=text)).signature.to_0x_hex())

    def film(self, frames):
        self.write("camera.y4m", pictures.film(frames.read_text().split()))


# What happens before a line that matches. The step is given the pattern's groups.
PREPARATIONS = {
    r"--out (\S+)": Stage.clear,
    r" balance": Stage.fund_new_wallets,
    r" broadcast (\S+\.json)": Stage.sign_drafts,
    r" pay (\S+\.(csv))": Stage.save_block,
    r" price import (\S+\.(csv))": Stage.save_block,
    r" policy set (\S+\.(json))": Stage.save_block,
    r"--text '(.*)' --signature @(\S+)": Stage.sign_text,
    r" descriptor add (\S+\.json)": lambda stage, name: stage.write(name, DESCRIPTOR),
    r" descriptor add (\S+)/$": lambda stage, name: stage.write(f"{name}/pool.json", DESCRIPTOR),
    r"-sign safe add \S+ (\S+\.json)": Stage.supply_card,
    r"--file (\S+\.bin)": lambda stage, name: stage.write(name, "60006000f3"),
    r" wallet add .*--camera": lambda stage: stage.film(stage.signer.pair("savings", form="ur")),
    r" sign --camera": lambda stage: stage.film(
        stage.watcher.draft("show", "--unsigned", form="ur")
    ),
}
