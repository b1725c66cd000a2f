import Codecs
import Envelope
import Ethereum
import Failures

/// A batch as Safe's Transaction Builder saves it. It has no nonce and no signature.
package struct TransactionBuilderFile {
    package let chainID: ChainID
    /// The Safe for which it was made, if it says.
    package let safe: Address?
    /// Whether it has a checksum that its content does not match. Other tools write wrong ones, so this only warns.
    package let isChanged: Bool
    private let name: String?
    private let calls: [Call]

    package init(json: JSON) throws {
        guard json["transactions"] != nil, json["chainId"] != nil else {
            throw Failure(
                .wrongKind, "this is neither a shared Safe transaction nor a Transaction Builder file",
                next: "Give a file from \(watcher: "safe share"), or one that Safe's Transaction Builder saved")
        }
        chainID = try json.required("chainId") { id in
            guard let chainID = try Self.number(id).asChainID else { throw Failure.malformed("no chain has this id") }
            return chainID
        }
        let meta: JSON = json["meta"] ?? [:]
        safe = try Self.text("createdFromSafeAddress", in: meta).map(Address.init(parsing:))
        name = try Self.text("name", in: meta)
        isChanged =
            try Self.text("checksum", in: meta).map { $0.lowercased() != Self.checksum(of: json).description } ?? false
        calls = try json.required("transactions") { try $0.elements(Self.call(in:)) }
        guard !calls.isEmpty else { throw Failure.malformed("it holds no transaction") }
    }

    /// The memo is the file's name for the batch, unless one is given.
    package func orders(memo: String?) -> [Order] {
        calls.enumerated().map { index, call in
            var order = Order(call, claims: Claims(memo: memo ?? name))
            order.place = "transaction \(index + 1)"
            return order
        }
    }

    private static func call(in json: JSON) throws -> Call {
        if let operation = try json.optional("operation", number), operation != 0 {
            throw Failure(
                .unsupported, "it asks for a delegatecall, which a Transaction Builder file cannot make",
                next: "Do not use this file")
        }
        let value: UInt256 = try json["value"] == .string("") ? 0 : json.optional("value", number) ?? 0
        // The app ignores the method where there is data, and takes "0x" for none.
        let data: Bytes = try text("data", in: json).map { try JSON.string($0).data() } ?? []
        let method: JSON? = try json.optional("contractMethod")
        guard data.isEmpty, let method else { return Call(to: try json.required("to"), value: value, data: data) }
        return Call(
            to: try json.required("to"), value: value,
            data: try calldata(of: method, values: json["contractInputsValues"] ?? [:]))
    }

    private static func calldata(of method: JSON, values: JSON) throws -> Bytes {
        let name: String = try method.required("name")
        guard name != "receive", name != "fallback" else { return [] }
        let inputs: [JSON] = try method.optional("inputs") ?? []
        let function = try ABIFunction(parsing: "\(name)(\(inputs.map(typeName).joined(separator: ",")))")
        let arguments: [String] = try inputs.enumerated().map { index, input in
            try values.required(text("name", in: input) ?? "\(index)") { value in
                if case .string(let text) = value { return text }
                return String(decoding: value.compact, as: UTF8.self)
            }
        }
        return try withContext(name.escaped) { try function.calldata(parsing: arguments) }
    }

    /// A tuple's members stand beside its type, and any array's brackets after the word.
    private static func typeName(of input: JSON) throws -> String {
        let type: String = try input.required("type")
        guard type.hasPrefix("tuple") else { return type }
        let members: [String] = try input.required("components") { try $0.elements(typeName) }
        return "(\(members.joined(separator: ",")))\(type.dropFirst("tuple".count))"
    }

    /// The app writes an empty string for a field that has no value.
    private static func text(_ key: String, in json: JSON) throws -> String? {
        (try json.optional(key) as String?).flatMap { $0.isEmpty ? nil : $0 }
    }

    private static func number(_ json: JSON) throws -> UInt256 {
        if case .number(let digits) = json { return try UInt256(parsing: digits) }
        return try UInt256(parsing: String(json: json))
    }

    /// The checksum leaves out itself and the batch's name.
    private static func checksum(of file: JSON) -> Hash {
        var meta: [JSON.Member] = []
        if case .object(let members) = file["meta"] {
            meta = members.filter { $0.key != "checksum" && $0.key != "name" }
        }
        guard case .object(let members) = file else { return Hash(word: 0) }
        let hashed = JSON.object(
            members.filter { $0.key != "meta" } + [JSON.Member("meta", .object(meta + [JSON.Member("name", .null)]))])
        return Hash(keccak: serialized(hashed))
    }

    /// An object is the list of its sorted keys, and then each value with a comma.
    private static func serialized(_ json: JSON) -> String {
        switch json {
        case .array(let elements):
            return "[\(elements.map(serialized).joined(separator: ","))]"
        case .object(let members):
            let sorted: [JSON.Member] = members.sorted { $0.key.utf16.lexicographicallyPrecedes($1.key.utf16) }
            return "{\(serialized(sorted.map(\.key).json))\(sorted.map { serialized($0.value) + "," }.joined())}"
        default:
            return String(decoding: json.compact, as: UTF8.self)
        }
    }
}
