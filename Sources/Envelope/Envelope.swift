import Codecs
import Ethereum
import Failures

/// An envelope is anything that crosses the air gap.
package enum Envelope: Equatable, Sendable {
    case requests([Request], dialect: Dialect = .coldpair)
    case responses([Response], dialect: Dialect = .coldpair)
    case pairing(Pairing)
    case safeCard(SafeCard)

    package static let version: UInt64 = 1
    static let requestFormat: String = "coldpair-request"
    static let responseFormat: String = "coldpair-response"

    /// A dialect is the QR format that carries an envelope. JSON and hex are the same in all dialects.
    package enum Dialect: Sendable {
        case coldpair
        /// ERC-4527 has one code for each request or signature.
        case erc4527
        /// Keystone wraps several ERC-4527 items in one code.
        case keystoneBatch
    }

    package enum Kind: String, Sendable {
        case request
        case response
        case pairing
        case safeCard = "Safe card"

        /// Names the command that reads this kind of envelope.
        private var reader: Remedy {
            switch self {
            case .request: "\(signer: "sign")"
            case .response: "\(watcher: "broadcast")"
            case .pairing: "\(watcher: "wallet add")"
            case .safeCard: "\(signer: "safe add")"
            }
        }

        package func found(insteadOf wanted: Kind) -> Failure {
            Failure(
                .wrongKind, "this is a \(rawValue), but a \(wanted.rawValue) is expected here",
                next: "A \(rawValue) goes to \(reader); give this command the \(wanted.rawValue)")
        }
    }

    package var kind: Kind {
        switch self {
        case .requests: .request
        case .responses: .response
        case .pairing: .pairing
        case .safeCard: .safeCard
        }
    }

    package var dialect: Dialect {
        switch self {
        case .requests(_, let dialect), .responses(_, let dialect): dialect
        case .pairing: .erc4527
        case .safeCard: .coldpair
        }
    }

    package var requests: [Request] { if case .requests(let requests, _) = self { requests } else { [] } }
    package var responses: [Response] { if case .responses(let responses, _) = self { responses } else { [] } }
    package var pairings: [Pairing] { if case .pairing(let pairing) = self { [pairing] } else { [] } }
    package var safeCards: [SafeCard] { if case .safeCard(let card) = self { [card] } else { [] } }

    static func checkCount(_ count: Int) throws {
        try Limit.requests.check(count)
        guard count > 0 else { throw Failure.malformed("the list is empty") }
    }
}
