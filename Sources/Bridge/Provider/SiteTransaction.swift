import Codecs
import Ethereum
import Failures
import Payments

// A site gives a transaction as JSON-RPC's object. The drafter fills in what the site leaves out.
extension Order {
    init(siteTransaction object: JSON) throws {
        let type: UInt256? = try object.optional("type") { try $0.looseQuantity() }
        let lists: [JSON] = ["accessList", "blobVersionedHashes", "blobs"].compactMap { object[$0] }
        guard [nil, 0, 2, 4].contains(type), lists.allSatisfy({ $0 == .array([]) }) else {
            throw Failure(
                .unsupported, "the bridge drafts types 0, 2 and 4, with no access list and no blobs",
                next: "Leave those out")
        }
        self.init(try Call(json: object))
        authorizations = try object.optional("authorizationList") ?? []
        let hasTip: Bool = object["maxFeePerGas"] != nil || object["maxPriorityFeePerGas"] != nil
        let typeFitsAuthorizations: Bool = type == nil || (type == 4) == !authorizations.isEmpty
        let typeFitsFees: Bool = type != 0 || !hasTip
        guard typeFitsAuthorizations, typeFitsFees else {
            throw Failure.malformed("the transaction's type contradicts its fees or its authorizations")
        }
        guard call.to != nil || !call.data.isEmpty else {
            throw Failure.malformed("a transaction needs \"to\", or the code of a contract in \"data\"")
        }
    }
}

extension DraftOptions {
    init(siteTransaction object: JSON) throws {
        func number(_ key: String) throws -> UInt256? { try object.optional(key) { try $0.looseQuantity() } }
        func count(_ key: String) throws -> UInt64? {
            guard let given = try number(key) else { return nil }
            guard let count = given.asUInt64, count <= .largestCount else {
                throw Failure.malformed("\(key) is too large")
            }
            return count
        }

        self.init()
        nonce = try count("nonce")
        gas = try count("gas") ?? count("gasLimit")
        isGasFromSite = true
        feeCap = try number("maxFeePerGas")
        tip = try number("maxPriorityFeePerGas")
        guard feeCap == nil, tip == nil else { return }
        gasPrice = try number("gasPrice")
        isLegacy = try number("type") == 0
    }
}
