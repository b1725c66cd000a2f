import Codecs
import Failures
import Glibc

/// A stretch of time in seconds since 1970, which `end` is no longer part of.
package struct Period: Sendable {
    package static let always = Period(start: 0, end: 1 << 62)

    package let start: UInt64
    package let end: UInt64
}

extension Period {
    /// From the start of one date to the end of another.
    package init(since: Period?, until: Period?) throws {
        self.init(start: (since ?? .always).start, end: (until ?? .always).end)
        guard start < end else { throw Failure(.usage, "--since is later than --until", next: "Swap them") }
    }

    /// A year, a month, a day or a second, in UTC: `2026`, `2026-03`, `2026-03-31` or `2026-03-31T12:00:00Z`.
    package init(parsing text: String) throws {
        let fields: [Int32] = text.split { "-T:Z".contains($0) }.compactMap { UInt16(decimal: $0).map(Int32.init) }
        let start: UInt64 = Self.seconds(fields)
        // A date that does not exist comes back as another one.
        guard [4, 7, 10, 20].contains(text.utf8.count), Timestamp.text(start)?.hasPrefix(text) == true,
            let last = fields.last
        else {
            throw Failure(
                .usage, "\(text.quoted) is not a date from 1970 on",
                next: "Write it as 2026-03-31, 2026-03, 2026 or 2026-03-31T12:00:00Z")
        }
        self.init(start: start, end: Self.seconds(fields.dropLast() + [last + 1]))
    }

    private static func seconds(_ fields: [Int32]) -> UInt64 {
        let all: [Int32] = fields + [1970, 1, 1, 0, 0, 0].dropFirst(fields.count)
        var parts = tm()
        (parts.tm_year, parts.tm_mon, parts.tm_mday) = (all[0] - 1900, all[1] - 1, all[2])
        (parts.tm_hour, parts.tm_min, parts.tm_sec) = (all[3], all[4], all[5])
        return UInt64(clamping: timegm(&parts))
    }
}
