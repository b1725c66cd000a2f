import Envelope
import Platform

/// An idle timeout starts over whenever a collector makes progress.
struct IdleTimeout {
    private let milliseconds: Int
    private var deadline: Int = 0
    private var progressCount: Int?

    init(milliseconds: Int) { self.milliseconds = milliseconds }

    mutating func millisecondsLeft(given collector: Collector) -> Int {
        let now: Int = Clock.monotonicMilliseconds
        if progressCount != collector.progressCount {
            (progressCount, deadline) = (collector.progressCount, now + milliseconds)
        }
        return max(0, deadline - now)
    }
}
