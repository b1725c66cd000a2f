import Codecs
import Failures

struct HTTPResponse {
    enum Status: String {
        case ok = "200 OK"
        case noContent = "204 No Content"
        case badRequest = "400 Bad Request"
        case forbidden = "403 Forbidden"
        case notFound = "404 Not Found"
        case tooLarge = "413 Content Too Large"
        case failed = "500 Internal Server Error"
    }

    /// No other site may frame, embed or keep a handle on anything of ours, and the page can reach only the bridge.
    private static let safeguards: [String] = [
        "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
            + "img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'",
        "Cross-Origin-Opener-Policy: same-origin", "Cross-Origin-Resource-Policy: same-origin",
        "X-Content-Type-Options: nosniff", "Cache-Control: no-store",
    ]

    var status: Status = .ok
    let type: String
    let body: Bytes
    var headers: [String] = []

    var bytes: Bytes {
        let own: [String] = ["Content-Type: \(type)", "Content-Length: \(body.count)", "Connection: close"]
        let lines: [String] = ["HTTP/1.1 \(status.rawValue)"] + own + Self.safeguards + headers + ["", ""]
        return lines.joined(separator: "\r\n").utf8 + body
    }
}

extension HTTPResponse {
    init(_ json: JSON, status: Status = .ok) { self.init(status: status, type: "application/json", body: json.compact) }

    init(_ failure: Failure, status: Status) { self.init(failure.json, status: status) }

    init(_ failure: Failure) {
        self.init(
            failure, status: failure.code == .limit ? .tooLarge : failure.code.exitStatus == 1 ? .failed : .badRequest)
    }
}
