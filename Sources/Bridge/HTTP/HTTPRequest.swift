import CMicroHTTPD
import Codecs
import Failures
import Glibc

/// One request and its connection. Only that connection's thread uses it.
final class HTTPRequest {
    /// Thrown where nobody is left to hear an answer.
    struct CallerGone: Error {}

    /// A body that is too large is still read to this size, so that its caller gets the refusal.
    private static let maxBytesReceived: Int = 64 << 20

    let method: String
    let path: String
    private(set) var isAnswered: Bool = false

    private let connection: OpaquePointer
    private var keptBody: Bytes = []
    private var bodySize: Int = 0
    private var whenSent: (() -> Void)?

    init(_ connection: OpaquePointer, method: String, path: String) {
        self.connection = connection
        self.method = method
        self.path = path
    }

    /// The port that the request came in on.
    var port: UInt16 { coldpair_http_local_port(connection) }

    func header(_ name: String) -> String? {
        MHD_lookup_connection_value(connection, .HEADER_KIND, name).map { String(cString: $0) }
    }

    /// Compares in a time that does not tell how much of the secret was right.
    func has(_ secret: String, inHeader name: String) -> Bool {
        guard let given = header(name)?.utf8, given.count == secret.utf8.count else { return false }
        return zip(given, secret.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }

    /// Returns false once the caller has sent more than is worth reading.
    func receive(_ piece: UnsafeRawBufferPointer, keepingMiB limit: Int) -> Bool {
        bodySize += piece.count
        if bodySize <= limit << 20 { keptBody += piece }
        return bodySize <= Self.maxBytesReceived
    }

    func body(atMostMiB limit: Int) throws -> Bytes {
        guard bodySize <= limit << 20, keptBody.count == bodySize else {
            throw Failure(.limit, "the request is over the limit of \(limit) MiB", next: "Send a smaller one")
        }
        return keptBody
    }

    /// Writing to a caller who has hung up succeeds, so the socket is asked.
    func checkCallerWaits() throws {
        var byte: UInt8 = 0
        let count: Int = recv(coldpair_http_socket(connection), &byte, 1, Int32(MSG_PEEK | MSG_DONTWAIT))
        let isOpenAndSilent: Bool = count < 0 && (errno == EAGAIN || errno == EINTR)
        guard count > 0 || isOpenAndSilent else { throw CallerGone() }
    }

    /// The response goes out once the handler has returned. `whenSent` runs only if all of it did, and is released
    /// either way.
    func send(_ response: HTTPResponse, whenSent: (() -> Void)? = nil) throws {
        var body: Bytes = response.body
        let size: Int = body.count
        guard let reply = MHD_create_response_from_buffer(size, &body, .RESPMEM_MUST_COPY) else {
            throw Failure(.system, "there is no memory for the response", next: "Free some memory and try again")
        }
        defer { MHD_destroy_response(reply) }
        for (name, value) in response.allHeaders where MHD_add_response_header(reply, name, value) != .YES {
            throw Failure(.system, "the header \(name) could not be set", next: "Report this as a bug")
        }
        guard MHD_queue_response(connection, response.status.rawValue, reply) == .YES else { throw CallerGone() }
        isAnswered = true
        self.whenSent = whenSent
    }

    func complete(wasSent: Bool) {
        if wasSent { whenSent?() }
        whenSent = nil
    }
}
