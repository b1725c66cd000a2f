import Synchronization

/// The sites that have asked to connect, for the page to offer. Any site can ask, so none of this is stored.
final class ConnectionRequests: Sendable {
    private static let maxKept: Int = 8

    private let origins = Mutex<[Origin]>([])

    var all: [Origin] { origins.withLock { $0 } }

    /// Returns false if the site has asked already, or too many have. A new request never displaces an older one, so
    /// no site can change the card that the person is about to click.
    func add(_ origin: Origin) -> Bool {
        origins.withLock { origins in
            guard !origins.contains(origin), origins.count < Self.maxKept else { return false }
            origins.append(origin)
            return true
        }
    }

    func remove(_ origin: Origin) { origins.withLock { $0.removeAll { $0 == origin } } }
}
