import Ethereum

/// A chain's coin, or a token or NFT contract on it.
package struct ChainAsset: Hashable, Sendable {
    /// The chain is nil if the signature is valid on every chain.
    package let chainID: ChainID?
    package let id: AssetID

    package init(chainID: ChainID?, id: AssetID) {
        self.chainID = chainID
        self.id = id
    }
}

/// An outflow is what a signature sends away, or lets another account take.
package struct Outflow: Hashable, Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case payment
        /// The amount counts the NFTs.
        case nft
        /// The party may take up to the amount, later.
        case allowance
    }

    package let kind: Kind
    package let asset: ChainAsset
    package let amount: UInt256
    /// The party is the recipient or the spender. It is nil for a contract that the transaction creates.
    package let party: Address?
    /// This is the account that it leaves: the Safe for a Safe transaction, and otherwise the signer, if that is named.
    package internal(set) var from: Address?

    package init(kind: Kind, asset: ChainAsset, amount: UInt256, party: Address?, from: Address? = nil) {
        self.kind = kind
        self.asset = asset
        self.amount = amount
        self.party = party
        self.from = from
    }

    /// This is nil unless the outflow pays someone. For NFTs only the recipient is worth remembering, so the amount is
    /// 0.
    package var transfer: Transfer? {
        guard kind != .allowance, let party else { return nil }
        return Transfer(recipient: party, asset: asset.id, amount: kind == .nft ? 0 : amount)
    }
}
