import Ethereum

/// A Safe that has a name, on one chain. The same address may be another's Safe on another chain.
package struct KnownSafe: Hashable, Sendable {
    package let name: String
    package let chainID: ChainID
    package let address: Address
    /// Whether funds that go there stay ours. Otherwise the Safe stands as a contact does.
    package let isOwn: Bool

    package init(name: String, chainID: ChainID, address: Address, isOwn: Bool) {
        self.name = name
        self.chainID = chainID
        self.address = address
        self.isOwn = isOwn
    }
}

/// A contract that the person has vouched for, with those of its functions that a review may take as read.
package struct KnownContract: Sendable {
    package let name: String
    package let chainID: ChainID
    package let address: Address
    package let functions: [ABIFunction]

    package init(name: String, chainID: ChainID, address: Address, functions: [ABIFunction]) {
        self.name = name
        self.chainID = chainID
        self.address = address
        self.functions = functions
    }
}
