import Codecs
import Envelope
import Failures

/// Lists the forms that `--out` can write, which the file's extension chooses.
package enum FileForm: String, CaseIterable {
    case json
    case hex
    case ur
    case png
    case gif

    package func content(of envelope: Envelope, animation: Animation) throws -> Bytes {
        switch self {
        case .json: try envelope.prettyJSON()
        case .hex: try Self.text(envelope.hexLines())
        case .ur: try Self.text(Self.encoders(for: envelope, animation).flatMap(Self.plainFrames).map(\.text))
        case .png: try PNG.encode(Self.still(of: envelope).picture)
        case .gif:
            try GIFWriter.encode(
                Self.loop(of: Self.encoders(for: envelope, animation)), framesPerSecond: animation.framesPerSecond)
        }
    }

    private static func encoders(for envelope: Envelope, _ animation: Animation) throws -> [FountainEncoder] {
        try envelope.urs().map { try FountainEncoder($0, largestFragment: animation.largestFragment) }
    }

    private static func plainFrames(of encoder: FountainEncoder) throws -> [Frame] {
        try encoder.frames(count: encoder.stream.fragmentCount)
    }

    private static func still(of envelope: Envelope) throws -> QRCode {
        let urs: [UR] = try envelope.urs()
        guard urs.count == 1 else {
            throw Failure(
                .usage, "ERC-4527 needs \(urs.count) codes for this, and a .png holds one",
                next: "Write .ur or .gif, or leave out \(option: "out") to show them in turn")
        }
        return try QRCode(Frame.whole(urs[0]).text)
    }

    /// The loop has each fragment once, then half as many mixtures, so that a missed frame seldom costs a whole further
    /// loop.
    private static func loop(of encoders: [FountainEncoder]) throws -> [QRCode] {
        let frames: [Frame] = try encoders.flatMap { try $0.frames(count: $0.stream.fragmentCount * 3 / 2) }
        let version: Int = try frames.map { try QRCode($0.text).version }.max() ?? 0
        return try frames.map { try QRCode($0.text, version: version) }
    }

    private static func text(_ lines: [String]) -> Bytes { lines.flatMap { $0.utf8 + [0x0a] } }
}
