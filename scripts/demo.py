"""Pays from a wallet and a Safe with the real programs, on a local chain of its own."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from devnet import ETHER, Devnet
from devnet.safe import install

# Everyone knows these mnemonics, so they are good for a demo and for nothing else.
MNEMONIC = "test test test test test test test test test test test junk"
SENDER = "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"
PARTNERS_MNEMONIC = "abandon " * 11 + "about"
PARTNER = "0x9858EfFD232B4033E47d90003D41EC34EcaEda94"
RECIPIENT = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
OTHER_PAYEE = "0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359"
UNLOCK = "--password-file password.txt"


class Stage:
    """Machines with a home each, and one folder that stands for the gap."""

    def __init__(self, programs: Path, folder: Path) -> None:
        self._programs, self._folder = programs, folder
        self.write("words.txt", MNEMONIC)
        self.write("password.txt", "a password for the demo")

    def write(self, name: str, *lines: str) -> None:
        (self._folder / name).write_text("".join(line + "\n" for line in lines))

    def offline(self, arguments: str) -> None:
        self._run("offline", "coldpair-sign", arguments)

    def partner(self, arguments: str) -> None:
        self._run("partner-offline", "coldpair-sign", arguments)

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


def trusting(token: str, net: Devnet) -> str:
    return f"token add {token} --chain-id {net.chain_id} --symbol USD --decimals 6 {UNLOCK} --yes"


def set_up(stage: Stage, net: Devnet, token: str) -> None:
    heading("Put a wallet on the offline machine, and tell it whom and what to trust")
    stage.offline(f"wallet import savings --format mnemonic --file words.txt {UNLOCK} --yes")
    stage.offline(f"contact add bob {RECIPIENT} {UNLOCK} --yes")
    stage.offline(trusting(token, net))
    stage.offline(f"pair savings {UNLOCK} --out pairing.png")

    heading("Pair the online machine with it")
    stage.online(f"network add local --rpc {net.url} --symbol ETH")
    stage.online("wallet add savings pairing.png")
    stage.online(f"contact add bob {RECIPIENT}")
    stage.online(f"token add {token}")
    stage.online("balance")


def trip(stage: Stage, name: str, draft: str, out: str = "json", back: str = "json") -> None:
    request, response = f"{name}-request.{out}", f"{name}-response.{back}"
    stage.online(f"{draft} --out {request}")
    stage.offline(f"sign {request} {UNLOCK} --yes --out {response}")
    stage.online(f"broadcast {response} --wait")


def pay(stage: Stage, name: str, amount: str, out: str, back: str) -> None:
    trip(stage, name, f"send --from savings --to bob --amount {amount}", out, back)


def pay_from_wallet(stage: Stage, net: Devnet, token: str) -> None:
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


def set_up_safe(stage: Stage, net: Devnet, token: str) -> None:
    heading("Give a partner a key, on an offline machine of their own")
    stage.write("partner.txt", PARTNERS_MNEMONIC)
    stage.partner(f"wallet import partner --format mnemonic --file partner.txt {UNLOCK} --yes")
    stage.partner(f"contact add founder {SENDER} {UNLOCK} --yes")
    stage.partner(trusting(token, net))
    stage.partner(f"pair partner {UNLOCK} --out partner.json")
    stage.offline(f"contact add partner {PARTNER} {UNLOCK} --yes")
    stage.online("wallet add partner partner.json")

    heading("Create a Safe that both must sign for, and prove it on both offline machines")
    owners = "--owner savings --owner partner --threshold 2"
    trip(stage, "creation", f"safe create treasury {owners} --from savings")
    stage.online("safe export treasury --out card.json")
    stage.offline(f"safe add treasury card.json {UNLOCK} --yes")
    stage.partner(f"safe add treasury card.json {UNLOCK} --yes")

    heading("Fund it")
    trip(stage, "coin", "send --from savings --to treasury --amount 3")
    trip(stage, "token", "send --from savings --to treasury --amount 600 --token USD")


def pay_from_safe(stage: Stage, net: Devnet, token: str) -> None:
    heading("The first owner signs a payroll")
    rows = (f"{OTHER_PAYEE},1.2,ETH,june-1", f"{OTHER_PAYEE},500,USD,june-2")
    stage.write("june.csv", "to,amount,token,reference", *rows)
    trip(stage, "payroll", "pay june.csv --from treasury --batch june")

    heading("The partner signs its execution, which pays every row")
    stage.online("safe execute june --from partner --out execution-request.json")
    stage.partner(f"sign execution-request.json {UNLOCK} --yes --out execution-response.json")
    stage.online("broadcast execution-response.json --wait")

    received = (net.balance(OTHER_PAYEE), net.token_balance(token, OTHER_PAYEE))
    if received != (12 * ETHER // 10, 500 * 10**6):
        sys.exit(f"The chain shows other amounts than the Safe paid: {received}")
    print("\nThe chain confirms it: the Safe has paid 1.2 ETH and 500 USD.")


def play(stage: Stage, net: Devnet) -> None:
    install(net, "1.4.1")
    net.fund_many({SENDER: 10 * ETHER, PARTNER: ETHER})
    token = net.deploy_token("standard", "USD", 6, SENDER, 1000 * 10**6)
    set_up(stage, net, token)
    pay_from_wallet(stage, net, token)
    set_up_safe(stage, net, token)
    pay_from_safe(stage, net, token)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Devnet() as net:
        play(Stage(Path(sys.argv[1]).resolve(), Path(folder)), net)


if __name__ == "__main__":
    main()
