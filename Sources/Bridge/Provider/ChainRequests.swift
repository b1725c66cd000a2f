import Ethereum
import Synchronization

/// The chain that each connected site waits for the person to add. A site that asks again replaces its request.
final class ChainRequests: Sendable {
    private let chainIDs = Mutex<[Origin: ChainID]>([:])

    subscript(origin: Origin) -> ChainID? {
        get { chainIDs.withLock { $0[origin] } }
        set { chainIDs.withLock { $0[origin] = newValue } }
    }

    var all: [(origin: Origin, chainID: ChainID)] {
        chainIDs.withLock { $0 }.map { (origin: $0.key, chainID: $0.value) }.sorted {
            $0.origin.description < $1.origin.description
        }
    }
}
