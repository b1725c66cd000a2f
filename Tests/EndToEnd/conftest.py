"""Fixtures for every end-to-end test. Both programs run in the test's `tmp_path`."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import BrowserContext

from devnet import ETHER, Devnet
from harness import ALICE, REPOSITORY, Signer, Watcher
from harness.bridge import Bridge
from harness.browser import chromium
from harness.faults import build_shim


@pytest.fixture(scope="session")
def vectors() -> Path:
    folder = REPOSITORY.parent / "shared" / "vectors"
    if not folder.is_dir():
        pytest.skip("the public vectors are absent")
    return folder


@pytest.fixture(scope="session")
def shim(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The library that `with_fault` preloads."""
    return build_shim(tmp_path_factory.mktemp("shim"))


@pytest.fixture
def net(request: pytest.FixtureRequest) -> Iterator[Devnet]:
    """Chain 1337. Parametrise it indirectly with `Devnet`'s arguments for another."""
    with Devnet(**getattr(request, "param", {})) as devnet:
        yield devnet


@pytest.fixture
def blank_signer(tmp_path: Path) -> Signer:
    return Signer(tmp_path, home="blank-offline")


@pytest.fixture
def blank_watcher(tmp_path: Path) -> Watcher:
    return Watcher(tmp_path, home="blank-online")


@pytest.fixture(scope="session")
def original_signer(tmp_path_factory: pytest.TempPathFactory) -> Signer:
    """What `signer` is a copy of."""
    signer = Signer(tmp_path_factory.mktemp("signer"))
    signer.import_mnemonic("cold")
    return signer


@pytest.fixture(scope="session")
def pairing(original_signer: Signer) -> Path:
    return original_signer.pair("cold")


@pytest.fixture
def signer(tmp_path: Path, original_signer: Signer) -> Signer:
    """Holds the test mnemonic as the wallet `cold`."""
    signer = Signer(tmp_path)
    shutil.copytree(original_signer.home, signer.home)
    return signer


@pytest.fixture
def watcher(tmp_path: Path, net: Devnet, pairing: Path) -> Watcher:
    """Watches `cold` on the network `dev`, where its first address has 10 coins."""
    net.fund(ALICE, 10 * ETHER)
    watcher = Watcher(tmp_path)
    watcher.ok("network", "add", "dev", "--rpc", net.url, "--symbol", "ETH")
    watcher.ok("wallet", "add", "cold", pairing)
    return watcher


@pytest.fixture
def bridge(watcher: Watcher, signer: Signer) -> Iterator[Bridge]:
    """`serve`, with no site allowed yet."""
    bridge = Bridge(watcher, signer)
    yield bridge
    bridge.stop()


@pytest.fixture
def browser(bridge: Bridge, tmp_path: Path) -> Iterator[BrowserContext]:
    with chromium(bridge.watcher, tmp_path) as context:
        yield context
