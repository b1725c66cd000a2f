"""eth_simulateV1 for one block of calls, with no overrides and no validation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from eth.abc import ComputationAPI

from devnet.amsterdam import TRANSFER_TOPIC
from devnet.blocks import Block, Message
from devnet.chain import Chain, execution_error, inner_payments
from devnet.constants import Json
from devnet.encoding import hex_data, padded, to_number

COIN_TRACE_ADDRESS = b"\xee" * 20

LogEntry = tuple[bytes, Sequence[int], bytes]


def simulate(chain: Chain, messages: Sequence[Message], base: Block, traces_coin: bool) -> Json:
    """The one simulated block. Of its header it has only the number and the parent.

    As in geth, Amsterdam's logs of coin come on top of the traces. Unlike geth, a call's traces
    all stand before its logs, and a self-destruct is not traced.
    """
    results = []
    for tx, computation in chain.run_in_turn(messages, base):
        traces = _coin_traces(computation) if traces_coin else []
        result: dict[str, Any] = {
            "status": hex(computation.is_success),
            "returnData": hex_data(computation.output if computation.is_success else b""),
            "gasUsed": hex(chain.gas_used(tx, computation, chain.fork_at(base.number))),
            "logs": [_log_json(*entry) for entry in (*traces, *computation.get_log_entries())],
        }
        if computation.is_error:
            result["error"] = execution_error(computation).reply(None)["error"]
        results.append(result)
    return [{"number": hex(base.number + 1), "parentHash": hex_data(base.hash), "calls": results}]


def _coin_traces(computation: ComputationAPI) -> list[LogEntry]:
    message = computation.msg
    is_paid = computation.is_success and message.value > 0
    own = [(message.sender, message.storage_address, message.value)] if is_paid else []
    return [
        (COIN_TRACE_ADDRESS, (TRANSFER_TOPIC, to_number(payer), to_number(payee)), wei.to_bytes(32))
        for payer, payee, wei in (*own, *inner_payments(computation))
    ]


def _log_json(address: bytes, topics: Sequence[int], data: bytes) -> Json:
    return {
        "address": hex_data(address),
        "topics": [padded(topic) for topic in topics],
        "data": hex_data(data),
    }
