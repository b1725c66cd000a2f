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
        encodedPayload = Self.keptPart(of: review.request.payload)?.bytes
    }

    init(cbor: CBOR) throws {
        let items: [CBOR] = try cbor.items(exactly: 2)
        encodedClaims = try items[0].bytes()
        encodedPayload = try items[1].unlessNull { try $0.bytes() }
    }

    var cbor: CBOR { .array([.bytes(encodedClaims), CBOR(encodedPayload, CBOR.bytes)]) }

    func claims() throws -> Claims { try Claims(cbor: CBOR(parsing: encodedClaims)) }
    func payload(of kind: Payload.Kind) throws -> Payload? { try encodedPayload.map { try Payload(kind, bytes: $0) } }

    /// A Safe's execution and a delegation carry signatures that anyone could use, so the first is kept without them and
    /// the second not at all. Nor is a call that carries one, such as a permit. A message in words may be private,
    /// and tells a watcher nothing.
    private static func keptPart(of payload: Payload) -> Payload? {
        switch payload {
        case .typedData, .authorization: return payload
        case .personalMessage, .plainMessage, .typedDataV1: return nil
        case .transaction(var transaction):
            guard transaction.authorizations.isEmpty else { return nil }
            let execute: ABIFunction = SafeTransaction.execFunction
            guard transaction.call.data.starts(with: execute.selector) else {
                let calldata: Bytes = transaction.call.to == nil ? [] : transaction.call.data
                return Signature.candidates(in: calldata).contains(where: \.looksReal) ? nil : payload
            }
            guard let arguments = execute.decode(calldata: transaction.call.data)?.values else { return nil }
            transaction.call.data = execute.calldata(arguments.dropLast() + [.bytes([])])
            return .transaction(transaction)
        }
    }
}
