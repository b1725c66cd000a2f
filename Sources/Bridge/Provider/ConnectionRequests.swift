import Synchronization

/// The sites that have asked to connect, for the page to offer. Any site can ask, so none of this is stored.
final class ConnectionRequests: Sendable {
    private static let maxKept: Int = 8

    private let origins = Mutex<[Origin]>([])

    var all: [Origin] { origins.withLock { $0 } }

    /// False if it had asked already, or too many have. No site can push another's card from under the pointer.
    func add(_ origin: Origin) -> Bool {
        origins.withLock { origins in
            guard !origins.contains(origin), origins.count < Self.maxKept else { return false }
            origins.append(origin)
            return true
        }
    }

    func remove(_ origin: Origin) { origins.withLock { $0.removeAll { $0 == origin } } }
}
