"""A node as the check itself sees it, through standard JSON-RPC methods alone."""

import http.client
import json
import time
from contextlib import closing
from typing import Any

from eth_account.signers.local import LocalAccount

from devnet import calldata
from node_check.errors import CheckFailed, expect
from node_check.inputs import LoopbackURL

PATIENCE_SECONDS = 90


class Client:
    def __init__(self, url: LoopbackURL) -> None:
        self.url = url
        self.chain_id: int = self.number("eth_chainId")

    def call(self, method: str, *params: object) -> Any:
        reply = self._exchange(method, params)
        if "result" not in reply:
            raise CheckFailed(f"the node refused {method}: {reply.get('error')}")
        return reply["result"]

    def number(self, method: str, *params: object) -> int:
        result = self.call(method, *params)
        try:
            return int(result, 16)
        except (TypeError, ValueError):
            raise CheckFailed(f"the node answered {method} with {result!r}") from None

    def balance(self, address: str) -> int:
        return self.number("eth_getBalance", address, "latest")

    def token_balance(self, token: str, address: str) -> int:
        call = {"to": token, "data": "0x" + calldata("balanceOf(address)", address).hex()}
        return self.number("eth_call", call, "latest")

    def transact(
        self, sender: LocalAccount, to: str | None, value: int = 0, data: bytes = b""
    ) -> Any:
        """Send a transaction that coldpair has not drafted, and return its receipt."""
        call: dict[str, Any] = {"from": sender.address, "value": hex(value)}
        call |= {"data": "0x" + data.hex()} | ({"to": to} if to else {})
        fields: dict[str, Any] = {
            "chainId": self.chain_id,
            "nonce": self.number("eth_getTransactionCount", sender.address, "pending"),
            "gas": self.number("eth_estimateGas", call),
            "gasPrice": 2 * self.number("eth_gasPrice"),
        }
        raw = sender.sign_transaction(call | fields).raw_transaction
        receipt = self._receipt(self.call("eth_sendRawTransaction", raw.to_0x_hex()))
        expect(f"the status of {receipt['transactionHash']}", receipt["status"], "0x1")
        return receipt

    def _receipt(self, tx_hash: str) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            # While it builds its index, geth answers with an error in place of null.
            reply = self._exchange("eth_getTransactionReceipt", (tx_hash,))
            if reply.get("result"):
                return reply["result"]
            time.sleep(0.25)
        raise CheckFailed(
            f"{tx_hash} is in no block after {PATIENCE_SECONDS} s. Does the node mine?"
        )

    def _exchange(self, method: str, params: tuple[object, ...]) -> dict[str, Any]:
        # Unlike urllib, http.client obeys no proxy setting and follows no redirect.
        host = self.url.host.strip("[]")
        connection = http.client.HTTPConnection(host, self.url.port, timeout=PATIENCE_SECONDS)
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        try:
            with closing(connection):
                connection.request(
                    "POST", self.url.path, body, {"Content-Type": "application/json"}
                )
                reply = json.loads(connection.getresponse().read())
        except (OSError, http.client.HTTPException, ValueError) as error:
            raise CheckFailed(f"{self.url} gave no JSON-RPC reply to {method}: {error}") from None
        if not isinstance(reply, dict):
            raise CheckFailed(f"{self.url} gave no JSON-RPC reply to {method}")
        return reply
