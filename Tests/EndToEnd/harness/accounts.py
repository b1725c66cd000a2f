"""The well-known test wallet, and people to pay. Everyone has these keys: never fund them."""

from functools import cache

from eth_account import Account
from eth_account.signers.local import LocalAccount

MNEMONIC = "test test test test test test test test test test test junk"
PASSWORD = "correct horse battery staple"

ALICE = "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"  # the mnemonic's first address
BOB = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"  # BOB and CAROL are ERC-55's examples
CAROL = "0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359"


@cache
def account(index: int = 0) -> LocalAccount:
    """One of the mnemonic's accounts, as eth-account derives it."""
    Account.enable_unaudited_hdwallet_features()
    derived: LocalAccount = Account.from_mnemonic(MNEMONIC, account_path=f"m/44'/60'/0'/0/{index}")
    return derived
