/// One nonce of one account on one chain. Of all the transactions that are signed for it, only one can be mined.
package struct NonceKey: Hashable, Sendable {
    /// One account's sequence of nonces on one chain.
    package struct Space: Hashable, Sendable {
        package let sender: Address
        /// This is nil for a transaction that is valid on every chain.
        package let chainID: ChainID?
        /// A Safe counts its own transactions. An account that delegates to Safe's code has both sequences.
        package let isSafe: Bool

        package init(sender: Address, chainID: ChainID?, isSafe: Bool = false) {
            self.sender = sender
            self.chainID = chainID
            self.isSafe = isSafe
        }
    }

    package let space: Space
    package let nonce: UInt64

    package init(_ nonce: UInt64, in space: Space) {
        self.space = space
        self.nonce = nonce
    }

    package init(_ nonce: UInt64, of sender: Address, on chainID: ChainID?) {
        self.init(nonce, in: Space(sender: sender, chainID: chainID))
    }

    package init(_ nonce: UInt64, ofSafe safe: Address, on chainID: ChainID?) {
        self.init(nonce, in: Space(sender: safe, chainID: chainID, isSafe: true))
    }

    package var sender: Address { space.sender }
}
