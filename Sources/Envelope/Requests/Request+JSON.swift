import Codecs
import Ethereum
import Failures

extension Request: JSONConvertible, JSONReadable {
    package var json: JSON {
        let head: JSON = [
            "id": id, "kind": payload.kind.rawValue, "from": from, "path": keyHint.path,
            "fingerprint": keyHint.fingerprint,
        ]
        return head.merging([payload.kind.key: payload.json, "claims": claims == Claims() ? nil : claims]).omittingNulls
    }

    package convenience init(json: JSON) throws {
        let kind: Payload.Kind = try json.required("kind")
        try json.refuseKeys(otherThan: ["id", "kind", "from", "path", "fingerprint", kind.key, "claims"])
        self.init(
            id: try json.required("id", UUID.init(json:)),
            from: try json.required("from", Address.init(json:)),
            keyHint: KeyHint(path: try json.optional("path"), fingerprint: try json.optional("fingerprint")),
            payload: try json.required(kind.key) { try Payload(kind, json: $0) },
            claims: try json.optional("claims") ?? Claims())
    }

    /// Reads a JSON-RPC transaction or EIP-712 data with nothing around it, as other tools write them.
    convenience init(bare json: JSON) throws {
        if json["primaryType"] != nil {
            self.init(from: nil, payload: .typedData(try TypedData(json: json)))
        } else if ["nonce", "gas", "gasLimit", "to"].contains(where: { json[$0] != nil }) {
            let transaction = try Transaction(json: json, besides: ["from"])
            self.init(from: try json.optional("from"), payload: .transaction(transaction))
        } else {
            throw Failure(
                .wrongKind, "this JSON is not a request, response, pairing, transaction or typed data",
                next: "Check the file")
        }
    }
}
