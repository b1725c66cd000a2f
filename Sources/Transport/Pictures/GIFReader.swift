import CPictures
import Codecs
import Failures

/// Plays a GIF onto a canvas. Most encoders store only what changed, so a frame alone is not the picture.
final class GIFReader {
    private final class Source {
        var rest: ArraySlice<UInt8>

        init(_ bytes: Bytes) { rest = bytes[...] }
    }

    private let source: Source
    private let file: UnsafeMutablePointer<GifFileType>

    init(_ bytes: Bytes) throws {
        let read: InputFunc = { file, buffer, wanted in
            guard let state = file?.pointee.UserData else { return 0 }
            guard let bytes = Unmanaged<Source>.fromOpaque(state).takeUnretainedValue().rest.take(wanted) else {
                return 0
            }
            UnsafeMutableRawBufferPointer(start: buffer, count: bytes.count).copyBytes(from: bytes)
            return wanted
        }
        source = Source(bytes)
        guard let file = DGifOpen(Unmanaged.passUnretained(source).toOpaque(), read, nil) else {
            throw Failure.damagedPicture()
        }
        self.file = file
    }

    deinit { DGifCloseFile(file, nil) }

    func forEachFrame(_ take: (Picture) throws -> Void) throws {
        var canvas = try Picture(claimedWidth: file.pointee.SWidth, height: file.pointee.SHeight)
        var control: GraphicsControlBlock = Self.plainControl
        var record: GifRecordType = UNDEFINED_RECORD_TYPE
        while record != TERMINATE_RECORD_TYPE {
            try check(DGifGetRecordType(file, &record))
            if record == EXTENSION_RECORD_TYPE { try readExtension(into: &control) }
            guard record == IMAGE_DESC_RECORD_TYPE else { continue }
            try check(DGifGetImageDesc(file))
            // A frame can be a few bytes long and still cost a scan of the whole canvas.
            try Limit.animationPixels.check(Int(file.pointee.ImageCount) * canvas.pixels.count)
            let shown: Picture = try drawFrame(on: canvas, transparent: control.TransparentColor)
            try take(shown)
            if control.DisposalMode != DISPOSE_PREVIOUS { canvas = shown }
            if control.DisposalMode == DISPOSE_BACKGROUND { clearFrame(on: &canvas) }
            control = Self.plainControl
        }
    }

    private func readExtension(into control: inout GraphicsControlBlock) throws {
        var code: Int32 = 0
        var block: UnsafeMutablePointer<GifByteType>?
        try check(DGifGetExtension(file, &code, &block))
        if code == GRAPHICS_EXT_FUNC_CODE, let block {
            try check(DGifExtensionToGCB(Int(block[0]), block + 1, &control))
        }
        while block != nil { try check(DGifGetExtensionNext(file, &block)) }
    }

    private func drawFrame(on canvas: Picture, transparent: Int32) throws -> Picture {
        let frame: GifImageDesc = file.pointee.Image
        guard let palette = (frame.ColorMap ?? file.pointee.SColorMap)?.pointee, frame.Width > 0, frame.Height > 0,
            frame.Left + frame.Width <= canvas.width, frame.Top + frame.Height <= canvas.height
        else { throw Failure.damagedPicture() }
        let greys: Bytes = UnsafeBufferPointer(start: palette.Colors, count: Int(palette.ColorCount)).map { colour in
            let (red, green, blue): (Int, Int, Int) = (Int(colour.Red), Int(colour.Green), Int(colour.Blue))
            let weighted: Int = 77 * red + 150 * green + 29 * blue
            return UInt8(weighted >> 8)
        }
        let passes: [(first: Int, step: Int)] = frame.Interlace ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)]
        var picture: Picture = canvas
        var row = Bytes(repeating: 0, count: Int(frame.Width))
        for y in passes.flatMap({ stride(from: $0.first, to: Int(frame.Height), by: $0.step) }) {
            try check(DGifGetLine(file, &row, frame.Width))
            for (x, colour) in row.enumerated() where colour != transparent && colour < greys.count {
                picture[Int(frame.Left) + x, Int(frame.Top) + y] = greys[Int(colour)]
            }
        }
        return picture
    }

    private func clearFrame(on canvas: inout Picture) {
        let frame: GifImageDesc = file.pointee.Image
        for y in frame.Top..<frame.Top + frame.Height {
            for x in frame.Left..<frame.Left + frame.Width { canvas[Int(x), Int(y)] = 255 }
        }
    }

    private func check(_ status: Int32) throws {
        guard status == GIF_OK else { throw Failure.damagedPicture() }
    }

    static let plainControl = GraphicsControlBlock(
        DisposalMode: DISPOSAL_UNSPECIFIED, UserInputFlag: false, DelayTime: 0, TransparentColor: NO_TRANSPARENT_COLOR)
}
