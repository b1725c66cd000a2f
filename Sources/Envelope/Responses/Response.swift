import Codecs
import Ethereum
import Failures

/// A response is the answer to one request. It never changes, and is a class for the reason that `Request` is.
package final class Response: Equatable, Sendable {
    /// A target is the way in which a response names its request.
    package enum Target: Equatable, Sendable {
        case id(UUID)
        /// The first four bytes of a derived id find the candidate requests, and the signature settles which it is.
        case idPrefix(Bytes)
        /// A raw transaction in hex names no request.
        case unnamed
    }

    package let target: Target
    package let signature: Signature
    /// The whole transaction, in the forms that carry it.
    package let signed: SignedTransaction?
    /// The raw bytes and their hash are kept, since the journal and the file both need them.
    private let raw: Bytes?
    package let transactionHash: Hash?
    /// Only the signer has the request, which tells whether the QR form may shorten the id.
    private let request: Request?

    private var hasDerivedID: Bool { request?.hasDerivedID == true }

    package convenience init(to request: Request, signature: Signature) {
        let signed: SignedTransaction? = request.payload.transaction.map { SignedTransaction($0, signature: signature) }
        self.init(target: .id(request.id), signature: signature, signed: signed, answering: request)
    }

    package init(target: Target, signature: Signature, signed: SignedTransaction?, answering request: Request? = nil) {
        self.target = target
        self.signature = signature
        self.signed = signed
        raw = signed?.raw
        transactionHash = raw.map(Hash.init(keccak:))
        self.request = request
    }

    /// The raw bytes and their hash follow from the transaction.
    package static func == (left: Response, right: Response) -> Bool {
        (left.target, left.signature, left.signed, left.hasDerivedID)
            == (right.target, right.signature, right.signed, right.hasDerivedID)
    }
}

extension Response: JSONConvertible, JSONReadable {
    package var json: JSON {
        let id: UUID? = if case .id(let id) = target { id } else { nil }
        let object: JSON = ["id": id, "signature": signature, "raw": raw?.prefixedHex, "hash": transactionHash]
        return object.omittingNulls
    }

    package convenience init(json: JSON) throws {
        try json.refuseKeys(otherThan: ["id", "signature", "raw", "hash"])
        self.init(
            target: .id(try json.required("id")), signature: try json.required("signature"),
            signed: try json.optional("raw") { try SignedTransaction(raw: $0.data()) })
        guard let signed else { return }
        let isConsistent = try signed.signature == signature && agrees(withHashIn: json)
        guard isConsistent else {
            throw Failure(
                .wrongSignature, "its signature, raw transaction and hash do not belong together",
                next: "Sign the request again; nothing was sent")
        }
    }

    private func agrees(withHashIn json: JSON) throws -> Bool {
        let stated: Hash? = try json.optional("hash")
        return stated == nil || stated == transactionHash
    }
}

extension Response {
    private static let prefixSize: Int = 4

    /// A response is one byte string, the signature and then the id, since a map's keys would cost a frame in every
    /// fifty payments.
    var cbor: CBOR {
        let id: Bytes =
            switch target {
            case .id(let id): hasDerivedID ? Bytes(id.bytes.prefix(Self.prefixSize)) : id.bytes
            case .idPrefix(let prefix): prefix
            case .unnamed: []
            }
        return .bytes(signature.bytes + id)
    }

    convenience init(cbor: CBOR) throws {
        let bytes: Bytes = try cbor.bytes()
        let id = Bytes(bytes.dropFirst(65))
        self.init(
            target: id.count == Self.prefixSize ? .idPrefix(id) : .id(try UUID(bytes: id)),
            signature: try Signature(bytes: Bytes(bytes.prefix(65))), signed: nil)
    }
}
