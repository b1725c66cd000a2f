"""The filters that a client installs and then polls."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field
from typing import Literal

from devnet.arguments import LogFilter
from devnet.blocks import Block
from devnet.chain import Chain
from devnet.constants import Json
from devnet.encoding import hex_data
from devnet.errors import RpcError
from devnet.pool import Pool
from devnet.results import block_logs_json

Subject = LogFilter | Literal["blocks", "pending"]


@dataclass(slots=True)
class _Filter:
    subject: Subject
    last_block: Block
    pooled: set[bytes] = field(default_factory=set)


class Filters:
    """Each poll reports what has happened since the one before."""

    def __init__(self, chain: Chain, pool: Pool) -> None:
        self._chain, self._pool = chain, pool
        self._installed: dict[str, _Filter] = {}
        self._numbers = itertools.count(1)

    def install(self, subject: Subject) -> str:
        name = hex(next(self._numbers))
        self._installed[name] = _Filter(subject, self._chain.head, {tx.hash for tx in self._pool})
        return name

    def uninstall(self, name: str) -> bool:
        return self._installed.pop(name, None) is not None

    def criteria(self, name: str) -> LogFilter:
        subject = self._find(name).subject
        if not isinstance(subject, LogFilter):
            raise RpcError("filter not found")
        return subject

    def changes(self, name: str) -> list[Json]:
        found = self._find(name)
        if found.subject == "pending":
            fresh = [tx.hash for tx in self._pool if tx.hash not in found.pooled]
            found.pooled.update(fresh)
            return [hex_data(tx_hash) for tx_hash in fresh]
        removed, added = self._chain.changes_since(found.last_block)
        found.last_block = self._chain.head
        if found.subject == "blocks":
            return [hex_data(block.hash) for block in added]
        undone = [log | {"removed": True} for log in _logs(removed, found.subject)]
        return undone + _logs(added, found.subject)

    def _find(self, name: str) -> _Filter:
        if name not in self._installed:
            raise RpcError("filter not found")
        return self._installed[name]


def _logs(blocks: list[Block], wanted: LogFilter) -> list[Json]:
    in_range = (block for block in blocks if wanted.spans(block.number))
    return [log for block in in_range for log in block_logs_json(block, wanted)]
