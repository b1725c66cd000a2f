"""What a user does with coldpair. Each outcome is confirmed by asking the node directly."""

import json
from collections.abc import Callable
from pathlib import Path

import eth_abi
from eth_account import Account
from eth_account.signers.local import LocalAccount
from eth_utils import to_checksum_address

from devnet import ETHER, bytecode
from harness import Signer, Watcher
from node_check.client import PATIENCE_SECONDS, Client
from node_check.errors import BadInput, expect

ALLOWANCE = ETHER // 2  # what the check's own wallet is given
MILLI = ETHER // 1000
USD = 10**6


class Scenarios:
    """The wallet and every payee are new, so the check can run again on the same chain."""

    def __init__(self, node: Client, funder: LocalAccount, folder: Path) -> None:
        self._node, self._funder = node, funder
        self._signer, self._watcher = Signer(folder), Watcher(folder)
        self._wallet: LocalAccount = Account.create()
        self._token = ""
        self._movements: list[tuple[str, str, int]] = []  # recipient, symbol and amount

    def refuse_unfit_node(self) -> None:
        """A node on loopback may still be a real network's, and the key may hold real money."""
        for network in self._watcher.json("network", "list")["networks"]:
            if network["chainId"] == self._node.chain_id:
                raise BadInput(
                    f"the node has the chain id of {network['name']}. The check spends coin, so "
                    "give it a development node with an id of its own, such as 1337"
                )
        if self._node.balance(self._funder.address) < 2 * ALLOWANCE:
            raise BadInput(f"{self._funder.address} has less than 1 coin. Give a funded key")

    def in_order(self) -> dict[str, Callable[[], None]]:
        return {
            "set up a wallet and a token": self._set_up,
            "pay the coin": self._pay_coin,
            "pay a token": self._pay_token,
            "pay a batch, and run it again": self._pay_batch,
            "speed a payment up": self._speed_up,
            "cancel a payment": self._cancel,
            "sync, with no alarm": self._sync,
            "list the history": self._history,
            "raise the alarm for a theft": self._theft,
        }

    def _set_up(self) -> None:
        node, signer, watcher = self._node, self._signer, self._watcher
        node.transact(self._funder, self._wallet.address, ALLOWANCE)
        types = ["string", "uint8", "address", "uint256"]
        arguments = eth_abi.encode(types, ["USD", 6, self._wallet.address, 1000 * USD])
        receipt = node.transact(self._funder, None, data=bytecode("token_standard") + arguments)
        self._token = to_checksum_address(receipt["contractAddress"])

        key = ["--format", "key", "--file", signer.file("key.txt", self._wallet.key.hex())]
        consent = [*signer.unlock, "--yes"]
        signer.ok("wallet", "import", "cold", *key, "--light-kdf", *consent)
        details = ["--chain-id", node.chain_id, "--symbol", "USD", "--decimals", 6]
        signer.ok("token", "add", self._token, *details, *consent)
        watcher.ok("network", "add", "dev", "--rpc", node.url, "--symbol", "ETH")
        watcher.ok("wallet", "add", "cold", signer.pair())
        watcher.ok("token", "add", self._token)
        watcher.ok("sync")

    def _pay_coin(self) -> None:
        payee = _new_address()
        self._confirm(self._watcher.send(payee, "0.001"))
        self._expect_paid(payee, "ETH", MILLI)

    def _pay_token(self) -> None:
        payee = _new_address()
        self._confirm(self._watcher.send(payee, "250", "--token", "USD"))
        self._expect_paid(payee, "USD", 250 * USD)

    def _pay_batch(self) -> None:
        first, second, third = (_new_address() for _ in range(3))
        rows = ["to,amount,token", f"{first},0.002,ETH", f"{second},3,USD", f"{third},0.004,ETH"]
        sheet = self._watcher.file("payroll.csv", "\n".join(rows))
        command = ["pay", sheet, "--from", "cold", "--batch", "payroll"]
        for _ in range(2):  # the second trip must pay nothing
            self._confirm(self._watcher.draft(*command))
        self._expect_paid(first, "ETH", 2 * MILLI)
        self._expect_paid(second, "USD", 3 * USD)
        self._expect_paid(third, "ETH", 4 * MILLI)

    def _speed_up(self) -> None:
        payee = _new_address()
        expect("the payment's state", self._replace("speedup", payee), "confirmed")
        self._expect_paid(payee, "ETH", 5 * MILLI)

    def _cancel(self) -> None:
        payee = _new_address()
        expect("the payment's state", self._replace("cancel", payee), "cancelled")
        expect("the payee's balance", self._node.balance(payee), 0)

    def _replace(self, command: str, payee: str) -> str:
        """Replace a payment that waits in the pool, and return the state that it ends in.

        A development node mines at once, so the payment is held back by a gap in the nonces.
        """
        watcher, other_payee = self._watcher, _new_address()
        gap, stuck = watcher.send(other_payee, "0.006"), watcher.send(payee, "0.005")
        original = self._broadcast(stuck)
        expect("whether the pool has the payment", self._is_known(original), True)
        payment_id = json.loads(stuck.read_text())["requests"][0]["id"]
        response = self._signer.sign(watcher.draft(command, payment_id))
        watcher.ok("broadcast", response)
        expect("whether the pool still has the original", self._is_known(original), False)

        self._confirm(gap)
        self._expect_paid(other_payee, "ETH", 6 * MILLI)
        watcher.ok("broadcast", response, "--wait-seconds", PATIENCE_SECONDS)
        (payment,) = watcher.json("status", payment_id)["transactions"]
        return _state(payment)

    def _sync(self) -> None:
        self._node.transact(self._funder, self._wallet.address, 7 * MILLI)
        self._movements.append((self._wallet.address, "ETH", 7 * MILLI))
        result = self._watcher.json("sync")
        expect("the list of alarms", result["alarms"], [])
        expect("the list of what is unexplained", result["unexplained"], [])

    def _history(self) -> None:
        entries = self._watcher.json("history")["entries"]
        moved = [(entry["to"], entry["symbol"], int(entry["amount"])) for entry in entries]
        expect("the history", [movement for movement in moved if movement[2]], self._movements)

    def _theft(self) -> None:
        receipt = self._node.transact(self._wallet, _new_address(), 8 * MILLI)
        hook_output = self._watcher.folder / "alarm.json"
        outcome = self._watcher.run("--json", "sync", "--on-alarm", f"cat >> {hook_output.name}")
        expect("the exit status of sync", outcome.status, 3)
        expect("whether the hook ran", hook_output.exists(), True)
        hashes = [alarm["hash"] for alarm in self._watcher.json("alarm", "list")["alarms"]]
        expect("the list of alarms", hashes, [receipt["transactionHash"]])

    def _broadcast(self, request: Path) -> str:
        result = self._watcher.json("broadcast", self._signer.sign(request))
        return str(result["transactions"][0]["hash"])

    def _confirm(self, request: Path) -> None:
        response = self._signer.sign(request)
        result = self._watcher.json("broadcast", response, "--wait-seconds", PATIENCE_SECONDS)
        states = {_state(payment) for payment in result["transactions"]}
        expect("the set of the payments' states", states, {"confirmed"})

    def _is_known(self, tx_hash: str) -> bool:
        return self._node.call("eth_getTransactionByHash", tx_hash) is not None

    def _expect_paid(self, payee: str, symbol: str, amount: int) -> None:
        node = self._node
        held = node.balance(payee) if symbol == "ETH" else node.token_balance(self._token, payee)
        expect(f"the payee's balance of {symbol}", held, amount)
        self._movements.append((payee, symbol, amount))


def _state(payment: dict[str, str]) -> str:
    """Some development nodes finalise each block at once."""
    return "confirmed" if payment["state"] == "final" else payment["state"]


def _new_address() -> str:
    return str(Account.create().address)
