import Envelope
import Failures

/// Runs the watcher's side of a QR round trip at a terminal: it shows a code, scans the answer, and goes on to the
/// next.
struct Exchange {
    let screen: TerminalCode
    let cameraPath: String

    /// Returns the answers that were scanned before the person left.
    func run(_ urs: [UR]) throws -> [Envelope] {
        var collector = Collector(wanting: .response)
        // The camera stays off until it is asked for.
        var viewfinder: Viewfinder?
        while case let index = collector.envelopes.count, index < urs.count {
            let keys: String = "Enter: scan the answer. Q: leave."
            guard try screen.hold(urs[index], index: index, of: urs.count, keys: keys) == .goOn else { break }
            viewfinder = try viewfinder ?? Viewfinder(camera: Camera(path: cameraPath))
            // Stopping the scan goes back to the code, which the signer may have missed.
            if try viewfinder?.scan(into: &collector) == .videoEnded { return try collector.finish() }
        }
        return collector.envelopes
    }
}
