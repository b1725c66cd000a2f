"""A private Ethereum chain for acceptance tests: geth's JSON-RPC over py-evm."""

from devnet.amsterdam import COIN_LOG_ADDRESS
from devnet.constants import ETHER, FOREVER, GWEI
from devnet.contracts import MULTICALL, PERMIT2, TokenKind, bytecode, calldata
from devnet.errors import Refusal, RpcError
from devnet.explorer import Explorer
from devnet.facade import Devnet
from devnet.faults import Faults
from devnet.profiles import PROFILES
from devnet.server import Call

__all__ = [
    "COIN_LOG_ADDRESS",
    "ETHER",
    "FOREVER",
    "GWEI",
    "MULTICALL",
    "PERMIT2",
    "PROFILES",
    "Call",
    "Devnet",
    "Explorer",
    "Faults",
    "Refusal",
    "RpcError",
    "TokenKind",
    "bytecode",
    "calldata",
]
