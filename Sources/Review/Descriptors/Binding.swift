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

extension DecodedValue {
    /// Reads a literal value from a descriptor.
    init(literal json: JSON) {
        switch json {
        case .bool(let value): self = .atom(.bool(value))
        case .number(let text):
            self = .atom(UInt256(decimalOrHex: text).map(ABIValue.uint) ?? .string(Bytes(text.utf8)))
        case .string(let text): self = .atom(.string(Bytes(text.utf8)))
        case .array(let elements): self = .list(elements.map(DecodedValue.init(literal:)))
        case .null, .object: self = .absent
        }
    }

    /// Descriptors write numbers and addresses as text, and keep addresses in integers and slices.
    var asNumber: UInt256? {
        switch atom {
        case .uint(let number): number
        case .bool(let value): value ? 1 : 0
        case .address(let address): UInt256(bigEndian: address.bytes)
        case .bytes(let bytes): UInt256(bigEndian: bytes)
        case .string(let text): UInt256(decimalOrHex: String(decoding: text, as: UTF8.self))
        default: nil
        }
    }

    var asAddress: Address? { asNumber.map { Address(lastBytesOf: Hash(word: $0)) } }

    func matches(_ literal: JSON) -> Bool {
        let other = DecodedValue(literal: literal)
        if case .string = atom { return self == other }
        return asNumber != nil && asNumber == other.asNumber
    }
}
