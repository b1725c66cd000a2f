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
from typing import Any, NamedTuple

from devnet.constants import MAX_BODY_BYTES, Json
from devnet.errors import RpcError, no_such_method
from devnet.node import Node

BLOCK_METHODS = ("eth_getBlockByNumber", "eth_getBlockByHash")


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


class Answer(NamedTuple):
    """The reply to one call, and the HTTP status that it asks for."""

    request: Json
    body: Json
    status: int = 200


class Server(ThreadingHTTPServer):
    """Carries JSON-RPC to a node, logs it and applies the transport faults."""

    request_queue_size = 128
    daemon_threads = True

    def __init__(
        self,
        port: int,
        node: Node,
        lock: threading.RLock,
        calls: list[Call],
        full_blocks: list[int],
    ) -> None:
        self._node, self._lock, self._calls = node, lock, calls
        self._full_blocks = full_blocks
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
        try:
            body = json.loads(raw)
        except ValueError:
            body = None
        if step := self._node.faults.before_request:
            with self._lock:
                step()
        if self._stopped.wait(self._slowness(body)):
            return None  # a delayed request must not reach the chain after the server has stopped
        methods = _methods_in(body)
        headers = {name.lower(): value for name, value in handler.headers.items()}
        with self._lock:
            reply = self._refusal(handler, len(raw), methods) or self._serve(body)
            status, number = reply.status if reply else None, self.connections[handler.connection]
            self._calls.append(Call(methods, body, status, number, handler.path, headers, arrived))
        return reply

    def _refusal(self, handler: Handler, size: int, methods: tuple[str, ...]) -> Reply | None:
        faults = self._node.faults
        if faults.raw_reply is not None:
            return Reply(*faults.raw_reply, {"Content-Type": "application/json"})
        if failing := [method for method in methods if method in faults.http_status]:
            status, body = faults.http_status[failing[0]]
            return Reply(status, body.encode() if isinstance(body, str) else body)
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
        is_batch = isinstance(body, list)
        if is_batch and (refusal := self._batch_refusal(body)):
            return refusal

        requests = _requests_in(body)
        ordinal = len(self._calls) + 1
        is_throttled = faults.throttle_every is not None and ordinal % faults.throttle_every == 0
        answers = [self._answer(request) for request in requests[: len(requests) - is_throttled]]
        if is_throttled:
            answers.append(self._throttled(requests[-1], is_batch))
        if faults.drop_after_send > 0 and any(map(self._is_accepted_transaction, answers)):
            faults.drop_after_send -= 1
            return None

        status = max(answer.status for answer in answers)
        replies = [answer.body for answer in answers if not _is_notification(answer.request)]
        if faults.shuffle_batches and len(replies) > 1:
            shuffled = self._random.sample(replies, len(replies))
            replies = replies[::-1] if shuffled == replies else shuffled
        if not replies:
            return Reply.json(None)
        return Reply.json(replies if is_batch else replies[0], status)

    def _batch_refusal(self, batch: list[Json]) -> Reply | None:
        faults = self._node.faults
        if not batch:
            return Reply.json(RpcError("empty batch", -32600).reply(None))
        if faults.max_batch is not None and len(batch) > faults.max_batch:
            error = RpcError("batch too large", -32600).reworded(faults.wording)
            if faults.batch_error_as_object:
                return Reply.json(error.reply(None), error.status)
            ids = (r["id"] for r in batch if isinstance(r, dict) and "id" in r)
            return Reply.json([error.reply(next(ids, None))], error.status)
        if not faults.serves_logs and "eth_getLogs" in _methods_in(batch):
            error = RpcError("method eth_getLogs in batch triggered rate limit", -32005)
            return Reply.json([error.reply(None)])
        return None

    def _answer(self, request: Json) -> Answer:
        if not _is_request(request):
            return self._failure(request, RpcError("invalid request", -32600))
        try:
            result = self._invoke(request)
        except RpcError as error:
            return self._failure(request, error)
        except Exception:  # a defect in this package must not pass for a network fault
            traceback.print_exc()
            return self._failure(request, RpcError("method handler crashed", -32603))
        return Answer(request, {"jsonrpc": "2.0", "id": request.get("id"), "result": result})

    def _failure(self, request: Json, error: RpcError) -> Answer:
        error = error.reworded(self._node.faults.wording)
        request_id = request.get("id") if isinstance(request, dict) else None
        return Answer(request, error.reply(request_id), error.status)

    def _throttled(self, request: Json, is_in_batch: bool) -> Answer:
        answer = self._failure(request, RpcError("rate limit exceeded", -32005))
        is_bare = is_in_batch and self._node.faults.bare_throttle_errors
        return answer._replace(body=answer.body["error"]) if is_bare else answer

    def _invoke(self, request: Json) -> Json:
        faults, method = self._node.faults, request["method"]
        if method in faults.hidden_methods:
            raise no_such_method(method)
        if method in faults.errors:
            raise RpcError(faults.errors[method])
        if method in faults.results:
            fixed = faults.results[method]
            return fixed(*request.get("params", ())) if callable(fixed) else fixed
        if self._times_out(request):
            raise RpcError("request timed out", -32002)
        result = self._node.invoke(method, request.get("params"), faults.lag)
        if method in BLOCK_METHODS and result is not None and request["params"][1]:
            self._full_blocks.append(int(result["number"], 16))
        return result

    def _is_accepted_transaction(self, answer: Answer) -> bool:
        method = "eth_sendRawTransaction"
        has_run = "result" in answer.body and method not in self._node.faults.results
        return has_run and answer.request["method"] == method

    def _times_out(self, request: Json) -> bool:
        is_log_query = _is_request(request) and request["method"] == "eth_getLogs"
        return is_log_query and self._node.is_slow_log_query(request.get("params"))

    def _slowness(self, body: Json) -> float:
        """The seconds that the request waits before it is handled."""
        faults = self._node.faults
        waits = [faults.slow_methods.get(method, 0) for method in _methods_in(body)]
        with self._lock:
            if any(map(self._times_out, _requests_in(body))):
                waits.append(faults.slow_log_seconds)
        return faults.delay + max(waits, default=0)


def _requests_in(body: Json) -> list[Json]:
    return body if isinstance(body, list) else [body]


def _methods_in(body: Json) -> tuple[str, ...]:
    named = (r for r in _requests_in(body) if isinstance(r, dict) and "method" in r)
    return tuple(str(request["method"]) for request in named)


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
