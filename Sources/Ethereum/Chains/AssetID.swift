import Codecs

/// What an amount is of, on one chain.
public enum AssetID: Hashable, Sendable {
    case coin
    /// An ERC-20 token or an NFT collection, by its contract.
    case token(Address)

    /// Files, JSON and the database write the coin as a missing contract.
    public init(contract: Address?) { self = contract.map(AssetID.token) ?? .coin }

    /// The coin has no contract.
    public var contract: Address? { if case .token(let contract) = self { contract } else { nil } }
}

extension AssetID: JSONConvertible {
    public var json: JSON { contract.json }
}
