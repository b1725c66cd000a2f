import pytest

from harness.treasury import open_treasury


@pytest.fixture
def treasury(net, watcher, signer, pairing):
    return open_treasury(net, watcher, signer, pairing)
