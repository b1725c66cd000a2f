import Codecs
import Failures
import Platform

/// A scan result holds what was found in one picture.
struct ScanResult {
    static let thumbnailSize: (width: Int, height: Int) = (48, 36)

    /// The content of each QR code.
    let codes: [Bytes]
    let thumbnail: Bytes
}

/// Decodes and scans pictures in a confined child. Image libraries are large and old, and a picture comes from the
/// other side of the gap; if one takes the child over, all it can do is hand us text, which we check like any other.
final class PictureProcess {
    /// The child names a failure by one of these words, so that it cannot put advice of its own on the screen.
    private static let failures: [String: Failure] = [
        "too-large": Limit.pixels.failure, "too-long": Limit.animationPixels.failure, "too-deep": .videoTooDeep,
    ]

    private let child: ConfinedProcess
    private var lines: LineReader

    /// `decode` runs in the child, and hands each picture to its argument.
    init(input: Descriptor? = nil, decode: (_ take: (Picture) throws -> Void) throws -> Void) throws {
        child = try ConfinedProcess(input: input) { parent in
            do {
                let scanner = try Scanner()
                try decode { try parent.write(ScanResult(in: $0, by: scanner).line) }
            } catch let failure as Failure {
                try parent.write((Self.failures.first { $0.value == failure }?.key ?? "damaged") + "\n")
            }
        }
        lines = LineReader(child.output)
    }

    func isReady(withinMilliseconds timeout: Int) -> Bool {
        lines.hasMoreAtHand || child.output.becomesReadable(milliseconds: timeout)
    }

    /// Returns nil after the last picture.
    func next() throws -> ScanResult? {
        guard let line = try lines.next() else {
            guard child.wait() else { throw Failure.damagedPicture() }
            return nil
        }
        let text = String(decoding: line, as: UTF8.self)
        guard let scanned = ScanResult(line: text) else { throw Self.failures[text] ?? .damagedPicture() }
        return scanned
    }
}

// The child sends a scan result to its parent as one line of words in hex: the thumbnail, then each code.
extension ScanResult {
    fileprivate init(in picture: Picture, by scanner: Scanner) throws {
        codes = try scanner.codes(in: picture)
        thumbnail = picture.resized(width: Self.thumbnailSize.width, height: Self.thumbnailSize.height).pixels
    }

    fileprivate init?(line: String) {
        let words: [Bytes] = line.split(separator: " ").compactMap(Hex.decode)
        guard let first = words.first, first.count == Self.thumbnailSize.width * Self.thumbnailSize.height else {
            return nil
        }
        self.init(codes: Array(words.dropFirst()), thumbnail: first)
    }

    fileprivate var line: String { ([thumbnail] + codes).map(\.hex).joined(separator: " ") + "\n" }
}
