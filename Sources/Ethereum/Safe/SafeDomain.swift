import Codecs

/// The EIP-712 domain in which a Safe's owners sign.
public struct SafeDomain: Sendable {
    private static let type = ABIFunction(constant: "EIP712Domain(uint256 chainId, address verifyingContract)")
    private static let messageType = ABIFunction(constant: "SafeMessage(bytes message)")

    private let safe: Address
    private let chainID: ChainID

    public init(safe: Address, chainID: ChainID) {
        self.safe = safe
        self.chainID = chainID
    }

    /// Returns what the owners sign so that the Safe vouches for `hash` by ERC-1271.
    public func message(vouchingFor hash: Hash) throws -> TypedData {
        try typedData(["message": hash], as: Self.messageType)
    }

    func hash(_ words: [Bytes], as type: ABIFunction) -> Hash {
        let domain = Self.structHash([UInt256(chainID.value).word, safe.word], as: Self.type)
        return Hash(keccak: [0x19, 0x01] + domain.bytes + Self.structHash(words, as: type).bytes)
    }

    func typedData(_ message: JSON, as type: ABIFunction) throws -> TypedData {
        let types: [JSON.Member] = [Self.type, type].map { type in
            let fields: [JSON] = type.parameters.map { ["name": $0.name, "type": $0.type.canonical] }
            return JSON.Member(type.name, .array(fields))
        }
        let domain: JSON = ["chainId": chainID, "verifyingContract": safe]
        return try TypedData(
            json: ["types": JSON.object(types), "primaryType": type.name, "domain": domain, "message": message])
    }

    private static func structHash(_ words: [Bytes], as type: ABIFunction) -> Hash {
        let fields = type.parameters.map { "\($0.type.canonical) \($0.name)" }.joined(separator: ",")
        return Hash(keccak: Hash(keccak: "\(type.name)(\(fields))").bytes + words.joined())
    }
}
