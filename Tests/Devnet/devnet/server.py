"""The HTTP transport, its log and its faults."""

from __future__ import annotations

import contextlib
import itertools
import json
import random
import socket
import threading
import time
import traceback
from collections.abc import Mapping
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from devnet.constants import MAX_BODY_BYTES, Json
from devnet.errors import RpcError
from devnet.node import Node


@dataclass(frozen=True, slots=True)
class Call:
    """One HTTP request as the node saw it."""

    methods: tuple[str, ...]
    body: Json
    status: int | None  # None if the connection was dropped
    connection: int  # equal for requests that shared a TCP connection
    path: str
    headers: Mapping[str, str]  # names in lower case
    time: float  # from time.monotonic()


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    body: bytes
    headers: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def text(cls, status: int, text: str) -> Reply:
        return cls(status, f"{text}\n".encode(), {"Content-Type": "text/plain; charset=utf-8"})

    @classmethod
    def json(cls, value: Json, status: int = 200, extra: Mapping[str, str] | None = None) -> Reply:
        body = "" if value is None else json.dumps(value, separators=(",", ":")) + "\n"
        return cls(status, body.encode(), {"Content-Type": "application/json", **(extra or {})})


class Server(ThreadingHTTPServer):
    """Carries JSON-RPC to a node, logs it and applies the transport faults."""

    request_queue_size = 128
    daemon_threads = True

    def __init__(self, port: int, node: Node, lock: threading.RLock, calls: list[Call]) -> None:
        self._node, self._lock, self._calls = node, lock, calls
        self._random = random.Random(0)
        self._stopped = threading.Event()
        self._connection_numbers = itertools.count(1)
        self.connections: dict[socket.socket, int] = {}
        super().__init__(("127.0.0.1", port), Handler)

    def process_request(self, request: Any, client_address: Any) -> None:
        self.connections[request] = next(self._connection_numbers)
        super().process_request(request, client_address)

    def shutdown_request(self, request: Any) -> None:
        self.connections.pop(request, None)
        super().shutdown_request(request)

    def stop(self) -> None:
        self._stopped.set()
        self.shutdown()
        self.server_close()
        for connection in list(self.connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def exchange(self, handler: Handler, raw: bytes) -> Reply | None:
        """Answer and log one HTTP request; None means hang up."""
        arrived = time.monotonic()
        if self._stopped.wait(self._node.faults.delay):
            return None  # a delayed request must not reach the chain after the server has stopped
        try:
            body = json.loads(raw)
        except ValueError:
            body = None
        requests = body if isinstance(body, list) else [body]
        methods = tuple(str(r["method"]) for r in requests if isinstance(r, dict) and "method" in r)
        headers = {name.lower(): value for name, value in handler.headers.items()}
        with self._lock:
            reply = self._refusal(handler, len(raw)) or self._serve(body)
            status, number = reply.status if reply else None, self.connections[handler.connection]
            self._calls.append(Call(methods, body, status, number, handler.path, headers, arrived))
        return reply

    def _refusal(self, handler: Handler, size: int) -> Reply | None:
        faults = self._node.faults
        if faults.raw_reply is not None:
            return Reply(*faults.raw_reply, {"Content-Type": "application/json"})
        if faults.rate_limit > 0:
            faults.rate_limit -= 1
            wait = {} if faults.retry_after is None else {"Retry-After": str(faults.retry_after)}
            return Reply.json(RpcError("rate limit exceeded", -32005).reply(None), 429, wait)
        if size > MAX_BODY_BYTES:
            return Reply.text(413, f"content length too large ({size}>{MAX_BODY_BYTES})")
        if handler.headers.get_content_type() != "application/json":
            return Reply.text(415, "invalid content type, only application/json is supported")
        return None

    def _serve(self, body: Json) -> Reply | None:
        faults = self._node.faults
        if body is None:
            return Reply.json(RpcError("parse error", -32700).reply(None))
        if body == []:
            return Reply.json(RpcError("empty batch", -32600).reply(None))
        requests = body if isinstance(body, list) else [body]
        if requests is body and faults.max_batch is not None and len(body) > faults.max_batch:
            error = RpcError("batch too large", -32600)
            if faults.batch_error_as_object:
                return Reply.json(error.reply(None))
            ids = (r["id"] for r in body if isinstance(r, dict) and "id" in r)
            return Reply.json([error.reply(next(ids, None))])

        outcomes = [(request, self._answer(request)) for request in requests]
        if faults.drop_after_send > 0 and any(
            "result" in answer
            and request["method"] == "eth_sendRawTransaction"
            and request["method"] not in faults.results
            for request, answer in outcomes
        ):
            faults.drop_after_send -= 1
            return None
        answers = [answer for request, answer in outcomes if not _is_notification(request)]
        if faults.shuffle_batches and len(answers) > 1:
            shuffled = self._random.sample(answers, len(answers))
            answers = answers[::-1] if shuffled == answers else shuffled
        if not answers:
            return Reply.json(None)
        return Reply.json(answers if requests is body else answers[0])

    def _answer(self, request: Json) -> Json:
        request_id = request.get("id") if isinstance(request, dict) else None
        if not _is_request(request):
            return RpcError("invalid request", -32600).reply(request_id)
        try:
            result = self._invoke(request["method"], request.get("params"))
        except RpcError as error:
            return error.reply(request_id)
        except Exception:  # a defect in this package must not pass for a network fault
            traceback.print_exc()
            return RpcError("method handler crashed", -32603).reply(request_id)
        return {"jsonrpc": "2.0", "id": request_id, "result": result}

    def _invoke(self, method: str, params: Json) -> Json:
        faults = self._node.faults
        if method in faults.errors:
            raise RpcError(faults.errors[method])
        if method in faults.results:
            return faults.results[method]
        return self._node.invoke(method, params)


def _is_request(request: Json) -> bool:
    return (
        isinstance(request, dict)
        and request.get("jsonrpc") == "2.0"
        and isinstance(request.get("method"), str)
    )


def _is_notification(request: Json) -> bool:
    return _is_request(request) and "id" not in request


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_POST(self) -> None:
        reply = self.server.exchange(self, self._read_body())
        if reply is None:
            self.close_connection = True
            return
        self.send_response(reply.status)
        for name, value in {**reply.headers, "Content-Length": str(len(reply.body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    def _read_body(self) -> bytes:
        if self.headers.get("Transfer-Encoding", "").lower() != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while size := int(self.rfile.readline().partition(b";")[0] or b"0", 16):
            chunks.append(self.rfile.read(size))
            self.rfile.readline()
        while self.rfile.readline().strip():  # trailers
            pass
        return b"".join(chunks)

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: `Devnet.calls` is the log."""
