"""The Safes that other tests stand on run Safe's real code, and behave as Safes do."""

import re

import eth_abi
import pytest
from eth_utils import keccak

from devnet import ETHER, RpcError, calldata
from devnet.safe import ADDRESSES, VERSIONS, install
from harness import BOB, CAROL, REPOSITORY, account
from harness.safes import SafeState, create_safe, sign, token_row

DEPLOYMENTS = REPOSITORY / "Sources/Ethereum/Safe/SafeContract+Deployments.swift"


@pytest.fixture
def owners():
    return [account(1), account(2), CAROL]


def test_each_contract_has_the_code_that_coldpair_expects(net):
    row = r'\.(\w+), \.v(\w+), "(0x\w+)",\s+code: "0x(\w+)"'
    expected = set(re.findall(row, DEPLOYMENTS.read_text()))
    install(net)
    install(net)
    assert net.block_number() == 1
    for version, contracts in ADDRESSES.items():
        for role, address in contracts.items():
            code_hash = keccak(net.code(address)).hex()
            assert (role, version.replace(".", "_"), address, code_hash) in expected


def test_a_contract_can_be_left_out_or_replaced(net, owners):
    contracts = ADDRESSES["1.4.1"]
    net.set_code(contracts["simulator"], b"\0")
    install(net, "1.4.1", without=["multiSendCallOnly"])
    create_safe(net, owners, 2)
    assert (net.code(contracts["multiSendCallOnly"]), net.code(contracts["simulator"])) == (
        b"",
        b"\0",
    )


@pytest.mark.parametrize(
    ("version", "singleton"), [("1.3.0", "singleton"), *((v, "singletonL2") for v in VERSIONS)]
)
def test_a_safe_pays_by_its_owners_and_its_module(net, owners, version, singleton):
    install(net)
    safe = create_safe(net, owners, 2, version, singleton=singleton)
    assert f"0x{keccak(net.code(safe.address)).hex()}" in DEPLOYMENTS.read_text()
    net.fund(safe.address, ETHER)
    token = net.deploy_token("standard", "USD", 6, safe.address, 100)

    payroll = safe.batch([(BOB, 5, b""), token_row(token, BOB, 7)])
    first, second = safe.keys
    with pytest.raises(RpcError, match="GS020"):
        safe.execute(payroll, {first.address: sign(payroll, first)})
    signatures = {key.address: sign(payroll, key, as_message=key is second) for key in safe.keys}
    safe.execute(payroll, signatures)
    module = safe.enable_module()
    safe.spend_by_module(*token_row(token, BOB, 10))
    assert (net.balance(BOB), net.token_balance(token, BOB)) == (5, 17)

    guard = safe.set_guard(blocking=True)
    with pytest.raises(RpcError, match="the guard says no"):
        safe.execute(safe.rejection())
    contracts, addresses = ADDRESSES[version], [first.address, second.address, CAROL]
    handler = contracts["fallbackHandler"]
    assert safe.state() == SafeState(
        addresses, 2, 3, [module], guard, handler, contracts[singleton]
    )


def test_a_token_that_returns_false_spends_the_nonce_and_pays_nobody(net, owners):
    safe = create_safe(net, owners, 2)
    token = net.deploy_token("returns-false", "USD", 6, safe.address, 100)
    net.freeze_token(token)
    to, value, data = token_row(token, BOB, 7)
    drafted = safe.transaction(to, value, data)
    typed_data = drafted.eip712_structured_data
    typed_data["message"]["data"] = "0x" + data.hex()
    assert safe.from_typed_data(typed_data).safe_tx_hash == drafted.safe_tx_hash
    safe.execute(drafted)
    assert (safe.nonce(), net.token_balance(token, BOB)) == (1, 0)


@pytest.mark.parametrize("method", ["eth_call", "eth_estimateGas"])
def test_a_simulation_comes_back_as_revert_data(net, owners, method):
    safe = create_safe(net, owners, 2)
    net.fund(safe.address, ETHER)
    trial = calldata("simulate(address,uint256,bytes,uint8)", BOB, 1, b"", 0)
    data = calldata("simulateAndRevert(address,bytes)", ADDRESSES["1.4.1"]["simulator"], trial)
    with pytest.raises(RpcError) as raised:
        net.rpc(method, {"to": safe.address, "data": "0x" + data.hex()})
    assert (raised.value.code, raised.value.message) == (3, "execution reverted")
    result = bytes.fromhex(raised.value.data[2:])[64:]
    gas, succeeded, _ = eth_abi.decode(["uint256", "bool", "bytes"], result)
    assert succeeded and gas > 25_000
