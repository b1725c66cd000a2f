import Failures
import Platform

/// Waits between tries when a server asks us to slow down, and gives up if it keeps asking.
struct Backoff {
    private static let maxTries: Int = 8
    private static let maxWaitSeconds: Int = 60

    private let url: ServerURL
    private var tries: Int = 0

    init(for url: ServerURL) { self.url = url }

    var hasWaited: Bool { tries > 0 }

    mutating func wait(askedSeconds: Int?) throws {
        tries += 1
        guard tries <= Self.maxTries, (askedSeconds ?? 0) <= Self.maxWaitSeconds else {
            let demand: String = askedSeconds.map { " and asks for a pause of \(pluralized($0, "second"))" } ?? ""
            throw Failure(.nodeSlow, "\(url) is throttling us\(demand)", next: "Try again later, or use another node")
        }
        let doubling: Int = min(125 << tries, 4000)
        Clock.sleep(milliseconds: askedSeconds.map { 1000 * $0 } ?? Int.random(in: doubling / 2...doubling))
    }
}
