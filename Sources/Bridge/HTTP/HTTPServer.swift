import CMicroHTTPD
import Failures

/// libmicrohttpd on the loopback interface, with a thread for each connection.
final class HTTPServer: Sendable {
    private static let maxConnections: UInt32 = 256
    private static let idleSeconds: UInt32 = 10
    /// Deeply nested JSON needs this much.
    private static let stackBytes: Int = 8 << 20

    /// Tells from a request's headers how much of its body is worth keeping.
    private let maxBodyMiB: @Sendable (HTTPRequest) -> Int
    private let handle: @Sendable (HTTPRequest) -> Void

    init(maxBodyMiB: @escaping @Sendable (HTTPRequest) -> Int, handle: @escaping @Sendable (HTTPRequest) -> Void) {
        self.maxBodyMiB = maxBodyMiB
        self.handle = handle
    }

    /// Serves until the process ends. Returns the port, which for 0 the system chooses.
    func start(on port: UInt16) throws -> UInt16 {
        let daemon: OpaquePointer? = coldpair_http_start(
            port, Self.maxConnections, Self.idleSeconds, Self.stackBytes, onRequest, onCompletion,
            Unmanaged.passRetained(self).toOpaque())
        guard let daemon else {
            throw Failure(
                .system, "cannot listen on port \(port) of 127.0.0.1",
                next: "Stop the program that has the port, or choose another with \(option: "port")")
        }
        return coldpair_http_port(daemon)
    }

    /// Takes the next piece of the body, and answers when the piece is empty. Returns false to close the connection.
    fileprivate func advance(_ request: HTTPRequest, by piece: UnsafeRawBufferPointer) -> Bool {
        guard piece.isEmpty else { return request.receive(piece, keepingMiB: maxBodyMiB(request)) }
        handle(request)
        return request.isAnswered
    }
}

/// libmicrohttpd calls this once with the headers, then with each piece of the body, and last with none.
private func onRequest(
    server: UnsafeMutableRawPointer?, connection: OpaquePointer?, path: UnsafePointer<CChar>?,
    method: UnsafePointer<CChar>?, version: UnsafePointer<CChar>?, piece: UnsafePointer<CChar>?,
    unread: UnsafeMutablePointer<Int>?, requestSlot: UnsafeMutablePointer<UnsafeMutableRawPointer?>?
) -> MHD_Result {
    guard let server, let connection, let path, let method, let unread, let requestSlot else { return .NO }
    guard let request = requestSlot.pointee else {
        let request = HTTPRequest(connection, method: String(cString: method), path: String(cString: path))
        requestSlot.pointee = Unmanaged.passRetained(request).toOpaque()
        return .YES
    }
    defer { unread.pointee = 0 }
    let goesOn: Bool = Unmanaged<HTTPServer>.fromOpaque(server).takeUnretainedValue().advance(
        Unmanaged<HTTPRequest>.fromOpaque(request).takeUnretainedValue(),
        by: UnsafeRawBufferPointer(start: piece, count: unread.pointee))
    return goesOn ? .YES : .NO
}

private func onCompletion(
    server: UnsafeMutableRawPointer?, connection: OpaquePointer?,
    requestSlot: UnsafeMutablePointer<UnsafeMutableRawPointer?>?,
    ending: MHD_RequestTerminationCode
) {
    guard let request = requestSlot?.pointee else { return }
    requestSlot?.pointee = nil
    Unmanaged<HTTPRequest>.fromOpaque(request).takeRetainedValue().complete(
        wasSent: ending == .REQUEST_TERMINATED_COMPLETED_OK)
}
