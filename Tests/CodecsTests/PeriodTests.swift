import Codecs
import TestSupport
import Testing

@Test(arguments: [
    ("2026", "2026-01-01T00:00:00Z", "2027-01-01T00:00:00Z"),
    ("2026-12", "2026-12-01T00:00:00Z", "2027-01-01T00:00:00Z"),
    ("2026-12-31", "2026-12-31T00:00:00Z", "2027-01-01T00:00:00Z"),
    ("2026-03-31T12:00:59Z", "2026-03-31T12:00:59Z", "2026-03-31T12:01:00Z"),
    ("2026-02-31", "2026-03-01T00:00:00Z", "2026-03-01T00:00:00Z"),
    ("1900-01-01", "1970-01-01T00:00:00Z", "1970-01-01T00:00:00Z"),
])
func readsADateAsAPeriod(text: String, start: String, end: String) throws {
    let period = try Period(parsingBound: text)
    #expect([period.start, period.end].map(Timestamp.text) == [start, end])
}

@Test(arguments: [
    "", "26", "2026-3", "2026-13", "2026-03-32", "2026-03-31T24:00:00Z", "31.03.2026", "2026-02-31", "1969",
])
func refusesWhatIsNoDate(_ text: String) { expectFailure(.usage) { try Period(parsing: text) } }
