import Accounts
import Codecs
import Ethereum
import Failures
import Node
import Review

// The file that formats/proof.md describes.
extension Proof: JSONConvertible, JSONReadable {
    package static let version: UInt64 = 1
    private static let format: String = "coldpair-proof"

    package var json: JSON {
        let block: JSON = ["number": holdings.block.number, "hash": holdings.block.hash, "time": holdings.block.time]
        let assets: [JSON] = holdings.assets.map {
            ["id": $0.id.label, "symbol": $0.denomination.symbol, "decimals": $0.denomination.decimals]
        }
        return [
            "format": Self.format, "version": Self.version, "text": challenge.text, "chainId": holdings.chainID,
            "block": block, "assets": assets, "addresses": holdings.holders.map(json(of:)),
        ]
    }

    /// Reading a proof checks all that can be checked without a node.
    package init(json: JSON) throws {
        guard json["format"] == .string(Self.format) else {
            throw KnownFile(json: json)?.failure
                ?? Failure(
                    .wrongKind, "this is not a proof", next: "Give the file that \(watcher: "proof export") wrote")
        }
        try json.requireVersion(Self.version, of: "the proof")
        try json.refuseKeys(otherThan: ["format", "version", "text", "chainId", "block", "assets", "addresses"])
        let assets: [AssetInfo] = try json.required("assets") { try $0.elements(Self.asset) }
        let holdings = try StatedHoldings(
            chainID: json.required("chainId"), block: json.required("block", Self.block), assets: assets,
            holders: json.required("addresses") { try $0.elements { try Self.holder($0, of: assets) } })
        let text: String = try json.required("text")
        self = try recasting(as: Failure.editedProof) { try Proof(text: text, holdings: holdings) }
        for (holder, entry) in zip(holdings.holders, try json.required("addresses") as [JSON]) {
            try addSignatures(in: entry, of: holder)
        }
    }

    private func json(of holder: StatedHoldings.Holder) -> JSON {
        let balances = zip(holdings.assets, holder.balances).map { JSON.Member($0.id.label, $1.json) }
        let signatures: [JSON] = signedBy(holder).map {
            ["signer": $0, "message": message(of: holder, by: $0).text, "signature": signature(of: holder, by: $0)]
        }
        let safe: JSON? = holder.safe.map { ["owners": $0.owners, "threshold": $0.threshold, "modules": $0.modules] }
        let object: JSON = [
            "address": holder.address, "status": status(of: holder).rawValue, "balances": JSON.object(balances),
            "safe": safe, "signatures": signatures,
        ]
        return object.omittingNulls
    }

    private mutating func addSignatures(in entry: JSON, of holder: StatedHoldings.Holder) throws {
        for item in try entry.required("signatures") as [JSON] {
            try item.refuseKeys(otherThan: ["signer", "message", "signature"])
            let signer: Address = try item.required("signer", Self.canonical)
            try Self.requireSame(item.required("message"), as: message(of: holder, by: signer))
            try add(item.required("signature"), of: holder, by: signer)
        }
        let stated: Status = try entry.required("status")
        if stated == .watchOnly { watchOnly.insert(holder.address) }
        guard stated == status(of: holder) else {
            throw Failure.editedProof(
                "\(holder.address) is marked \(stated.rawValue), but has \(signedBy(holder).count) of the "
                    + "\(pluralized(holder.threshold, "signature")) that it needs")
        }
    }

    /// The file repeats each message so that a change can be named. A signature alone could only fail.
    private static func requireSame(_ stated: String, as expected: ProofMessage) throws {
        guard !stated.utf8.elementsEqual(expected.bytes) else { return }
        guard let signed = ProofMessage(Bytes(stated.utf8)) else {
            throw Failure.editedProof("the message for \(expected.address) is not that of a proof")
        }
        let changed = zip(signed.lines, expected.lines).first { !$0.utf8.elementsEqual($1.utf8) }
        guard let (was, now) = changed, !was.hasPrefix("Holdings:") else {
            throw Failure.editedProof(
                "an address, a balance, an asset, a Safe's setup or the block's time is not what was signed")
        }
        throw Failure.editedProof("the message for \(expected.address) says \(was.quoted), and the file \(now.quoted)")
    }

    private static func block(_ json: JSON) throws -> BlockRef {
        try json.refuseKeys(otherThan: ["number", "hash", "time"])
        return BlockRef(
            number: try json.required("number"), hash: try json.required("hash", canonical),
            time: try json.required("time"))
    }

    private static func asset(_ json: JSON) throws -> AssetInfo {
        try json.refuseKeys(otherThan: ["id", "symbol", "decimals"])
        return AssetInfo(
            id: try json.required("id") { $0 == .string("coin") ? .coin : .token(try canonical($0)) },
            denomination: Denomination(symbol: try json.required("symbol"), decimals: try json.required("decimals")))
    }

    private static func holder(_ json: JSON, of assets: [AssetInfo]) throws -> StatedHoldings.Holder {
        try json.refuseKeys(otherThan: ["address", "status", "balances", "safe", "signatures"])
        let balances: [UInt256] = try json.required("balances") { balances in
            try balances.refuseKeys(otherThan: assets.map(\.id.label))
            return try assets.map { try balances.required($0.id.label, canonical) }
        }
        let safe: StatedHoldings.SafeSetup? = try json.optional("safe") { safe in
            try safe.refuseKeys(otherThan: ["owners", "threshold", "modules"])
            return StatedHoldings.SafeSetup(
                owners: try safe.required("owners") { try $0.elements(canonical) },
                threshold: try safe.required("threshold"),
                modules: try safe.required("modules") { try $0.elements(canonical) })
        }
        return StatedHoldings.Holder(address: try json.required("address", canonical), balances: balances, safe: safe)
    }

    /// Each value has one spelling, so that another checker can hash the file's strings as they stand.
    private static func canonical<Value: TextValue>(_ json: JSON) throws -> Value {
        let value = try Value(json: json)
        guard value.json == json else { throw Failure.malformed("this must be written as \(value)") }
        return value
    }
}
