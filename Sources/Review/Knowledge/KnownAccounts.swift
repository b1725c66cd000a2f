import Ethereum

/// A Safe that has a name, on one chain. The same address may be another's Safe on another chain.
package struct KnownSafe: Hashable, Sendable {
    package let name: String
    package let chainID: ChainID
    package let address: Address
    /// Whether funds that go there stay ours.
    package let isOwn: Bool
    /// Whether it stands as a contact does. If not, it has its name where it acts, and is a stranger where it receives.
    package let isVouchedFor: Bool
    /// A signature by one of these in an execution shows which Safe nonce that is for.
    package let owners: [Address]

    package init(
        name: String, chainID: ChainID, address: Address, isOwn: Bool, isVouchedFor: Bool = true, owners: [Address] = []
    ) {
        self.name = name
        self.chainID = chainID
        self.address = address
        self.isOwn = isOwn
        self.isVouchedFor = isVouchedFor
        self.owners = owners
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
