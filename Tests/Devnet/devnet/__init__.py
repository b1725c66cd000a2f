"""A private Ethereum chain for acceptance tests: geth's JSON-RPC over py-evm."""

from devnet.constants import ETHER, GWEI
from devnet.contracts import TokenKind
from devnet.errors import RpcError
from devnet.facade import Devnet
from devnet.faults import Faults
from devnet.server import Call

__all__ = ["ETHER", "GWEI", "Call", "Devnet", "Faults", "RpcError", "TokenKind"]
