"""The ways in which a test can make the node misbehave."""

from __future__ import annotations

from dataclasses import dataclass, field

from devnet.constants import Json


@dataclass(slots=True)
class Faults:
    """Switches that make the node misbehave. They may be changed at any time."""

    rate_limit: int = 0
    """Answer this many HTTP requests with 429; counts down."""
    retry_after: int | None = 1
    """Seconds in the Retry-After header of a 429; None leaves the header out."""
    max_batch: int | None = 1000
    """Refuse longer batches as geth does: an array holding a single error."""
    batch_error_as_object: bool = False
    """Refuse them with a bare error object whose id is null instead."""
    shuffle_batches: bool = False
    """Never answer a batch in the order asked."""
    max_log_range: int | None = None
    """Refuse eth_getLogs when toBlock - fromBlock is larger than this."""
    drop_after_send: int = 0
    """Hang up unanswered on this many requests whose transaction was accepted; counts down."""
    wrong_chain_id: int | None = None
    """Report this chain id while still enforcing the true one."""
    syncing: bool = False
    """Report through eth_syncing that the node is behind."""
    indexing: bool = False
    """Answer look-ups of unknown transactions with geth's indexing error instead of null."""
    delay: float = 0
    """Wait this many seconds before handling each HTTP request, leaving the chain unlocked."""
    raw_reply: tuple[int, bytes] | None = None
    """Answer every HTTP request with this status and body, without running it."""
    results: dict[str, Json] = field(default_factory=dict)
    """Answer these methods, over HTTP, with a fixed result instead of running them."""
    errors: dict[str, str] = field(default_factory=dict)
    """Answer these methods, over HTTP, with a -32000 error; this outranks `results`."""
    state_depth: int | None = None
    """Refuse to read the state of blocks more than this many behind the head."""
