import Synchronization

/// The chain that each connected site waits for the person to add. A site that asks again replaces its request.
final class ChainRequests: Sendable {
    private let chainIDs = Mutex<[Origin: UInt64]>([:])

    subscript(origin: Origin) -> UInt64? {
        get { chainIDs.withLock { $0[origin] } }
        set { chainIDs.withLock { $0[origin] = newValue } }
    }

    var all: [(origin: Origin, chainID: UInt64)] {
        chainIDs.withLock { $0 }.map { (origin: $0.key, chainID: $0.value) }.sorted {
            $0.origin.description < $1.origin.description
        }
    }
}
