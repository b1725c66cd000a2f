import Codecs
import Failures

extension Timestamp {
    /// The time in UTC as `2026-12-25 04:30:00`.
    static func plain(_ seconds: UInt64) -> String? {
        text(seconds).map { String($0.dropLast()).replacing("T", with: " ") }
    }
}

/// A length of time in its largest unit that makes at least two.
func roughly(seconds: UInt64) -> String {
    let units: [(size: UInt64, name: String)] = [(86400, "day"), (3600, "hour"), (60, "minute")]
    let unit: (size: UInt64, name: String) = units.first { seconds >= 2 * $0.size } ?? (1, "second")
    return pluralized(seconds / unit.size, unit.name)
}

extension String {
    var capitalised: String { prefix(1).uppercased() + dropFirst() }

    /// Outside text for a CSV cell. With no padding and no control character, nothing can hide a formula's first sign.
    var cell: String { escaped.trimmed }
}

extension String? {
    var cell: String { self?.cell ?? "" }
}

extension [String] {
    /// Marks as in `[trade, internal]`, or nil if there are none.
    var bracketed: String? { isEmpty ? nil : "[\(joined(separator: ", "))]" }
}
