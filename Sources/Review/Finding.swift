import Codecs
import Failures

/// A finding is something that the person should know about a request before signing it.
package struct Finding: Hashable, Sendable {
    package enum Severity: String, CaseIterable, Comparable, Sendable, JSONReadable {
        case notice
        case warning
        case danger

        package static func < (left: Severity, right: Severity) -> Bool {
            left != right && (left == .notice || right == .danger)
        }
    }

    /// People and scripts type these after `--allow`, so none is ever renamed.
    package enum Code: String, CaseIterable, Sendable, JSONReadable {
        case delegatecall
        case safeConfig = "safe-config"
        case unlimitedApproval = "unlimited-approval"
        case delegation
        case blindHash = "blind-hash"
        case noReplayProtection = "no-replay-protection"
        case highFee = "high-fee"
        case lookalikeAddress = "lookalike-address"
        case burnAddress = "burn-address"
        case claimMismatch = "claim-mismatch"
        case nonceReuse = "nonce-reuse"
        case paidBefore = "paid-before"
        case policy
        case siblingKeys = "sibling-keys"
        case simulationFailed = "simulation-failed"
        case mayPayTwice = "may-pay-twice"
        case discarded

        case unknownCall = "unknown-call"
        case unknownTypedData = "unknown-typed-data"
        case unknownToken = "unknown-token"
        case repeatPayment = "repeat-payment"
        case nonceGap = "nonce-gap"
        case cannotBeMined = "cannot-be-mined"
        case badSignIn = "bad-sign-in"

        case anyNetwork = "any-network"

        var usualSeverity: Severity {
            switch self {
            case .unknownCall, .unknownTypedData, .unknownToken, .repeatPayment, .nonceGap, .cannotBeMined, .badSignIn:
                .warning
            case .anyNetwork: .notice
            default: .danger
            }
        }
    }

    package let code: Code
    package let severity: Severity
    package let message: String

    package init(code: Code, severity: Severity, message: String) {
        self.code = code
        self.severity = severity
        self.message = message
    }

    package init(_ code: Code, _ message: String) {
        self.init(code: code, severity: code.usualSeverity, message: message)
    }
}

extension Finding: JSONConvertible {
    package var json: JSON { ["code": code.rawValue, "severity": severity.rawValue, "message": message] }
}

extension [Finding] {
    /// Returns the dangers that `allowed` does not cover. A `policy` finding can never be allowed.
    package func dangers(beyond allowed: Set<Finding.Code> = []) -> [Finding] {
        filter { $0.severity == .danger && ($0.code == .policy || !allowed.contains($0.code)) }
    }
}

extension Failure {
    /// The failure names every code, with the first message of each.
    package static func refusing(_ dangers: [Finding]) -> Failure {
        let codes: [Finding.Code] = dangers.map(\.code).distinct
        let reasons: [String] = codes.compactMap { code in
            dangers.first { $0.code == code }.map { "\(code.rawValue) (\($0.message.withoutFullStop))" }
        }
        let cause: String = "refused for " + reasons.joined(separator: "; ")
        guard !codes.contains(.policy) else {
            return Failure(.policy, cause, next: "Change the request, or the policy with \(signer: "policy")")
        }
        let allowance: Remedy = "\(allow: codes.map(\.rawValue))"
        return Failure(.danger, cause, next: "If you are sure that this is what you want, add \(allowance)")
    }
}

extension String {
    fileprivate var withoutFullStop: Substring { dropLast(hasSuffix(".") ? 1 : 0) }
}
