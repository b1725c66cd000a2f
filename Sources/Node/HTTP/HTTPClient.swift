import CCurl
import Codecs
import Failures

/// How servers are reached.
package struct Route: Sendable {
    package static let defaultTimeoutSeconds: Int = 20

    /// Without a proxy, libcurl follows `https_proxy` and the like for every host but this machine.
    let proxy: ServerURL?
    let timeoutSeconds: Int

    package init(proxy: ServerURL? = nil, timeoutSeconds: Int = defaultTimeoutSeconds) {
        self.proxy = proxy
        self.timeoutSeconds = timeoutSeconds
    }
}

struct HTTPReply {
    let status: Int
    let body: Bytes
    let retryAfterSeconds: Int?
}

/// One connection to one server, kept open between requests.
final class HTTPClient {
    let url: ServerURL
    private let route: Route
    private let handle: UnsafeMutableRawPointer
    private let headers: UnsafeMutablePointer<curl_slist>?
    private var received: Bytes = []

    init(to url: ServerURL, by route: Route) throws {
        guard let handle = curl_easy_init() else { throw Failure.outOfMemoryInCurl }
        self.url = url
        self.route = route
        self.handle = handle
        // An empty Expect saves a round trip before a long body.
        headers = curl_slist_append(curl_slist_append(nil, "Content-Type: application/json"), "Expect:")
        try configure()
    }

    deinit {
        curl_easy_cleanup(handle)
        curl_slist_free_all(headers)
    }

    /// The reply is nil if the server hung up without an answer, perhaps after doing what was asked.
    func post(_ body: Bytes) throws -> HTTPReply? {
        try body.withUnsafeBytes { body in
            try check(coldpair_curl_set_number(handle, CURLOPT_POSTFIELDSIZE, body.count))
            try check(coldpair_curl_set_pointer(handle, CURLOPT_POSTFIELDS, body.baseAddress))
            return try perform()
        }
    }

    /// `query` is added to the URL's own, which may hold an API key. The reply is nil if the server hung up.
    func get(query: String) throws -> HTTPReply? {
        try check(coldpair_curl_set_text(handle, CURLOPT_URL, url.text + (url.text.contains("?") ? "&" : "?") + query))
        return try perform()
    }

    private func configure() throws {
        try check(coldpair_curl_set_text(handle, CURLOPT_URL, url.text))
        try check(coldpair_curl_set_text(handle, CURLOPT_PROTOCOLS_STR, "http,https"))
        try check(coldpair_curl_set_text(handle, CURLOPT_ACCEPT_ENCODING, ""))
        try check(coldpair_curl_set_text(handle, CURLOPT_USERAGENT, "libcurl"))
        try check(coldpair_curl_set_pointer(handle, CURLOPT_HTTPHEADER, headers))
        try check(coldpair_curl_set_number(handle, CURLOPT_NOSIGNAL, 1))
        try check(coldpair_curl_set_number(handle, CURLOPT_TIMEOUT, route.timeoutSeconds))
        try check(coldpair_curl_set_pointer(handle, CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque()))
        try check(
            coldpair_curl_set_writer(handle) { bytes, _, count, client in
                guard let client else { return 0 }
                return Unmanaged<HTTPClient>.fromOpaque(client).takeUnretainedValue()
                    .receive(UnsafeRawBufferPointer(start: bytes, count: count))
            })
        if let proxy = route.proxy {
            // Plain socks5 would look the node's name up outside the proxy, and $no_proxy would go around it.
            let text: String = proxy.scheme == "socks5" ? "socks5h" + proxy.text.dropFirst("socks5".count) : proxy.text
            try check(coldpair_curl_set_text(handle, CURLOPT_PROXY, text))
            try check(coldpair_curl_set_text(handle, CURLOPT_NOPROXY, ""))
        } else if url.isLoopback {
            try check(coldpair_curl_set_text(handle, CURLOPT_PROXY, ""))
        }
    }

    private func receive(_ bytes: UnsafeRawBufferPointer) -> Int {
        guard received.count + bytes.count <= Limit.fileBytes.maximum else { return 0 }
        received += bytes
        return bytes.count
    }

    private func perform() throws -> HTTPReply? {
        defer { received = [] }
        let outcome: CURLcode = curl_easy_perform(handle)
        if Self.isHangUp(outcome) { return nil }
        guard outcome == CURLE_OK else { throw failure(outcome) }
        var status: Int = 0
        var retryAfter: curl_off_t = 0
        try check(coldpair_curl_get_number(handle, CURLINFO_RESPONSE_CODE, &status))
        try check(coldpair_curl_get_retry_after(handle, &retryAfter))
        return HTTPReply(status: status, body: received, retryAfterSeconds: retryAfter > 0 ? retryAfter : nil)
    }

    /// Over HTTP/2 a server hangs up by resetting the stream or the connection.
    static func isHangUp(_ outcome: CURLcode) -> Bool {
        [CURLE_GOT_NOTHING, CURLE_RECV_ERROR, CURLE_SEND_ERROR, CURLE_PARTIAL_FILE, CURLE_HTTP2, CURLE_HTTP2_STREAM]
            .contains(outcome)
    }

    private func failure(_ outcome: CURLcode) -> Failure {
        switch outcome {
        case CURLE_OPERATION_TIMEDOUT:
            Failure(
                .nodeSlow, "\(url) did not answer within \(pluralized(route.timeoutSeconds, "second"))",
                next: "Try again, allow longer with \(option: "timeout"), or use another node")
        case CURLE_WRITE_ERROR: Failure.badReply(from: url, "it is over 128 MiB")
        case CURLE_UNSUPPORTED_PROTOCOL, CURLE_WEIRD_SERVER_REPLY: Failure.badReply(from: url, "it is not HTTP")
        default: unreachable(because: String(cString: curl_easy_strerror(outcome)).lowercased())
        }
    }

    func unreachable(because reason: String) -> Failure {
        let way: String = route.proxy.map { " through the proxy \($0)" } ?? ""
        return Failure(
            .nodeUnreachable, "\(url) could not be reached\(way): \(reason)",
            next: "Check the URL and the connection, then try again")
    }

    private func check(_ outcome: CURLcode) throws {
        guard outcome != CURLE_OK else { return }
        let reason = String(cString: curl_easy_strerror(outcome))
        throw Failure(.system, "libcurl refused a setting: \(reason)", next: "Use libcurl 7.85 or newer")
    }
}

extension Failure {
    static func badReply(from url: ServerURL, _ problem: String) -> Failure {
        Failure(
            .nodeBadReply, "the reply of \(url) makes no sense: \(url.redacting(problem))",
            next: "Check the URL, or use another node")
    }
}
