import Glibc

package enum Clock {
    /// Seconds since 1970, by a clock that may be wrong.
    package static var now: UInt64 { UInt64(clamping: time(nil)) }

    package static var monotonicMilliseconds: Int {
        var moment = timespec()
        clock_gettime(CLOCK_MONOTONIC, &moment)
        return 1000 * moment.tv_sec + moment.tv_nsec / 1_000_000
    }

    package static func sleep(milliseconds: Int) {
        poll(nil, 0, Int32(clamping: max(0, milliseconds)))
    }
}
