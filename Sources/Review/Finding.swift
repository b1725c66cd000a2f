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
        case nameMismatch = "name-mismatch"
        case discarded

        case unknownCall = "unknown-call"
        case unknownTypedData = "unknown-typed-data"
        case newSpender = "new-spender"
        case strangerBenefits = "stranger-benefits"
        case noMinimum = "no-minimum"
        case controlChange = "control-change"
        case highTotalFee = "high-total-fee"
        case misdirected

        case unknownToken = "unknown-token"
        case repeatPayment = "repeat-payment"
        case nonceGap = "nonce-gap"
        case cannotBeMined = "cannot-be-mined"
        case badSignIn = "bad-sign-in"

        case anyNetwork = "any-network"

        /// Whether a strict review counts a warning with this code as a danger.
        package var isStrict: Bool {
            switch self {
            case .unknownCall, .unknownTypedData, .newSpender, .strangerBenefits, .noMinimum, .controlChange,
                .highTotalFee, .misdirected:
                true
            default: false
            }
        }

        var usualSeverity: Severity {
            switch self {
            case .unknownToken, .repeatPayment, .nonceGap, .cannotBeMined, .badSignIn: .warning
            case .anyNetwork: .notice
            default: isStrict ? .warning : .danger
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

    /// Whether this is a warning that a strict review counts as a danger.
    package var isStrict: Bool { severity == .warning && code.isStrict }

    /// This is the finding as a strict review counts it.
    package var strict: Finding { isStrict ? Finding(code: code, severity: .danger, message: message) : self }

    package func isDanger(strict: Bool) -> Bool { severity == .danger || (strict && isStrict) }
}

extension Finding: JSONConvertible {
    package var json: JSON {
        let object: JSON = [
            "code": code.rawValue, "severity": severity.rawValue, "message": message, "strict": isStrict ? true : nil,
        ]
        return object.omittingNulls
    }
}

extension [Finding] {
    /// Returns the dangers that `allowed` does not cover. A `policy` finding can never be allowed. With `strict`, the
    /// strict warnings count as dangers too.
    package func dangers(beyond allowed: Set<Finding.Code> = [], strict: Bool = false) -> [Finding] {
        filter { $0.isDanger(strict: strict) && ($0.code == .policy || !allowed.contains($0.code)) }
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
