import Codecs
import Failures

/// Grey pixels, row by row, with 0 for black.
package struct Picture: Equatable, Sendable {
    package let width: Int
    package let height: Int
    var pixels: Bytes

    /// Makes a white picture of the size that a file claims.
    init(claimedWidth: some BinaryInteger, height claimedHeight: some BinaryInteger) throws {
        try Limit.pixels.check(Int128(claimedWidth) * Int128(claimedHeight))
        guard claimedWidth > 0, claimedHeight > 0 else { throw Failure.damagedPicture("has no pixels") }
        width = Int(claimedWidth)
        height = Int(claimedHeight)
        pixels = Bytes(repeating: 255, count: width * height)
    }

    package init(width: Int, height: Int, pixel: (_ x: Int, _ y: Int) -> UInt8) {
        self.width = width
        self.height = height
        pixels = Bytes(repeating: 0, count: width * height)
        for y in 0..<height {
            for x in 0..<width { pixels[y * width + x] = pixel(x, y) }
        }
    }

    package subscript(x: Int, y: Int) -> UInt8 {
        get { pixels[y * width + x] }
        set { pixels[y * width + x] = newValue }
    }
}

package enum PictureFormat {
    case png
    case jpeg
    case gif

    /// Recognises the format by the first bytes, never by the file's name.
    package init?(of bytes: Bytes) {
        if bytes.starts(with: [0x89, 0x50, 0x4e, 0x47]) {
            self = .png
        } else if bytes.starts(with: [0xff, 0xd8, 0xff]) {
            self = .jpeg
        } else if bytes.starts(with: "GIF8".utf8) {
            self = .gif
        } else {
            return nil
        }
    }

    /// Decodes one picture at a time, so that a long animation needs no more memory than a short one.
    package func forEachPicture(in bytes: Bytes, _ take: (Picture) throws -> Void) throws {
        switch self {
        case .png: try take(PNG.decode(bytes))
        case .jpeg: try take(JPEG.decode(bytes))
        case .gif: try GIFReader(bytes).forEachFrame(take)
        }
    }
}

extension Failure {
    static func damagedPicture(_ problem: String = "is damaged or cut short") -> Failure {
        Failure(
            .badPicture, "the picture \(problem)", next: "Copy or take it again, sharp and with the whole code in view")
    }

    static let cannotDraw = Failure(.system, "the picture could not be encoded", next: "Free some memory and try again")
}
