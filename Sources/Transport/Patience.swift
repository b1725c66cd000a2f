import Envelope
import Platform

/// A time limit that starts over whenever a collector has learned something.
struct Patience {
    private let milliseconds: Int
    private var deadline: Int = 0
    private var newsCount: Int?

    init(milliseconds: Int) { self.milliseconds = milliseconds }

    mutating func millisecondsLeft(given collector: Collector) -> Int {
        let now: Int = Clock.monotonicMilliseconds
        if newsCount != collector.newsCount { (newsCount, deadline) = (collector.newsCount, now + milliseconds) }
        return max(0, deadline - now)
    }
}
