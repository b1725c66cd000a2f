"""The stage of the guide to an alarm, which begins after a theft."""

from devnet import ETHER
from harness.guide_stage import Stage
from harness.tracking import steal

THIEF = "0xD1220A0cf47c7B9Be7A2E6BA89F429762e7b9aDb"


class TheftStage(Stage):
    def __enter__(self):
        super().__enter__()
        self.watcher.ok("sync")
        steal(self.net, THIEF, value=40 * ETHER)
        self.watcher.fails(3, "alarm", "sync")
        return self

    def page_has(self, command):
        """The page makes only the wallet that the funds move to, so `savings` is made for it."""
        return " wallet " not in command and super().page_has(command)

    def fund_new_wallets(self):
        """All that the new wallet gets must come from the page's own payments."""
