import CCivetweb
import Codecs
import Failures
import Glibc

/// One request and its connection. It is valid only while the server's handler runs.
final class HTTPRequest {
    /// Thrown where nobody is left to hear an answer.
    struct CallerGone: Error {}

    let method: String
    let path: String
    /// The port that it came in on.
    let port: Int32

    private let connection: OpaquePointer
    private let callersPort: Int32
    private lazy var socket: Int32? = findSocket()

    init(_ connection: OpaquePointer, _ info: mg_request_info) {
        self.connection = connection
        method = info.request_method.map { String(cString: $0) } ?? ""
        path = info.local_uri.map { String(cString: $0) } ?? ""
        port = info.server_port
        callersPort = info.remote_port
    }

    func header(_ name: String) -> String? { mg_get_header(connection, name).map { String(cString: $0) } }

    /// In a time that does not tell how much of the secret was right.
    func has(_ secret: String, inHeader name: String) -> Bool {
        guard let given = header(name)?.utf8, given.count == secret.utf8.count else { return false }
        return zip(given, secret.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }

    func body(atMostMiB limit: Int) throws -> Bytes {
        var body: Bytes = []
        while let chunk = try readChunk() {
            body += chunk
            guard body.count <= limit << 20 else {
                throw Failure(.limit, "the request is over the limit of \(limit) MiB", next: "Send a smaller one")
            }
        }
        return body
    }

    /// Writing to a caller who has hung up succeeds, so the socket is asked.
    func checkCallerWaits() throws {
        guard let socket else { throw CallerGone() }
        var byte: UInt8 = 0
        let count: Int = recv(socket, &byte, 1, Int32(MSG_PEEK | MSG_DONTWAIT))
        guard count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR)) else { throw CallerGone() }
    }

    func send(_ response: HTTPResponse) throws {
        // Closing on unread bytes would reset the connection, and the caller would lose the response.
        for _ in 0..<1024 { guard try readChunk() != nil else { break } }
        let bytes: Bytes = response.bytes
        guard mg_write(connection, bytes, bytes.count) == bytes.count else { throw CallerGone() }
    }

    private func readChunk() throws -> Bytes? {
        var chunk = Bytes(repeating: 0, count: 64 << 10)
        let count: Int32 = mg_read(connection, &chunk, chunk.count)
        guard count >= 0 else { throw CallerGone() }
        return count == 0 ? nil : Bytes(chunk.prefix(Int(count)))
    }

    /// civetweb keeps the descriptor to itself, but only one has these two ports.
    private func findSocket() -> Int32? {
        (0..<Int32(clamping: min(sysconf(Int32(_SC_OPEN_MAX)), 65_536))).first {
            Self.port(of: $0, by: getpeername) == callersPort && Self.port(of: $0, by: getsockname) == port
        }
    }

    private static func port(
        of socket: Int32, by ask: (Int32, UnsafeMutablePointer<sockaddr>?, UnsafeMutablePointer<socklen_t>?) -> Int32
    ) -> Int32? {
        var address = sockaddr()
        var size = socklen_t(MemoryLayout<sockaddr>.size)
        guard ask(socket, &address, &size) == 0, address.sa_family == AF_INET else { return nil }
        return Int32(unsafeBitCast(address, to: sockaddr_in.self).sin_port.bigEndian)
    }
}
