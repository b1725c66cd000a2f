import Codecs
import Failures
import Platform

/// Decodes and scans pictures in a confined child. Image libraries are large and old, and a picture comes from the
/// other side of the gap; if one takes the child over, all it can do is hand us text, which we check like any other.
enum PictureProcess {
    /// Calls `take` with the content of each code as it is found.
    static func scan(_ file: Bytes, as format: PictureFormat, take: (Bytes) throws -> Void) throws {
        let child = try ConfinedProcess { parent in
            do {
                let scanner = try Scanner()
                try format.forEachPicture(in: file) { picture in
                    for code in try scanner.codes(in: picture) { try parent.write(Message.code(code).line) }
                }
            } catch let failure as Failure {
                try parent.write(Message.failure(failure).line)
            }
        }
        var lines = LineReader(child.output)
        while let line = try lines.next() {
            switch Message(line: line) {
            case .code(let content): try take(content)
            case .failure(let failure): throw failure
            }
        }
        guard child.wait() else { throw Failure.damagedPicture() }
    }

    /// One line from child to parent: a code's content in hex, or a word for what went wrong. The wording of an error
    /// is the parent's own, so the child cannot put advice on the screen.
    private enum Message {
        case code(Bytes)
        case failure(Failure)

        private static let failures: [String: Failure] = [
            "too-large": Limit.pixels.failure, "too-long": Limit.animationPixels.failure,
        ]

        init(line: Bytes) {
            let text = String(decoding: line, as: UTF8.self)
            self = Hex.decode(text).map(Message.code) ?? .failure(Self.failures[text] ?? .damagedPicture())
        }

        var line: String {
            switch self {
            case .code(let content): content.hex + "\n"
            case .failure(let failure): (Self.failures.first { $0.value == failure }?.key ?? "damaged") + "\n"
            }
        }
    }
}
