import Codecs
import Ethereum
import Failures
import Review

extension ChainAsset {
    var members: JSON { ["chainId": chainID, "token": id] }

    init(members json: JSON) throws {
        self.init(
            chainID: try json.required("chainId", ChainID.init(json:)),
            id: AssetID(contract: try json.optional("token")))
    }

    /// Reads the asset of a limit that a person wrote, whose `token` is a contract, a symbol, or absent for the coin.
    static func named(in limit: JSON, among tokens: [Token]) throws -> (ChainAsset, Denomination) {
        let chainID: ChainID = try limit.required("chainId")
        let chain = Chain(id: chainID)
        let coin = (ChainAsset(chainID: chainID, id: .coin), chain.coin)
        guard let name: String = try limit.optional("token") else { return coin }
        let known: [(ChainAsset, Denomination)] = tokens.filter { $0.chainID == chainID }.map {
            (ChainAsset(chainID: chainID, id: .token($0.address)), $0.denomination)
        }
        let bySymbol = ([coin] + known).filter { $1.symbol.lowercased() == name.lowercased() }
        let address: Address? = bySymbol.isEmpty && Address.looksLike(name) ? try limit.required("token") : nil
        let matches = address == nil ? bySymbol : known.filter { asset, _ in asset.id.contract == address }
        guard let match = matches.first else {
            throw Failure(
                .notFound,
                "the token \(address?.description ?? name.quoted) on \(chain.label) is unknown, and so are its decimals",
                next: "Add it first with \(signer: "token add")")
        }
        guard matches.allSatisfy({ asset, _ in asset == match.0 }) else {
            throw Failure(
                .ambiguous, "\(name.quoted) names several assets on \(chain.label)",
                next: "Give the token's address, or null for the coin")
        }
        return match
    }
}
