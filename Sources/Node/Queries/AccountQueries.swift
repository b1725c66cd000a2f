import Codecs
import Ethereum
import Failures

extension Query<UInt64> {
    package static func transactionCount(of address: Address, at block: BlockTag) -> Query {
        Query("eth_getTransactionCount", address, block) { try $0.count() }
    }
}

extension Query<UInt64?> {
    /// The nonce is nil if the node refuses. Nodes word pruned state and a hidden pool in too many ways to tell
    /// them from other refusals.
    package static func transactionCountIfServed(of address: Address, at block: BlockTag) -> Query {
        Query("eth_getTransactionCount", address, block) { result in
            try result.count()
        } refused: { _ in
            .some(nil)
        }
    }
}

extension Query<UInt256?> {
    /// The balance is nil where the node has pruned the block's state, or the token gives none.
    package static func pastBalance(of address: Address, in asset: AssetID = .coin, at block: UInt64) -> Query {
        if let token = asset.contract {
            return .pastWord(of: Call(to: token, data: ERC20.balanceOf.calldata([.address(address)])), at: block)
        }
        return Query("eth_getBalance", address, BlockTag.number(block)) { result in
            try result.quantity()
        } refused: { _ in
            .some(nil)
        }
    }
}

extension Query<UInt256?> {
    /// The word is nil where the node has pruned the block's state.
    package static func pastStorage(_ slot: Hash, of address: Address, at block: UInt64) -> Query {
        Query("eth_getStorageAt", address, slot, BlockTag.number(block)) { result in
            try result.storageWord()
        } refused: { _ in
            .some(nil)
        }
    }
}

extension JSON {
    fileprivate func storageWord() throws -> UInt256 {
        // Some nodes shorten an empty slot to "0x" or "0x0".
        guard let word = UInt256(decimalOrHex: try String(json: self) == "0x" ? "0" : String(json: self)) else {
            throw Failure.malformed("a word of storage was expected")
        }
        return word
    }
}

extension Query<UInt256> {
    package static func storage(_ slot: Hash, of address: Address, at block: BlockTag) -> Query {
        Query("eth_getStorageAt", address, slot, block) { try $0.storageWord() }
    }

    package static func balance(of address: Address, in asset: AssetID, at block: BlockTag) -> Query {
        guard case .token(let token) = asset else {
            return Query("eth_getBalance", address, block) { try $0.quantity() }
        }
        let call = Call(to: token, data: ERC20.balanceOf.calldata([.address(address)]))
        return Query<Execution<Bytes>>.call(call, at: block).map { outcome in
            guard let amount = outcome.word else { throw outcome.failure(toRead: "a balance", of: token) }
            return amount
        }
    }
}

extension Query<Bytes> {
    package static func code(of address: Address, at block: BlockTag = .latest) -> Query {
        Query("eth_getCode", address, block) { try $0.data() }
    }

    package static func code(of address: Address, at block: UInt64) -> Query { code(of: address, at: .number(block)) }
}
