import Codecs
import Ethereum
import Failures

/// ERC-4527's `eth-signature`.
package struct EthSignature: Equatable, Sendable {
    static let type: String = "eth-signature"
    static let batchType: String = "eth-batch-signature"
    static let tag: UInt64 = 402

    package let id: UUID
    /// The signature is r and s, then v in as many bytes as it needs.
    package let signature: Bytes
    package let origin: String?
}

extension EthSignature {
    package init(cbor: CBOR) throws {
        self.init(
            id: try cbor.required(1, UUID.init(cbor:)), signature: try cbor.required(2) { try $0.bytes() },
            origin: try cbor.optional(3) { try $0.text() })
    }

    package var cbor: CBOR { .map(omittingNil: [1: id.cbor, 2: .bytes(signature), 3: origin.map(CBOR.text)]) }

    /// Wallets use v unchanged, so it must be the transaction's own v, or 27 or 28 for a message.
    package init(_ response: Response) throws {
        guard case .id(let id) = response.target else { throw Failure.malformed("the response names no request") }
        let v: Bytes = (response.signed?.v ?? UInt256(27 + UInt64(response.signature.yParity))).word
        let shortest: Bytes = v.dropLast().drop { $0 == 0 } + v.suffix(1)
        self.init(id: id, signature: response.signature.bytes.dropLast() + shortest, origin: nil)
    }

    /// Only the parity is taken from v. The signer is recovered and checked later, against the request.
    package func response() throws -> Response {
        guard signature.count > 64, let v = UInt128(bigEndian: signature[64...]),
            v <= 1 || v == 27 || v == 28 || v >= 35
        else { throw Failure.malformed("the signature is not r, s and a valid v") }
        let yParity = UInt8(v <= 1 ? v : (v - 1) % 2)
        return Response(
            target: .id(id), signature: try Signature(bytes: signature[..<64] + [27 + yParity]), signed: nil)
    }
}
