import Codecs
import Failures
import Platform

/// YUV4MPEG2, the plain video stream that ffmpeg and GStreamer write. Only the brightness of each frame is kept.
package enum Y4M {
    private static let signature: String = "YUV4MPEG2"
    private static let maxHeaderLength: Int = 1024

    static func looksLike(_ start: Bytes) -> Bool { start.starts(with: signature.utf8) }

    /// A stream may be cut anywhere, so a last frame that is not whole is no error.
    package static func forEachPicture(in source: Descriptor, after start: Bytes, _ take: (Picture) throws -> Void)
        throws
    {
        var stream = ByteStream(source, after: start)
        let header: [Substring] = try stream.takeLine(longest: maxHeaderLength) ?? []
        func field(_ letter: Character) -> Substring? { header.first { $0.first == letter }?.dropFirst() }

        guard header.first == signature[...], let width = field("W").flatMap({ UInt32(decimal: $0) }),
            let height = field("H").flatMap({ UInt32(decimal: $0) })
        else { throw Failure.damagedPicture() }
        var picture = try Picture(claimedWidth: width, height: height)
        let otherPlanes: Int = try sizeOfOtherPlanes(in: field("C") ?? "420", beside: picture)
        while let marker = try stream.takeLine(longest: maxHeaderLength) {
            guard marker.first == "FRAME" else { throw Failure.damagedPicture() }
            guard let brightness = try stream.take(picture.pixels.count) else { return }
            picture.pixels = brightness
            try take(picture)
            guard try stream.take(otherPlanes) != nil else { return }
        }
    }

    private static func sizeOfOtherPlanes(in layout: Substring, beside picture: Picture) throws -> Int {
        let (planes, across, down): (Int, Int, Int) =
            switch layout {
            case "mono": (0, 1, 1)
            case "420", "420jpeg", "420mpeg2", "420paldv": (2, 2, 2)
            case "411": (2, 4, 1)
            case "422": (2, 2, 1)
            case "444": (2, 1, 1)
            case "444alpha": (3, 1, 1)
            default: throw Failure.videoTooDeep
            }
        return planes * picture.width.dividedRoundingUp(by: across) * picture.height.dividedRoundingUp(by: down)
    }
}

extension Failure {
    static let videoTooDeep = Failure(
        .unsupported, "the video does not have 8 bits a sample", next: "Convert it with ffmpeg's `-pix_fmt gray`")
}
