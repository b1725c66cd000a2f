import Codecs
import Failures

// The transaction object of Ethereum's JSON-RPC.
extension Transaction: JSONConvertible, JSONReadable {
    public var json: JSON {
        let object: JSON = [
            "type": UInt64(kind.rawValue).quantity,
            "chainId": chainID?.value.quantity,
            "nonce": nonce.quantity,
            "to": call.to,
            "value": call.value.quantity,
            "data": call.data.prefixedHex,
            "gas": gas.quantity,
            "gasPrice": kind.hasTip ? nil : fees.cap.quantity,
            "maxFeePerGas": kind.hasTip ? fees.cap.quantity : nil,
            "maxPriorityFeePerGas": kind.hasTip ? fees.tip.quantity : nil,
            "accessList": accessList.isEmpty && kind != .accessList ? nil : accessList,
            "authorizationList": kind == .delegating ? authorizations : nil,
        ]
        return object.omittingNulls
    }

    public init(json: JSON) throws { try self.init(json: json, besides: []) }

    /// Refuses any key that is neither signed by this kind of transaction nor among `otherKeys`.
    public init(json written: JSON, besides otherKeys: [String]) throws {
        let json: JSON = written.omittingNulls
        try self.init(ignoringOtherKeysOf: json)
        let keys: [String] = otherKeys.isEmpty ? kind.keys : kind.keys + otherKeys
        try withContext("type \(kind.rawValue)") { try json.refuseKeys(otherThan: keys) }
    }

    init(ignoringOtherKeysOf json: JSON) throws {
        func number(_ key: String) throws -> UInt256 { try json.required(key) { try $0.looseQuantity() } }

        let kind: Kind =
            try json.optional("type") { try Kind(number: $0.looseQuantity()) } ?? Self.impliedKind(of: json)
        let chainID: ChainID? = try json.optional("chainId") { try Self.chainID($0.looseQuantity()) }
        guard chainID != nil || kind == .legacy else { throw Failure.malformed("the key \"chainId\" is missing") }
        self.init(
            kind: kind, chainID: chainID,
            nonce: try json.required("nonce") { try $0.looseQuantity().narrowed() },
            call: try Call(json: json),
            gas: try json.required("gas") { try $0.looseQuantity().narrowed() },
            fees: kind.hasTip
                ? Fees(cap: try number("maxFeePerGas"), tip: try number("maxPriorityFeePerGas"))
                : Fees(gasPrice: try number("gasPrice")),
            accessList: kind == .legacy ? [] : try json.optional("accessList") ?? [],
            authorizations: kind == .delegating ? try json.required("authorizationList") : [])
    }

    private static func impliedKind(of json: JSON) throws -> Kind {
        if json["blobVersionedHashes"] != nil || json["maxFeePerBlobGas"] != nil { return try Kind(number: 3) }
        if json["authorizationList"] != nil { return .delegating }
        if json["maxFeePerGas"] != nil { return .feeMarket }
        return json["accessList"] != nil ? .accessList : .legacy
    }
}

extension Transaction.Kind {
    private static let commonKeys: [String] = ["type", "chainId", "nonce", "to", "value", "data", "input", "gas"]
    private static let legacyKeys: [String] = commonKeys + ["gasPrice"]
    private static let feeMarketKeys: [String] = commonKeys + ["maxFeePerGas", "maxPriorityFeePerGas", "accessList"]

    /// The keys of the fields that a transaction of this kind signs.
    fileprivate var keys: [String] {
        switch self {
        case .legacy: Self.legacyKeys
        case .accessList: Self.legacyKeys + ["accessList"]
        case .feeMarket: Self.feeMarketKeys
        case .delegating: Self.feeMarketKeys + ["authorizationList"]
        }
    }
}

extension Call: JSONReadable {
    public init(json: JSON) throws {
        let data: Bytes? = try json.optional("data") { try $0.data() }
        let input: Bytes? = try json.optional("input") { try $0.data() }
        if let data, let input, data != input { throw Failure.malformed("\"data\" and \"input\" differ") }
        self.init(
            to: try json.optional("to"), value: try json.optional("value") { try $0.looseQuantity() } ?? 0,
            data: data ?? input ?? [])
    }
}

extension Transaction.Access: JSONConvertible, JSONReadable {
    public var json: JSON { ["address": address, "storageKeys": storageKeys] }

    public init(json: JSON) throws {
        try json.refuseKeys(otherThan: ["address", "storageKeys"])
        self.init(address: try json.required("address"), storageKeys: try json.required("storageKeys"))
    }
}
