"""The limits and the wording of the nodes and providers that people use.

All but geth's come from documentation and from users' reports. A number marked "assumed" is one
that those sources do not give.
"""

from __future__ import annotations

from collections.abc import Mapping

from devnet.errors import Refusal
from devnet.faults import Faults

RECENT_STATES = 128

# The phrases of the test chain that providers word differently.
LONG_BATCH = "batch too large"
LONG_RANGE = "exceed maximum block range"
OLD_STATE = "historical state"
OLD_LOGS = "pruned history unavailable"
THROTTLED = "rate limit exceeded"

_NEEDS_TOKEN = Refusal("Archive requests require a personal token", -32602, status=403)

PROFILES: Mapping[str, Faults] = {
    "geth": Faults(state_depth=RECENT_STATES),
    "publicnode": Faults(
        logs_need_address=True,
        state_depth=RECENT_STATES,  # assumed
        log_depth=RECENT_STATES,  # assumed
        max_log_range=50_000,  # assumed
        wording={
            OLD_STATE: _NEEDS_TOKEN,
            OLD_LOGS: _NEEDS_TOKEN,
            LONG_RANGE: Refusal("exceed maximum block range: 50000", -32701),
        },
    ),
    "infura": Faults(
        max_log_range=10_000,
        max_log_results=10_000,
        throttle_every=10,  # assumed
        bare_throttle_errors=True,
        wording={
            LONG_RANGE: Refusal("range {asked} exceeds limit of 10000", -32602),
            THROTTLED: Refusal("Too Many Requests", -32005),
        },
    ),
    "alchemy-free": Faults(
        max_log_range=9,
        wording={
            LONG_RANGE: Refusal(
                "Under the Free tier plan, you can make eth_getLogs requests with up to a "
                "10 block range.",
                -32600,
                status=400,
            )
        },
    ),
    "bsc-dataseed": Faults(serves_logs=False, state_depth=RECENT_STATES),  # the depth is assumed
    "base": Faults(
        max_batch=10,
        batch_error_as_object=True,
        max_log_range=10_000,  # assumed
        wording={
            LONG_BATCH: Refusal("maximum 10 calls in 1 batch", -32014),
            LONG_RANGE: Refusal("block range too large"),
        },
    ),
    "optimism": Faults(
        max_batch=10,
        batch_error_as_object=True,
        max_log_range=10_000,  # assumed
        wording={
            LONG_BATCH: Refusal(LONG_BATCH, -32600, status=413),
            LONG_RANGE: Refusal("Block range is too large"),
        },
    ),
    "erigon": Faults(
        max_batch=100,
        batch_error_as_object=True,
        wording={
            LONG_BATCH: Refusal("batch limit 100 exceeded"),
            "already known": Refusal("existing tx with same hash"),
            "replacement transaction underpriced": Refusal("could not replace existing tx"),
        },
    ),
    "besu": Faults(
        max_batch=1024,  # assumed
        batch_error_as_object=True,
        max_log_range=5000,  # assumed
        state_depth=512,  # assumed
        wording={
            LONG_BATCH: Refusal("Number of requests exceeds max batch size", -32005),
            LONG_RANGE: Refusal("Requested range exceeds maximum RPC range limit", -32005),
            "already known": Refusal("Known transaction"),
            "nonce too low": Refusal("Nonce too low", -32001),
            "insufficient funds for gas": Refusal(
                "Upfront gas cost exceeds account balance", -32004
            ),
            "replacement transaction underpriced": Refusal("Replacement transaction underpriced"),
            "tx fee (": Refusal("Transaction fee cap exceeded"),
            "invalid sender: invalid chain id": Refusal("Wrong chainId"),
            "only replay-protected": Refusal("ChainId is required"),
        },
    ),
    "gnosis": Faults(
        state_depth=RECENT_STATES,  # assumed
        wording={OLD_STATE: Refusal("No state available for block {block}")},
    ),
    "chainstack": Faults(
        throttle_every=10,  # assumed
        wording={
            THROTTLED: Refusal("You've exceeded the RPS limit available on the current plan.")
        },
    ),
}
