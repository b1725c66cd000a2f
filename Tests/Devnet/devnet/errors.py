"""JSON-RPC errors, and the texts that must match geth's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from eth import exceptions as evm_errors

from devnet.constants import Json

INSUFFICIENT_FUNDS = "insufficient funds for gas * price + value"
HALTS: Mapping[type[Exception], str] = {
    evm_errors.OutOfGas: "out of gas",
    evm_errors.InvalidInstruction: "invalid opcode: INVALID",
    evm_errors.InvalidJumpDestination: "invalid jump destination",
    evm_errors.InsufficientStack: "stack underflow",
    evm_errors.WriteProtection: "write protection",
}
PANICS = {
    0x00: "generic panic",
    0x01: "assert(false)",
    0x11: "arithmetic underflow or overflow",
    0x12: "division or modulo by zero",
    0x21: "enum overflow",
    0x22: "invalid encoded storage byte array accessed",
    0x31: "out-of-bounds array access; popping on an empty array",
    0x32: "out-of-bounds access of an array or bytesN",
    0x41: "out of memory",
    0x51: "uninitialized function",
}


@dataclass(frozen=True, slots=True)
class Refusal:
    """Another node's words for an error. The message may name the error's details in braces."""

    message: str
    code: int = -32000
    status: int = 200


@dataclass(eq=False)
class RpcError(Exception):
    """A JSON-RPC error object, and the HTTP status that it travels under."""

    message: str
    code: int = -32000
    data: str | None = None
    status: int = 200
    details: Mapping[str, int] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.message

    def reworded(self, wording: Mapping[str, Refusal]) -> RpcError:
        for phrase, refusal in wording.items():
            if self.message.startswith(phrase):
                message = refusal.message.format_map(self.details)
                return RpcError(message, refusal.code, status=refusal.status)
        return self

    def reply(self, request_id: Json) -> Json:
        error = {"code": self.code, "message": self.message}
        if self.data is not None:
            error["data"] = self.data
        return {"jsonrpc": "2.0", "id": request_id, "error": error}


def no_such_method(name: str) -> RpcError:
    return RpcError(f"the method {name} does not exist/is not available", -32601)
