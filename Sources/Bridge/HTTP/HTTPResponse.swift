import Codecs
import Failures

struct HTTPResponse {
    typealias Header = (name: String, value: String)

    enum Status: UInt32 {
        case ok = 200
        case noContent = 204
        case badRequest = 400
        case forbidden = 403
        case notFound = 404
        case tooLarge = 413
        case failed = 500
    }

    /// No other site may frame, embed or keep a handle on anything of ours, and the page can reach only the bridge.
    private static let safeguards: [Header] = [
        (
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; "
                + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
        ),
        ("Cross-Origin-Opener-Policy", "same-origin"), ("Cross-Origin-Resource-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"), ("Cache-Control", "no-store"),
    ]

    var status: Status = .ok
    let type: String
    let body: Bytes
    var headers: [Header] = []

    var allHeaders: [Header] { [("Content-Type", type), ("Connection", "close")] + Self.safeguards + headers }
}

extension HTTPResponse {
    init(_ json: JSON, status: Status = .ok) { self.init(status: status, type: "application/json", body: json.compact) }

    init(_ failure: Failure, status: Status) { self.init(failure.json, status: status) }

    init(_ failure: Failure) {
        let status: Status =
            switch failure.code {
            case .limit: .tooLarge
            case _ where failure.code.exitStatus == 1: .failed
            default: .badRequest
            }
        self.init(failure, status: status)
    }
}
