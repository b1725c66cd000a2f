import Glibc

public enum Timestamp {
    /// Formats seconds since 1970 as `2026-12-25T04:30:00Z`. Returns nil after the year 9999.
    public static func text(_ seconds: UInt64) -> String? {
        guard seconds < 253_402_300_800 else { return nil }
        var moment = time_t(seconds)
        var parts = tm()
        guard gmtime_r(&moment, &parts) != nil else { return nil }
        let date: [Int32] = [1900 + parts.tm_year, 1 + parts.tm_mon, parts.tm_mday]
        let time: [Int32] = [parts.tm_hour, parts.tm_min, parts.tm_sec]
        return "\(joined(date, by: "-"))T\(joined(time, by: ":"))Z"
    }

    private static func joined(_ numbers: [Int32], by separator: String) -> String {
        numbers.map { $0 < 10 ? "0\($0)" : "\($0)" }.joined(separator: separator)
    }
}
