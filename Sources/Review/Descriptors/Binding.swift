import Codecs
import Ethereum
import Failures

/// A binding says which contracts a descriptor applies to. Proxies and factories never match, since only the chain
/// could identify them.
struct Binding: Sendable {
    /// Each deployment is a chain and a contract address, held as a `ChainAsset`.
    let deployments: [ChainAsset]
    let isForMessages: Bool
    private let domain: [JSON.Member]
    private let domainHash: Hash?

    init(json: JSON) throws {
        isForMessages = json["eip712"] != nil
        let context: JSON = try json.required(isForMessages ? "eip712" : "contract")
        deployments =
            try context.optional("deployments") { list in
                try list.elements {
                    ChainAsset(
                        chainID: try $0.required("chainId", ChainID.init(json:)),
                        id: .token(try $0.required("address", Address.init(json:))))
                }
            } ?? []
        domain = isForMessages ? try context.optional("domain") { try $0.members() } ?? [] : []
        domainHash = isForMessages ? try context.optional("domainSeparator") : nil
        guard !deployments.isEmpty || !domain.isEmpty || domainHash != nil else {
            throw Failure(
                .malformed, "the descriptor names no contract that it applies to",
                next: "Add one that has deployments; a file like this is meant to be included by it")
        }
    }

    func covers(_ data: TypedData) -> Bool {
        guard data.hasStandardDomain else { return false }
        let place = ChainAsset(chainID: data.chainID?.asChainID, id: AssetID(contract: data.verifyingContract))
        let matchesDeployment = deployments.isEmpty || deployments.contains(place)
        let matchesDomainHash = domainHash == nil || domainHash == data.domainHash
        return matchesDeployment && matchesDomainHash
            && domain.allSatisfy { data.domain[$0.key].matches($0.value) }
    }

    var fields: [Review.Field] {
        deployments.map { ("Contract", "\($0.id.contract ?? .zero) on \(Chain(id: $0.chainID).label)") }
            + domain.map { ("domain.\($0.key)", String(decoding: $0.value.compact, as: UTF8.self)) }
            + (domainHash.map { [("Domain Hash", "\($0)")] } ?? [])
    }
}
