"""The ways in which a test can make the node misbehave."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from devnet.constants import Json
from devnet.errors import Refusal


@dataclass(slots=True)
class Faults:
    """Switches that make the node misbehave. They may be changed at any time."""

    before_request: Callable[[], object] | None = None
    """Run this when an HTTP request arrives, before any other fault is looked at."""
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
    """Answer these methods, over HTTP, with a fixed result or a function of their parameters."""
    errors: dict[str, str] = field(default_factory=dict)
    """Answer these methods, over HTTP, with a -32000 error; this outranks `results`."""
    state_depth: int | None = None
    """Refuse to read the state of blocks more than this many behind the head."""
    index_depth: int | None = 2_350_000
    """Find by hash only the transactions of this many newest blocks. Block receipts stay."""
    lag: int = 0
    """Answer, over HTTP, as of this many blocks ago. Submissions still reach the true pool."""
    hidden_methods: set[str] = field(default_factory=set)
    """Answer these methods, over HTTP, with -32601."""
    http_status: dict[str, tuple[int, bytes | str]] = field(default_factory=dict)
    """Answer an HTTP request that holds one of these methods with this status and body."""
    slow_methods: dict[str, float] = field(default_factory=dict)
    """Wait this many seconds before handling a request that holds one of these methods."""
    slow_log_range: int | None = None
    """Let eth_getLogs over more blocks than this wait `slow_log_seconds`, then fail with -32002."""
    slow_log_seconds: float = 30
    """How long the node searches before it gives up."""
    serves_logs: bool = True
    """If false, refuse eth_getLogs, and every batch that holds it, as BSC's public nodes do."""
    logs_need_address: bool = False
    """Refuse a log filter that names no contract, as PublicNode does."""
    log_depth: int | None = None
    """Refuse the logs of blocks more than this many behind the head."""
    max_log_results: int | None = None
    """Refuse a log filter that matches more logs than this, as Infura does."""
    throttle_every: int | None = None
    """Throttle the last call of every so many HTTP requests, under the status 200."""
    bare_throttle_errors: bool = False
    """Put the error alone, with no id around it, in a throttled batch, as Infura does."""
    wording: dict[str, Refusal] = field(default_factory=dict)
    """Replace, over HTTP, each error whose text starts with one of these phrases."""
