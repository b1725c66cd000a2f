import Failures
import Glibc

/// A stretch of time in seconds since 1970, which `end` is no longer part of.
public struct Period: Sendable {
    public static let always = Period(start: 0, end: 1 << 62)

    public let start: UInt64
    public let end: UInt64

    public init(start: UInt64, end: UInt64) {
        self.start = start
        self.end = end
    }
}

extension Period {
    /// From the start of one date to the end of another.
    public init(since: Period?, until: Period?) throws {
        self.init(start: (since ?? .always).start, end: (until ?? .always).end)
        guard start < end else { throw Failure(.usage, "--since is later than --until", next: "Swap them") }
    }

    /// A year, a month, a day or a second, in UTC: `2026`, `2026-03`, `2026-03-31` or `2026-03-31T12:00:00Z`.
    public init(parsing text: String) throws {
        try self.init(parsingBound: text)
        guard start < end else { throw Self.notADate(text) }
    }

    /// As `init(parsing:)`, but a day that its month lacks, or one before 1970, is an empty period in its place.
    public init(parsingBound text: String) throws {
        let fields: [Int32] = text.split { "-T:Z".contains($0) }.compactMap { UInt16(decimal: $0).map(Int32.init) }
        let shape = String(text.map { $0.isASCII && $0.isNumber ? "0" : $0 })
        let isInRange: Bool = zip(fields, Self.fieldRanges).allSatisfy { $1.contains($0) }
        guard Self.shapes.contains(shape), isInRange, let last = fields.last else {
            throw Self.notADate(text)
        }
        let monthEnd: UInt64 = fields.count > 2 ? Self.seconds([fields[0], fields[1] + 1]) : .max
        self.init(
            start: min(Self.seconds(fields), monthEnd), end: min(Self.seconds(fields.dropLast() + [last + 1]), monthEnd)
        )
    }

    private static let shapes: [String] = ["0000", "0000-00", "0000-00-00", "0000-00-00T00:00:00Z"]
    private static let fieldRanges: [ClosedRange<Int32>] = [0...9999, 1...12, 1...31, 0...23, 0...59, 0...59]

    private static func notADate(_ text: String) -> Failure {
        Failure(
            .usage, "\(text.quoted) is not a date from 1970 on",
            next: "Write it as 2026-03-31, 2026-03, 2026 or 2026-03-31T12:00:00Z")
    }

    private static func seconds(_ fields: [Int32]) -> UInt64 {
        let all: [Int32] = fields + [1970, 1, 1, 0, 0, 0].dropFirst(fields.count)
        var parts = tm()
        (parts.tm_year, parts.tm_mon, parts.tm_mday) = (all[0] - 1900, all[1] - 1, all[2])
        (parts.tm_hour, parts.tm_min, parts.tm_sec) = (all[3], all[4], all[5])
        return UInt64(clamping: timegm(&parts))
    }
}
