"""What a month of prices asks of a node. The local chain does the counting."""

import sys
from collections.abc import Iterator
from pathlib import Path

from figure import Figure
from programs import Watcher

from devnet import Devnet
from devnet.feed import ETH_USD, Phase, install_feed

MONTH = 4_102_444_800  # January 2100
ROUNDS = 100_000
INTERVAL = 1800


def prices(folder: Path) -> Iterator[Figure]:
    middle, price = MONTH + 15 * 86400, 3000 * 10**8
    old = Phase(middle - ROUNDS * INTERVAL, INTERVAL, ROUNDS, price, 1)
    cases = {
        "in one phase": [Phase(old.start, INTERVAL, 2 * ROUNDS, price, 1)],
        "with a change of phase": [old, Phase(middle, INTERVAL, ROUNDS, price, 1)],
    }
    for name, phases in cases.items():
        with Devnet(chain_id=1) as net:
            install_feed(net, ETH_USD, *phases)
            net.mine_at(middle + ROUNDS * INTERVAL)
            watcher = Watcher(folder / name)
            watcher.run("network", "add", "dev", "--rpc", net.url)
            net.reset_counts()
            month = watcher.json("price", "fetch", "--since", "2100-01", "--until", "2100-01")
            if len(month["prices"]) != 31:
                sys.exit("the month lacks prices")
            requests = net.http_requests()
        yield Figure(f"Prices: HTTP requests for a feed's month, {name}", requests, "", at_most=100)
