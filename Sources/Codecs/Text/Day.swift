/// A calendar day in UTC.
package struct Day: Hashable, Strideable, Sendable, CustomStringConvertible, JSONConvertible {
    private static let seconds: UInt64 = 86400
    /// The last day of the year 9999. Later times, which only a broken node gives, count as this day.
    private static let lastNumber: Int = 2_932_896

    /// The days since 1970.
    package let number: Int

    package init(number: Int) { self.number = min(max(number, 0), Self.lastNumber) }
    package init(of time: UInt64) { self.init(number: Int(time / Self.seconds)) }

    package var start: UInt64 { UInt64(number) * Self.seconds }
    package var lastSecond: UInt64 { start + Self.seconds - 1 }

    /// The day reads like `2026-03-31`.
    package var description: String { String(Timestamp.text(start)?.prefix(10) ?? "") }
    package var json: JSON { .string(description) }

    package func distance(to other: Day) -> Int { other.number - number }
    package func advanced(by days: Int) -> Day { Day(number: number + days) }
}

extension Period {
    /// The days that the period touches.
    package var days: ClosedRange<Day> { Day(of: start)...Day(of: max(start + 1, end) - 1) }

    package func contains(_ time: UInt64) -> Bool { start <= time && time < end }
}
