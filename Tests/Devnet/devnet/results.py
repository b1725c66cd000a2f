"""Blocks, transactions, receipts and logs in geth's JSON form."""

from __future__ import annotations

from typing import Any

import rlp
from eth.constants import EMPTY_UNCLE_HASH
from eth.vm.forks.prague.blocks import PragueBlockHeader

from devnet.arguments import LogFilter
from devnet.blocks import Block, Deposit
from devnet.constants import TRANSFER_GAS, Json
from devnet.encoding import hex_data, padded


def tx_json(tx: Any, block: Block | None = None, index: int = 0) -> Json:
    common = {
        "blockHash": hex_data(block.hash) if block else None,
        "blockNumber": hex(block.number) if block else None,
        "blockTimestamp": hex(block.header.timestamp) if block else None,
        "transactionIndex": hex(index) if block else None,
        "hash": hex_data(tx.hash),
        "type": hex(tx.type_id or 0),
        "from": hex_data(tx.sender),
        "to": hex_data(tx.to) if tx.to else None,
        "nonce": hex(tx.nonce),
        "value": hex(tx.value),
    }
    if isinstance(tx, Deposit):
        zeros = dict.fromkeys(("gasPrice", "v", "r", "s"), "0x0")
        minted = {"mint": hex(tx.mint), "sourceHash": hex_data(tx.hash)}
        return common | zeros | minted | {"input": "0x", "gas": hex(TRANSFER_GAS)}
    signed = {
        "chainId": hex(tx.chain_id),
        "input": hex_data(tx.data),
        "gas": hex(tx.gas),
        "gasPrice": hex(block.included[index].gas_price if block else tx.max_fee_per_gas),
        "v": hex(tx.y_parity if tx.type_id else tx.v),
        "r": hex(tx.r),
        "s": hex(tx.s),
    }
    typed: dict[str, Json] = {}
    if tx.type_id:
        typed["yParity"] = hex(tx.y_parity)
        typed["accessList"] = [
            {"address": hex_data(address), "storageKeys": [padded(key) for key in keys]}
            for address, keys in tx.access_list
        ]
    if tx.type_id in (2, 4):
        typed["maxFeePerGas"] = hex(tx.max_fee_per_gas)
        typed["maxPriorityFeePerGas"] = hex(tx.max_priority_fee_per_gas)
    if tx.type_id == 4:
        typed["authorizationList"] = [
            {
                "chainId": hex(grant.chain_id),
                "address": hex_data(grant.address),
                "nonce": hex(grant.nonce),
                "yParity": hex(grant.y_parity),
                "r": hex(grant.r),
                "s": hex(grant.s),
            }
            for grant in tx.authorization_list
        ]
    return common | signed | typed


def logs_json(block: Block, index: int, wanted: LogFilter | None = None) -> list[Json]:
    item = block.included[index]
    return [
        {
            "address": hex_data(log.address),
            "topics": [padded(topic) for topic in log.topics],
            "data": hex_data(log.data),
            "blockNumber": hex(block.number),
            "blockHash": hex_data(block.hash),
            "blockTimestamp": hex(block.header.timestamp),
            "transactionHash": hex_data(item.tx.hash),
            "transactionIndex": hex(index),
            "logIndex": hex(position),
            "removed": False,
        }
        for position, log in enumerate(item.receipt.logs, item.first_log_index)
        if wanted is None or wanted.matches(log)
    ]


def block_logs_json(block: Block, wanted: LogFilter) -> list[Json]:
    return [log for index in range(len(block.included)) for log in logs_json(block, index, wanted)]


def receipt_json(block: Block, index: int) -> Json:
    item = block.included[index]
    rollup = {"l1Fee": hex(item.surcharge.l1_fee)} if item.surcharge else {}
    if isinstance(item.tx, Deposit):
        rollup = {"depositNonce": hex(item.tx.nonce), "depositReceiptVersion": "0x1"}
    return {
        "blockHash": hex_data(block.hash),
        "blockNumber": hex(block.number),
        "transactionHash": hex_data(item.tx.hash),
        "transactionIndex": hex(index),
        "type": hex(item.tx.type_id or 0),
        "from": hex_data(item.tx.sender),
        "to": hex_data(item.tx.to) if item.tx.to else None,
        "contractAddress": hex_data(item.created) if item.created else None,
        "status": hex(item.succeeded),
        "gasUsed": hex(item.gas_used),
        "cumulativeGasUsed": hex(item.receipt.gas_used),
        "effectiveGasPrice": hex(item.gas_price),
        "logs": logs_json(block, index),
        "logsBloom": padded(item.receipt.bloom, 256),
        **rollup,
    }


def block_json(block: Block, full: bool) -> Json:
    header, txs = block.header, [item.tx for item in block.included]
    modern = isinstance(header, PragueBlockHeader)
    signed = [tx for tx in txs if not isinstance(tx, Deposit)]
    result = {
        "number": hex(block.number),
        "hash": hex_data(block.hash),
        "parentHash": hex_data(header.parent_hash),
        "sha3Uncles": hex_data(header.uncles_hash),
        "miner": hex_data(header.coinbase),
        "stateRoot": hex_data(header.state_root),
        "transactionsRoot": hex_data(header.transaction_root),
        "receiptsRoot": hex_data(header.receipt_root),
        "logsBloom": padded(header.bloom, 256),
        "difficulty": hex(header.difficulty),
        "gasLimit": hex(header.gas_limit),
        "gasUsed": hex(header.gas_used),
        "timestamp": hex(header.timestamp),
        "extraData": hex_data(header.extra_data),
        "mixHash": hex_data(header.mix_hash),
        "nonce": hex_data(header.nonce),
        "size": hex(len(rlp.encode([header, signed, [], []] if modern else [header, signed, []]))),
        "transactions": [
            tx_json(tx, block, index) if full else hex_data(tx.hash) for index, tx in enumerate(txs)
        ],
        "uncles": [],
    }
    if modern:
        result |= {
            "baseFeePerGas": hex(block.base_fee),
            "withdrawalsRoot": hex_data(header.withdrawals_root),
            "withdrawals": [
                {
                    "index": hex(block.number + index),
                    "validatorIndex": "0x1",
                    "address": hex_data(withdrawal.address),
                    "amount": hex(withdrawal.gwei),
                }
                for index, withdrawal in enumerate(block.withdrawals)
            ],
            "blobGasUsed": hex(header.blob_gas_used),
            "excessBlobGas": hex(header.excess_blob_gas),
            "parentBeaconBlockRoot": hex_data(header.parent_beacon_block_root),
            "requestsHash": hex_data(header.requests_hash),
        }
    return result


def amsterdam_fields(block: Block) -> Json:
    """The header's members from EIP-7843 and EIP-7928. The model keeps no access lists."""
    return {"slotNumber": hex(block.number), "blockAccessListHash": hex_data(EMPTY_UNCLE_HASH)}


def tip_at(block: Block, percentile: float) -> int:
    """The tip paid at a percentile of the block's gas, cheapest first."""
    remaining, tip = int(block.header.gas_used * percentile / 100), 0
    for item in sorted(block.included, key=lambda item: item.gas_price):
        tip, remaining = item.gas_price - block.base_fee, remaining - item.gas_used
        if remaining <= 0:
            break
    return tip
