import CPictures
import Codecs
import Failures

/// Writes black-and-white pictures of one size as a GIF that loops for ever.
enum GIFWriter {
    private final class Sink {
        var bytes: Bytes = []
    }

    static func encode(_ codes: [QRCode], framesPerSecond: Int) throws -> Bytes {
        let write: OutputFunc = { file, buffer, count in
            guard let state = file?.pointee.UserData else { return 0 }
            Unmanaged<Sink>.fromOpaque(state).takeUnretainedValue().bytes += UnsafeBufferPointer(
                start: buffer, count: Int(count))
            return count
        }
        let sink = Sink()
        guard let file = EGifOpen(Unmanaged.passUnretained(sink).toOpaque(), write, nil) else {
            throw Failure.cannotDraw
        }
        let outcome = Result {
            for (index, code) in codes.enumerated() {
                let picture: Picture = code.picture
                if index == 0 { try putHeader(for: picture, in: file) }
                try put(picture, hundredths: 100 / framesPerSecond, in: file)
            }
        }
        try check(EGifCloseFile(file, nil))
        try outcome.get()
        return sink.bytes
    }

    private static func putHeader(for picture: Picture, in file: UnsafeMutablePointer<GifFileType>) throws {
        let colours: [GifColorType] = [
            GifColorType(Red: 0, Green: 0, Blue: 0), GifColorType(Red: 255, Green: 255, Blue: 255),
        ]
        guard let palette = GifMakeMapObject(2, colours) else { throw Failure.cannotDraw }
        defer { GifFreeMapObject(palette) }
        EGifSetGifVersion(file, true)
        try check(EGifPutScreenDesc(file, Int32(picture.width), Int32(picture.height), 1, 1, palette))
        let loopForEver: [Bytes] = [Bytes("NETSCAPE2.0".utf8), [1, 0, 0]]
        try check(EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE))
        for block in loopForEver { try check(EGifPutExtensionBlock(file, Int32(block.count), block)) }
        try check(EGifPutExtensionTrailer(file))
    }

    private static func put(_ picture: Picture, hundredths: Int, in file: UnsafeMutablePointer<GifFileType>) throws {
        var control: GraphicsControlBlock = GIFReader.plainControl
        control.DelayTime = Int32(hundredths)
        var block = Bytes(repeating: 0, count: 4)
        let size: Int = EGifGCBToExtension(&control, &block)
        try check(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, Int32(size), block))
        try check(EGifPutImageDesc(file, 0, 0, Int32(picture.width), Int32(picture.height), false, nil))
        var colours: Bytes = picture.pixels.map { $0 >> 7 }
        try check(EGifPutLine(file, &colours, Int32(colours.count)))
    }

    private static func check(_ status: Int32) throws {
        guard status == GIF_OK else { throw Failure.cannotDraw }
    }
}
