import CCivetweb
import Failures
import Glibc

/// civetweb, on the loopback interface. It has no folder to serve: every request goes to `handle`.
final class HTTPServer: Sendable {
    static let threadCount: Int = 64

    private let handle: @Sendable (HTTPRequest) -> Void

    private init(handle: @escaping @Sendable (HTTPRequest) -> Void) { self.handle = handle }

    /// Serves until the process ends. Returns the port, which for 0 the system chooses.
    static func start(on port: UInt16, handle: @escaping @Sendable (HTTPRequest) -> Void) throws -> UInt16 {
        let settings: [String] = [
            "listening_ports", "127.0.0.1:\(port)", "num_threads", "\(threadCount)", "request_timeout_ms", "10000",
            "tcp_nodelay", "1",
        ]
        var options: [UnsafePointer<CChar>?] = settings.map { UnsafePointer(strdup($0)) } + [nil]
        defer { for option in options { free(UnsafeMutablePointer(mutating: option)) } }
        var callbacks = mg_callbacks()
        callbacks.begin_request = { HTTPServer.serveOnRoomyStack($0) }
        mg_init_library(0)
        var bound = mg_server_port()
        guard
            let context = mg_start(&callbacks, Unmanaged.passRetained(HTTPServer(handle: handle)).toOpaque(), &options),
            mg_get_server_ports(context, 1, &bound) == 1
        else {
            throw Failure(
                .system, "cannot listen on port \(port) of 127.0.0.1",
                next: "Stop the program that has the port, or choose another with --port")
        }
        return UInt16(truncatingIfNeeded: bound.port)
    }

    /// civetweb's own threads have 100 KB of stack, which is too little for deeply nested JSON.
    private static func serveOnRoomyStack(_ connection: OpaquePointer?) -> Int32 {
        var attributes = pthread_attr_t()
        pthread_attr_init(&attributes)
        defer { pthread_attr_destroy(&attributes) }
        pthread_attr_setstacksize(&attributes, 8 << 20)
        var thread = pthread_t()
        let status: Int32 = pthread_create(
            &thread, &attributes, { HTTPServer.serve(OpaquePointer($0)) }, UnsafeMutableRawPointer(connection))
        if status == 0 { pthread_join(thread, nil) }
        // Anything but 0 tells civetweb that the request has been dealt with.
        return 1
    }

    private static func serve(_ connection: OpaquePointer?) -> UnsafeMutableRawPointer? {
        guard let connection, let info = mg_get_request_info(connection)?.pointee, let server = info.user_data else {
            return nil
        }
        Unmanaged<HTTPServer>.fromOpaque(server).takeUnretainedValue().handle(HTTPRequest(connection, info))
        return nil
    }
}
