import Codecs
import Failures

/// EIP-7702: an account's consent to run another address's code as its own.
public struct Authorization: Hashable, Sendable {
    /// A chain id of zero means every chain.
    public let chainID: UInt256
    /// The zero address removes the delegation.
    public let address: Address
    public let nonce: UInt64

    public init(chainID: UInt256, address: Address, nonce: UInt64) {
        self.chainID = chainID
        self.address = address
        self.nonce = nonce
    }

    public var signingHash: Hash { Hash(keccak: [0x05] + RLP.list(fields).encoded) }

    public var fields: [RLP] { [RLP(chainID), .bytes(address.bytes), RLP(nonce)] }

    public init(fields: [RLP]) throws {
        self.init(
            chainID: try fields[0].number(), address: try Address(bytes: fields[1].bytes()),
            nonce: try fields[2].number().narrowed())
    }
}

public struct SignedAuthorization: Hashable, Sendable {
    public let authorization: Authorization
    public let signature: Signature

    public init(_ authorization: Authorization, signature: Signature) {
        self.authorization = authorization
        self.signature = signature
    }

    /// The authority is the account that delegates. If none can be recovered, the chain skips this authorization.
    public var authority: Address? { signature.signer(of: authorization.signingHash) }

    var rlp: RLP { .list(authorization.fields + [RLP(UInt64(signature.yParity)), RLP(signature.r), RLP(signature.s)]) }

    init(rlp: RLP) throws {
        let fields: [RLP] = try rlp.items(count: 6)
        self.init(
            try Authorization(fields: fields),
            signature: try Signature(yParity: fields[3].number(), r: fields[4].number(), s: fields[5].number()))
    }
}

extension Authorization: JSONConvertible, JSONReadable {
    private static let keys: [String] = ["chainId", "address", "nonce"]

    public var json: JSON { ["chainId": chainID.quantity, "address": address, "nonce": nonce.quantity] }

    public init(json: JSON) throws { try self.init(json: json, besides: []) }

    fileprivate init(json: JSON, besides otherKeys: [String]) throws {
        try json.refuseKeys(otherThan: Self.keys + otherKeys)
        self.init(
            chainID: try json.required("chainId") { try $0.looseQuantity() }, address: try json.required("address"),
            nonce: try json.required("nonce") { try $0.looseQuantity().narrowed() })
    }
}

extension SignedAuthorization: JSONConvertible, JSONReadable {
    public var json: JSON {
        authorization.json.merging([
            "yParity": UInt64(signature.yParity).quantity, "r": signature.r.quantity, "s": signature.s.quantity,
        ])
    }

    public init(json: JSON) throws {
        self.init(
            try Authorization(json: json, besides: ["yParity", "r", "s"]),
            signature: try Signature(
                yParity: json.required("yParity") { try $0.looseQuantity() },
                r: json.required("r") { try $0.looseQuantity() }, s: json.required("s") { try $0.looseQuantity() }))
    }
}
