import Codecs
import Envelope
import Failures
import Platform
import Terminal

package struct Animation: Sendable {
    static let fragmentSizes: ClosedRange<Int> = 10...2000

    /// MetaMask and Keystone send fragments of this size, so cameras are known to manage it.
    var largestFragment: Int = 200
    var framesPerSecond: Int = 5

    package init() {}
}

/// Sends an envelope to the file that `--out` names, or else to standard output as JSON or as a QR code.
package final class Outbox {
    package static let options: [Option] = [.out, .force, .fragment, .framesPerSecond]
    /// These options are for a command that calls `deliverAndCollect`.
    package static let roundTripOptions: [Option] = options + [.camera]

    private let console: Console
    private let file: (path: String, form: FileForm)?
    private let replacing: Bool
    private let cameraPath: String?
    private var animation = Animation()

    /// Whether a signer may have the envelope by now, even if the delivery then failed.
    package private(set) var hasSent: Bool = false

    /// Checks the destination now, before a nonce is reserved or a password asked for.
    package init(for kind: Envelope.Kind, _ invocation: Invocation) throws {
        console = invocation.console
        replacing = invocation.has(.force)
        cameraPath =
            Camera.path(chosenIn: invocation) ?? (Files.kind(of: Camera.defaultPath) == nil ? nil : Camera.defaultPath)
        let sizes: ClosedRange<Int> = Animation.fragmentSizes
        if let size = try invocation.number(.fragment, in: UInt(sizes.lowerBound)...UInt(sizes.upperBound)) {
            animation.largestFragment = Int(size)
        }
        if let rate: UInt = try invocation.number(.framesPerSecond, in: 1...50) {
            animation.framesPerSecond = Int(rate)
        }
        file = try invocation.value(.out).map { path in
            let forms: [FileForm] = FileForm.allCases.filter { $0 != .hex || kind == .response }
            guard let form = forms.first(where: { path.lowercased().hasSuffix(".\($0.rawValue)") }) else {
                let endings: String = forms.map { ".\($0.rawValue)" }.joined(separator: ", ")
                throw Failure(
                    .usage, "a \(kind.rawValue) cannot be written as \(path.quoted)",
                    next: "End the name in one of \(endings)")
            }
            try invocation.checkOutput(path)
            return (path, form)
        }
    }

    package func deliver(_ envelope: Envelope) throws {
        guard let screen else { return try write(envelope) }
        try screen.show(envelope.urs())
    }

    /// Delivers requests. Where they go to the screen and there is a camera, it offers to scan the answer to each code,
    /// and returns those that were scanned.
    package func deliverAndCollect(_ envelope: Envelope) throws -> [Envelope] {
        guard let screen, let cameraPath else {
            try deliver(envelope)
            return []
        }
        return try Exchange(screen: screen, cameraPath: cameraPath).run(envelope.urs())
    }

    /// The screen is nil if the envelope goes to a file or a pipe, or as JSON.
    private var screen: TerminalCode? {
        guard file == nil, !console.isJSON, Descriptor.standardOutput.isTerminal else { return nil }
        return TTY().map { TerminalCode(on: $0, animation: animation) { self.hasSent = true } }
    }

    private func write(_ envelope: Envelope) throws {
        if let file {
            let content: Bytes = try file.form.content(of: envelope, animation: animation)
            try Files.write(content, to: file.path, access: .everyone, replacing: replacing)
            hasSent = true
            console.note([Line("Wrote the \(envelope.kind.rawValue) to \(file.path)")])
        }
        if console.isJSON || file == nil { try Descriptor.standardOutput.write(envelope.prettyJSON()) }
        hasSent = true
    }
}

extension Option {
    package static let out = Option(
        "--out", "FILE", short: "-o", help: "Write a file: .json, .ur, .png, .gif, or .hex for signed transactions")
    static let fragment = Option(
        "--fragment", "BYTES", help: "The most bytes in one frame of an animated code (default: 200)")
    static let framesPerSecond = Option("--fps", "N", help: "Frames a second of an animated code (default: 5)")
}
