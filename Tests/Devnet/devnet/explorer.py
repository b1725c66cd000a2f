"""An account API in the style of Etherscan or Blockscout, over a `Devnet`'s chain."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from devnet.constants import Json
from devnet.encoding import hex_data
from devnet.facade import Devnet


class Explorer(ThreadingHTTPServer):
    """Serves inside a `with` block. Its attributes may be changed at any time."""

    daemon_threads = True

    def __init__(self, net: Devnet, blockscout: bool = False) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.net, self.blockscout = net, blockscout
        self.url = f"http://127.0.0.1:{self.server_port}/api"
        self.queries: list[dict[str, str]] = []
        self.page_limit = 1000  # longer pages are cut short without a word
        self.window = 10_000  # the most that page times offset may be
        self.throttle = 0  # refuse this many requests as too fast; counts down
        self.last_block: int | None = None  # know nothing of later blocks
        self.error: str | None = None

    def __enter__(self) -> Explorer:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.shutdown()
        self.server_close()

    def answer(self, query: dict[str, str]) -> tuple[int, Json]:
        self.queries.append(query)
        page, size = int(query["page"]), min(int(query["offset"]), self.page_limit)
        if self.throttle > 0:
            self.throttle -= 1
            return 429 if self.blockscout else 200, _failure("Max rate limit reached")
        if self.error or page * size > self.window:
            return 200, _failure(self.error or "Result window is too large")
        is_internal = query["action"] == "txlistinternal"
        rows = [
            row
            for row in self._rows(int(query["startblock"]), int(query["endblock"]), is_internal)
            if query["address"].lower() in (row["from"], row["to"], row["contractAddress"])
        ][(page - 1) * size : page * size]
        if rows:
            return 200, {"status": "1", "message": "OK", "result": rows}
        kind = "internal " if is_internal and self.blockscout else ""
        return 200, {"status": "0", "message": f"No {kind}transactions found", "result": []}

    def _rows(self, first: int, last: int, is_internal: bool) -> Iterator[dict[str, str]]:
        last = last if self.last_block is None else min(last, self.last_block)
        hash_key = "transactionHash" if is_internal and self.blockscout else "hash"
        for block in self.net.blocks()[first : last + 1]:
            for item in block.included:
                calls = list(enumerate([(item.tx.sender, item.tx.to, item.tx.value), *item.paid]))
                inner = calls if self.blockscout and item.paid else calls[1:]
                for index, (sender, to, value) in inner if is_internal else calls[:1]:
                    yield {
                        "blockNumber": str(block.number),
                        hash_key: hex_data(item.tx.hash),
                        "from": hex_data(sender),
                        "to": hex_data(to) if to else "",
                        "contractAddress": hex_data(item.created) if item.created else "",
                        "value": str(value),
                        "isError": "0" if item.succeeded else "1",
                        "index" if self.blockscout else "traceId": str(index),
                    }


def _failure(text: str) -> Json:
    return {"status": "0", "message": "NOTOK", "result": text}


class _Handler(BaseHTTPRequestHandler):
    server: Explorer

    def do_GET(self) -> None:
        status, reply = self.server.answer(dict(parse_qsl(urlsplit(self.path).query)))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: `Explorer.queries` is the log."""
