import Codecs
import Envelope
import Failures
import Platform
import Terminal

package struct Animation: Sendable {
    static let fragmentSizes: ClosedRange<Int> = 10...2000

    /// What MetaMask and Keystone send, and so what cameras are known to manage.
    var largestFragment: Int = 200
    var framesPerSecond: Int = 5

    package init() {}
}

/// Where an envelope goes: the file that `--out` names, else standard output as JSON or as a QR code.
package struct Outbox {
    package static let options: [Option] = [.out, .force, .fragment, .framesPerSecond]

    private enum Form: String, CaseIterable {
        case json
        case hex
        case ur
        case png
        case gif
    }

    private let console: Console
    private let file: (path: String, form: Form)?
    private let replacing: Bool
    private var animation = Animation()

    /// Checks the destination now, before a nonce is reserved or a password asked for.
    package init(for kind: Envelope.Kind, _ invocation: Invocation) throws {
        console = invocation.console
        replacing = invocation.has(.force)
        let sizes: ClosedRange<Int> = Animation.fragmentSizes
        if let size = try invocation.number(.fragment, in: UInt(sizes.lowerBound)...UInt(sizes.upperBound)) {
            animation.largestFragment = Int(size)
        }
        if let rate: UInt = try invocation.number(.framesPerSecond, in: 1...50) {
            animation.framesPerSecond = Int(rate)
        }
        file = try invocation.value(.out).map { path in
            let forms: [Form] = Form.allCases.filter { $0 != .hex || kind == .response }
            guard let form = forms.first(where: { path.lowercased().hasSuffix(".\($0.rawValue)") }) else {
                let endings: String = forms.map { ".\($0.rawValue)" }.joined(separator: ", ")
                throw Failure(
                    .usage, "a \(kind.rawValue) cannot be written as \(path.quoted)",
                    next: "End the name in one of \(endings)")
            }
            try Files.checkWritable(path, replacing: invocation.has(.force))
            return (path, form)
        }
    }

    package func deliver(_ envelope: Envelope) throws {
        if let file {
            try Files.write(
                content(of: envelope, as: file.form), to: file.path, access: .everyone, replacing: replacing)
            console.note([Line("Wrote the \(envelope.kind.rawValue) to \(file.path)")])
        }
        if console.isJSON || (file == nil && !Descriptor.standardOutput.isTerminal) {
            try Descriptor.standardOutput.write(envelope.json().pretty)
        } else if file == nil, let terminal = Teletype() {
            try TerminalCode(on: terminal, animation: animation).show(envelope.ur())
        }
    }

    private func content(of envelope: Envelope, as form: Form) throws -> Bytes {
        switch form {
        case .json:
            return try envelope.json().pretty
        case .hex:
            return try Self.text(envelope.hexLines())
        case .ur:
            let encoder = try FountainEncoder(envelope.ur(), largestFragment: animation.largestFragment)
            return try Self.text(encoder.frames(count: encoder.stream.fragmentCount).map(\.text))
        case .png:
            return try PNG.encode(QRCode(Frame.whole(envelope.ur()).text).picture)
        case .gif:
            return try GIFWriter.encode(loop(of: envelope.ur()), framesPerSecond: animation.framesPerSecond)
        }
    }

    /// Each fragment once, then half as many mixtures, so that a missed frame seldom costs a whole further loop.
    private func loop(of ur: UR) throws -> [QRCode] {
        let encoder = try FountainEncoder(ur, largestFragment: animation.largestFragment)
        let plain: Int = encoder.stream.fragmentCount
        let frames: [Frame] = try encoder.frames(count: plain + plain / 2)
        let version: Int = try frames.map { try QRCode($0.text).version }.max() ?? 0
        return try frames.map { try QRCode($0.text, version: version) }
    }

    private static func text(_ lines: [String]) -> Bytes { lines.flatMap { $0.utf8 + [0x0a] } }
}

extension Option {
    package static let out = Option(
        "--out", "FILE", short: "-o", help: "Write a file: .json, .ur, .png, .gif, or .hex for signed transactions")
    static let fragment = Option(
        "--fragment", "BYTES", help: "The most bytes in one frame of an animated code (default: 200)")
    static let framesPerSecond = Option("--fps", "N", help: "Frames a second of an animated code (default: 5)")
}
