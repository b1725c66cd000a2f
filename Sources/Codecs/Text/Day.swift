/// A calendar day in UTC.
public struct Day: Hashable, Strideable, Sendable, CustomStringConvertible, JSONConvertible {
    private static let seconds: UInt64 = 86400
    /// The last day of the year 9999. Later times, which only a broken node gives, count as this day.
    private static let lastNumber: Int = 2_932_896

    /// The days since 1970.
    public let number: Int

    public init(number: Int) { self.number = min(max(number, 0), Self.lastNumber) }
    public init(of time: UInt64) { self.init(number: Int(time / Self.seconds)) }

    public var start: UInt64 { UInt64(number) * Self.seconds }
    public var lastSecond: UInt64 { start + Self.seconds - 1 }

    /// The day reads like `2026-03-31`.
    public var description: String { String(Timestamp.text(start)?.prefix(10) ?? "") }
    public var json: JSON { .string(description) }

    public func distance(to other: Day) -> Int { other.number - number }
    public func advanced(by days: Int) -> Day { Day(number: number + days) }
}

extension Period {
    /// The days that the period touches.
    public var days: ClosedRange<Day> { Day(of: start)...Day(of: max(start + 1, end) - 1) }

    public func contains(_ time: UInt64) -> Bool { start <= time && time < end }
}
