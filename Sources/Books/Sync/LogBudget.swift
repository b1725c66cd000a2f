import Failures
import Platform

/// Bounds a search of the logs, so that an alarm never waits long for it.
package final class LogBudget {
    private var requestsLeft: Int
    private let deadline: Int

    package init(requests: Int, seconds: Int) {
        requestsLeft = requests
        deadline = Clock.monotonicMilliseconds + 1000 * seconds
    }

    package var isSpent: Bool { requestsLeft < 0 || Clock.monotonicMilliseconds > deadline }

    func spend() throws {
        requestsLeft -= 1
        guard isSpent else { return }
        throw Failure(.nodeSlow, "the logs take too long to search", next: "Use a node that takes longer ranges")
    }
}
