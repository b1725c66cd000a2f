import Accounts
import Codecs
import Database
import Failures
import Platform
import Prices
import Synchronization
import Watcher

/// The loopback server: a provider for dapps, the relay for the extension, and the page.
///
/// Requests run at the same time, each with a store and a node of its own.
package final class Bridge: Sendable {
    package static let defaultPort: UInt16 = 8645

    let connectionRequests = ConnectionRequests()
    let chainRequests = ChainRequests()
    let stateCache: StateCache
    /// How many connections are being held open for a signature.
    let heldConnections = Atomic<Int>(0)
    let networkName: String?
    /// The currency in which the page gives values, if any.
    let currency: Currency?
    /// Writes a line for the person at the terminal.
    let log: @Sendable (String) -> Void

    private let home: String
    private let timeoutSeconds: Int
    private let pageSecret: String

    package init(
        home: String, networkName: String?, currency: Currency?, timeoutSeconds: Int,
        log: @escaping @Sendable (String) -> Void
    )
        throws
    {
        self.home = home
        self.networkName = networkName
        self.currency = currency
        self.timeoutSeconds = timeoutSeconds
        self.log = log
        stateCache = StateCache(home: home)
        pageSecret = try Random.bytes(count: 32).hex
    }

    /// Serves until the process ends, and returns the port.
    package func start(on port: UInt16) throws -> UInt16 {
        let server = HTTPServer { [self] request in
            isFromPage(request) ? PageRoute.maxUploadMiB : 1
        } handle: { [self] request in
            do {
                try serve(request)
            } catch {
                // A caller that has gone needs no answer.
                if !(error is HTTPRequest.CallerGone) { log("A request failed: \(error)") }
            }
        }
        return try server.start(on: port)
    }

    private func isFromPage(_ request: HTTPRequest) -> Bool { request.has(pageSecret, inHeader: "Coldpair-Secret") }

    /// Warnings go to the terminal, unless `warn` takes them.
    func sessions(_ store: Store, warn: ((String) -> Void)? = nil) -> Sessions {
        Sessions(
            store: store, networkName: networkName, timeoutSeconds: timeoutSeconds,
            observer: Observer(warn: warn ?? log, progress: { _ in }))
    }

    private func serve(_ request: HTTPRequest) throws {
        // A site can point its own name at 127.0.0.1, and the browser then takes us for that site.
        let ownHosts: [String] = ["127.0.0.1:\(request.port)", "localhost:\(request.port)"]
        guard let host = request.header("Host")?.lowercased(), ownHosts.contains(host) else {
            return try request.refuse("the Host is not this bridge", next: "Use http://127.0.0.1:\(request.port)/")
        }
        let isSameOrigin: Bool = request.header("Origin").map { $0 == "http://\(host)" } ?? true
        do {
            switch (request.method, request.path) {
            case ("POST", "/"), ("OPTIONS", "/"):
                try RPCRoute(bridge: self, store: Store(home: home), request: request).serve()
            case ("POST", "/relay"):
                try ExtensionRoute(bridge: self, store: Store(home: home), request: request).serve()
            case _ where !isSameOrigin:
                try request.refuse("the page is not for other sites", next: "Send JSON-RPC by POST to /")
            case ("GET", let path):
                try request.send(PageFiles.file(at: path, secret: pageSecret) ?? .notFound)
            case ("POST", let path) where isFromPage(request):
                try request.send(PageRoute(bridge: self, store: Store(home: home), request: request).respond(to: path))
            default:
                try request.refuse("this needs the page's secret", next: "Load the page again")
            }
        } catch let failure as Failure {
            try request.send(HTTPResponse(request.path.hasPrefix("/page/") ? failure : redactedForSites(failure)))
        }
    }

    /// A site may hear what is wrong with its call. Paths and the node's name are for the terminal alone.
    func redactedForSites(_ failure: Failure) -> Failure {
        let mayNamePathOrNode: Bool = failure.code.exitStatus == 1 || failure.code == .wrongChain
        guard mayNamePathOrNode else { return failure }
        log(failure.message)
        return Failure(
            failure.code, "the bridge could not do this (\(failure.code.rawValue))",
            next: "The terminal that runs \(watcher: "serve") says why")
    }
}

extension HTTPRequest {
    func refuse(_ cause: String, next remedy: Remedy) throws {
        try send(HTTPResponse(Failure(.declined, cause, next: remedy), status: .forbidden))
    }
}

extension HTTPResponse {
    static let notFound = HTTPResponse(
        Failure(.notFound, "the bridge has nothing at this path", next: "Open / instead"), status: .notFound)
}
