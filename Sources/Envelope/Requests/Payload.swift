import Codecs
import Ethereum
import Failures

/// A payload is the content that gets signed.
package indirect enum Payload: Equatable, Sendable {
    case transaction(Transaction)
    case personalMessage(Bytes)
    case typedData(TypedData)
    case typedDataV1(TypedDataV1)
    case authorization(Authorization)
    case plainMessage(PlainMessage)

    /// The order gives each kind its number in CBOR, so new ones go last.
    package enum Kind: String, CaseIterable, Sendable, JSONReadable {
        case transaction
        case personalMessage = "personal-message"
        case typedData = "typed-data"
        case typedDataV1 = "typed-data-v1"
        case authorization
        case plainMessage = "plain-message"

        /// The key that holds this kind's content in JSON.
        var key: String {
            switch self {
            case .transaction: "transaction"
            case .personalMessage, .plainMessage: "message"
            case .typedData, .typedDataV1: "typedData"
            case .authorization: "authorization"
            }
        }
    }

    package var kind: Kind {
        switch self {
        case .transaction: .transaction
        case .personalMessage: .personalMessage
        case .typedData: .typedData
        case .typedDataV1: .typedDataV1
        case .authorization: .authorization
        case .plainMessage: .plainMessage
        }
    }

    package var signingHash: Hash {
        switch self {
        case .transaction(let transaction): transaction.signingHash
        case .personalMessage(let message): Hash(personalMessage: message)
        case .typedData(let data): data.signingHash
        case .typedDataV1(let data): data.signingHash
        case .authorization(let authorization): authorization.signingHash
        case .plainMessage(let message): message.signingHash
        }
    }

    package var transaction: Transaction? { if case .transaction(let transaction) = self { transaction } else { nil } }

    /// This is nil if the signature is tied to no chain that could exist.
    package var chainID: ChainID? {
        let stated: ChainID? =
            switch self {
            case .transaction(let transaction): transaction.chainID
            case .typedData(let data): data.chainID?.asChainID
            case .authorization(let authorization): authorization.chainID.asChainID
            case .personalMessage, .typedDataV1, .plainMessage: nil
            }
        return stated == 0 ? nil : stated
    }

    /// Reads typed data of either version, as the JSON's shape tells.
    package init(typedData json: JSON) throws {
        if case .array = json { try self.init(.typedDataV1, json: json) } else { try self.init(.typedData, json: json) }
    }
}

extension Payload {
    var json: JSON {
        switch self {
        case .transaction(let transaction): transaction.json
        case .personalMessage, .plainMessage: .string(bytes.prefixedHex)
        case .typedData(let data): data.json
        case .typedDataV1(let data): data.json
        case .authorization(let authorization): authorization.json
        }
    }

    init(_ kind: Kind, json: JSON) throws {
        switch kind {
        case .transaction: self = .transaction(try Transaction(json: json))
        case .personalMessage, .plainMessage: try self.init(kind, bytes: json.data())
        case .typedData: self = .typedData(try TypedData(json: json))
        case .typedDataV1: self = .typedDataV1(try TypedDataV1(json: json))
        case .authorization: self = .authorization(try Authorization(json: json))
        }
    }

    /// The content as a QR code carries it.
    package var bytes: Bytes {
        switch self {
        case .transaction(let transaction): transaction.unsignedBytes
        case .personalMessage(let message): message
        case .typedData, .typedDataV1: json.compact
        case .authorization(let authorization): RLP.list(authorization.fields).encoded
        case .plainMessage(let message): message.bytes
        }
    }

    package init(_ kind: Kind, bytes: Bytes) throws {
        switch kind {
        case .transaction: self = .transaction(try Transaction(unsignedBytes: bytes))
        case .personalMessage: self = .personalMessage(bytes)
        case .typedData, .typedDataV1: try self.init(kind, json: JSON(parsing: bytes))
        case .authorization: self = .authorization(try Authorization(fields: RLP(parsing: bytes[...]).items(count: 3)))
        case .plainMessage: self = .plainMessage(try PlainMessage(bytes))
        }
    }
}
