import Codecs
import Envelope
import Failures
import Platform
import Terminal

/// Scans with a camera, and at a terminal shows what it sees.
struct Viewfinder {
    /// With no terminal nobody can stop the scan, so it stops after this long without progress.
    private static let idleTimeoutSeconds: Int = 60

    let camera: Camera

    enum Ending {
        /// The collector has one more envelope.
        case found
        case stopped
        case videoEnded
    }

    func scan(into collector: inout Collector) throws -> Ending {
        guard let terminal = TTY() else { return try scan(into: &collector, showingOn: nil) }
        return try terminal.onOwnScreen { try scan(into: &collector, showingOn: terminal) }
    }

    private func scan(into collector: inout Collector, showingOn terminal: TTY?) throws -> Ending {
        let countBefore: Int = collector.envelopes.count
        var timeout = IdleTimeout(milliseconds: 1000 * Self.idleTimeoutSeconds)
        var thumbnail: Bytes = []
        while collector.envelopes.count == countBefore {
            switch try camera.look() {
            case .ended: return .videoEnded
            case .nothingYet: break
            case .picture(let scanned):
                for code in scanned.codes { try collector.add(code: code) }
                thumbnail = scanned.thumbnail
            }
            if let terminal {
                try Self.draw(thumbnail, status: Self.status(of: collector), on: terminal)
                if try terminal.choice(withinMilliseconds: 0) == .leave { return .stopped }
            } else if timeout.millisecondsLeft(given: collector) == 0 {
                return .videoEnded
            }
        }
        return .found
    }

    private static func status(of collector: Collector) -> String {
        if let (have, need) = collector.progress { return "Reading: \(have) of \(need) frames." }
        return collector.firstStray.map { "Passed over: \($0.cause)." } ?? "Hold the code in front of the camera."
    }

    private static func draw(_ thumbnail: Bytes, status: String, on terminal: TTY) throws {
        let (width, height) = ScanResult.thumbnailSize
        let window: WindowSize = terminal.size
        let hasRoom: Bool = window.columns > width && window.rows > height / 2 + 2
        let preview: [String] = hasRoom ? thumbnail.chunks(of: width).chunks(of: 2).map(blocks) : []
        let text: [String] = [status, "Press Q to stop."].map { String($0.escaped.prefix(window.columns - 1)) }
        try terminal.device.write("\u{1b}[?25l\u{1b}[H" + (preview + text).joined(separator: "\u{1b}[K\n") + "\u{1b}[J")
    }

    /// Draws two rows of pixels as one line in the palette's 24 greys, mirrored so that the view moves with the hand.
    private static func blocks(_ rows: [Bytes]) -> String {
        func colour(_ grey: UInt8) -> Int { 232 + Int(grey) * 24 / 256 }

        let cells: [String] = zip(rows[0], rows[1]).map { "\u{1b}[38;5;\(colour($0));48;5;\(colour($1))m▀" }
        return cells.reversed().joined() + "\u{1b}[0m"
    }
}
