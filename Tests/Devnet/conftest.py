"""Fixtures for the chain's own tests."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import pytest

from devnet import ETHER, Devnet
from devnet_helpers import ALICE, client


@pytest.fixture
def net() -> Iterator[Devnet]:
    with Devnet() as devnet:
        devnet.fund(ALICE.address, 10 * ETHER)
        yield devnet


@pytest.fixture
def w3(net: Devnet) -> Any:
    return client(net)
