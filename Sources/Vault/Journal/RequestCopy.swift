import Codecs
import Envelope
import Ethereum
import Review

/// What the journal keeps of a request so that a lost watcher can be rebuilt. It stays encoded until it is asked for,
/// since no review needs it.
struct RequestCopy: Sendable {
    private let encodedClaims: Bytes
    private let encodedPayload: Bytes?

    init(_ review: Review) {
        encodedClaims = review.request.claims.cbor.encoded
        encodedPayload = Self.keepsPayload(of: review) ? review.request.payload.bytes : nil
    }

    init(claims: CBOR, payload: CBOR) throws {
        encodedClaims = try claims.bytes()
        encodedPayload = try payload.unlessNull { try $0.bytes() }
    }

    var items: [CBOR] { [.bytes(encodedClaims), CBOR(encodedPayload, CBOR.bytes)] }

    func claims() throws -> Claims { try Claims(cbor: CBOR(parsing: encodedClaims)) }
    func payload(of kind: Payload.Kind) throws -> Payload? { try encodedPayload.map { try Payload(kind, bytes: $0) } }

    /// A Safe's execution and a delegation carry signatures that anyone could use. A message in words may be private,
    /// and tells a watcher nothing.
    private static func keepsPayload(of review: Review) -> Bool {
        switch review.request.payload {
        case .transaction(let transaction):
            transaction.authorizations.isEmpty
                && !transaction.call.data.starts(with: SafeTransaction.execFunction.selector)
        case .typedData, .authorization: true
        case .personalMessage, .plainMessage, .typedDataV1: false
        }
    }
}
