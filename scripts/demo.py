"""Plays the round trip with the real programs, on a local chain that ends with this script."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from devnet import ETHER, Devnet

# Everyone knows this mnemonic, so it is good for a demo and for nothing else.
MNEMONIC = "test test test test test test test test test test test junk"
SENDER = "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"
RECIPIENT = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
UNLOCK = "--password-file password.txt"


class Stage:
    """Two machines with a home each, and one folder that stands for the gap."""

    def __init__(self, programs: Path, folder: Path) -> None:
        self._programs, self._folder = programs, folder
        (folder / "words.txt").write_text(MNEMONIC + "\n")
        (folder / "password.txt").write_text("a password for the demo\n")

    def offline(self, arguments: str) -> None:
        self._run("offline", "coldpair-sign", arguments)

    def online(self, arguments: str) -> None:
        self._run("online", "coldpair-watch", arguments)

    def _run(self, machine: str, program: str, arguments: str) -> None:
        print("\n" + strong(f"{machine}$ {program} {arguments}"), flush=True)
        subprocess.run(
            [str(self._programs / program), *shlex.split(arguments)],
            cwd=self._folder,
            env={"COLDPAIR_HOME": str(self._folder / machine), "PATH": os.defpath},
            stdin=subprocess.DEVNULL,
            check=True,
        )


def strong(text: str) -> str:
    return f"\x1b[1m{text}\x1b[0m" if sys.stdout.isatty() and "NO_COLOR" not in os.environ else text


def heading(text: str) -> None:
    print("\n\n" + strong(f"== {text} =="), flush=True)


def set_up(stage: Stage, net: Devnet, token: str) -> None:
    heading("Put a wallet on the offline machine, and tell it whom and what to trust")
    stage.offline(f"wallet import savings --format mnemonic --file words.txt {UNLOCK} --yes")
    stage.offline(f"contact add bob {RECIPIENT} {UNLOCK} --yes")
    usd = f"{token} --chain-id {net.chain_id} --symbol USD --decimals 6"
    stage.offline(f"token add {usd} {UNLOCK} --yes")
    stage.offline(f"pair savings {UNLOCK} --out pairing.png")

    heading("Pair the online machine with it")
    stage.online(f"network add local --rpc {net.url} --symbol ETH")
    stage.online("wallet add savings pairing.png")
    stage.online(f"contact add bob {RECIPIENT}")
    stage.online(f"token add {token}")
    stage.online("balance")


def pay(stage: Stage, name: str, amount: str, out: str, back: str) -> None:
    request, response = f"{name}-request.{out}", f"{name}-response.{back}"
    stage.online(f"send --from savings --to bob --amount {amount} --out {request}")
    stage.offline(f"sign {request} {UNLOCK} --yes --out {response}")
    stage.online(f"broadcast {response} --wait")


def play(stage: Stage, net: Devnet) -> None:
    net.fund(SENDER, 10 * ETHER)
    token = net.deploy_token("standard", "USD", 6, SENDER, 1000 * 10**6)
    set_up(stage, net, token)

    heading("Pay the coin, by file")
    pay(stage, "first", "1.5", "json", "json")
    heading("Pay the token, by file")
    pay(stage, "second", "250 --token USD", "json", "json")
    heading("Pay the coin, by QR code")
    pay(stage, "third", "0.25", "png", "png")
    heading("Pay the token, by animated QR code")
    pay(stage, "fourth", "99.95 --token USD --fragment 60", "gif", "png")

    heading("What is left")
    stage.online("balance")
    received = (net.balance(RECIPIENT), net.token_balance(token, RECIPIENT))
    if received != (175 * ETHER // 100, 349_950_000):
        sys.exit(f"The chain shows other amounts than were paid: {received}")
    print("\nThe chain confirms it: bob has 1.75 ETH and 349.95 USD.")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Devnet() as net:
        play(Stage(Path(sys.argv[1]).resolve(), Path(folder)), net)


if __name__ == "__main__":
    main()
