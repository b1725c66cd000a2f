import Codecs
import Ethereum
import Failures

extension Pairing: JSONReadable {
    static let format: String = "coldpair-pairing"

    package func json() throws -> JSON {
        let head: JSON = [
            "format": Self.format, "version": Envelope.version, "device": device, "fingerprint": fingerprint,
            "address": try accounts(at: 0..<1).first?.address,
        ]
        switch accounts {
        case .list(let list):
            return head.merging(["accounts": list]).omittingNulls
        case .range(let range):
            let children: String = range.branch.map { "\($0)/" }.joined() + "*"
            return head.merging(["path": range.path, "xpub": try range.xpub.text(), "children": children]).omittingNulls
        }
    }

    package init(json: JSON) throws {
        try json.requireVersion(Envelope.version, of: Self.format)
        let list: [Account]? = try json.optional("accounts")
        let ownKeys: [String] = list == nil ? ["path", "xpub", "children"] : ["accounts"]
        try json.refuseKeys(otherThan: ["format", "version", "device", "fingerprint", "address"] + ownKeys)
        self.init(
            device: try json.optional("device"), fingerprint: try json.optional("fingerprint"),
            accounts: try list.map(Accounts.list) ?? .range(KeyRange(json: json)))
        guard try json.required("address", Address.init(json:)) == accounts(at: 0..<1).first?.address else {
            throw Failure.malformed("the pairing's keys do not give its first address")
        }
    }
}

extension Pairing.KeyRange {
    fileprivate init(json: JSON) throws {
        let children: String = try json.required("children")
        guard children == "*" || children == "0/*" else { throw Failure.malformed("\"children\" is neither 0/* nor *") }
        self.init(
            xpub: try json.required("xpub") { try Xpub(parsing: String(json: $0)) }, path: try json.optional("path"),
            branch: children == "*" ? [] : [0])
    }
}

extension Pairing.Account: JSONConvertible, JSONReadable {
    package var json: JSON {
        let object: JSON = ["address": address, "publicKey": key?.compressed.prefixedHex, "path": path]
        return object.omittingNulls
    }

    package init(json: JSON) throws {
        try json.refuseKeys(otherThan: ["address", "publicKey", "path"])
        let address: Address = try json.required("address")
        guard let key = try json.optional("publicKey", { try PublicKey(compressed: $0.data()) }) else {
            self.init(address: address)
            return
        }
        guard key.address == address else { throw Failure.malformed("the public key is not that of \(address)") }
        self.init(key: key, path: try json.optional("path"))
    }
}
