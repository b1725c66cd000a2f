import Failures
import Platform
import TestSupport
import Testing

struct ParallelTests {
    @Test(arguments: [0, 1, 64, 65, 1000]) func keepsTheOrder(count: Int) {
        #expect(Parallel.map(0..<count) { $0 * $0 } == (0..<count).map { $0 * $0 })
    }

    @Test(arguments: [0, 1, 64, 65, 1000]) func givesEachItemToOneRunAndNoRunIsEmpty(count: Int) {
        let runs = Parallel.mapChunks(of: 0..<count) { Array($0) }
        #expect(runs.joined().elementsEqual(0..<count) && !runs.contains([]))
    }

    @Test(arguments: [1, 1000]) func runsBothJobs(count: Int) {
        #expect(Parallel.both(over: count, { "first" }, and: { count }) == ("first", count))
    }

    @Test func throwsForTheFirstItemThatFails() {
        expectFailure(.usage, mentioning: "item 127.") {
            try Parallel.map(Array(0..<1000)) { if $0 >= 127 { throw Failure(.usage, "item \($0)", next: "Stop") } }
        }
    }
}
