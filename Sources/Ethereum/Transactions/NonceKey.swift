/// One nonce of one account on one chain. Of all the transactions that are signed for it, only one can be mined.
public struct NonceKey: Hashable, Sendable {
    /// One account's sequence of nonces on one chain.
    public struct Space: Hashable, Sendable {
        public let sender: Address
        /// This is nil for a transaction that is valid on every chain.
        public let chainID: ChainID?
        /// A Safe counts its own transactions. An account that delegates to Safe's code has both sequences.
        public let isSafe: Bool

        public init(sender: Address, chainID: ChainID?, isSafe: Bool = false) {
            self.sender = sender
            self.chainID = chainID
            self.isSafe = isSafe
        }
    }

    public let space: Space
    public let nonce: UInt64

    public init(_ nonce: UInt64, in space: Space) {
        self.space = space
        self.nonce = nonce
    }

    public init(_ nonce: UInt64, of sender: Address, on chainID: ChainID?) {
        self.init(nonce, in: Space(sender: sender, chainID: chainID))
    }

    public init(_ nonce: UInt64, ofSafe safe: Address, on chainID: ChainID?) {
        self.init(nonce, in: Space(sender: safe, chainID: chainID, isSafe: true))
    }

    public var sender: Address { space.sender }
}
