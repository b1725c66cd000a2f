import Codecs
import Failures
import Glibc
import Platform
import Terminal

/// A camera is what `--camera` names: a webcam, or a pipe or file of y4m video that stands in for one.
final class Camera {
    enum View {
        case nothingYet
        case picture(ScanResult)
        case ended
    }

    private static let glanceMilliseconds: Int = 100

    private let process: PictureProcess
    private let feed: (webcam: Webcam, pipe: Descriptor)?

    static var defaultPath: String { Environment.value("COLDPAIR_CAMERA") ?? "/dev/video0" }

    /// Returns nil without `--camera`.
    static func path(chosenIn invocation: Invocation) -> String? {
        invocation.value(.camera).map { $0.isEmpty ? defaultPath : $0 }
    }

    init(path: String) throws {
        var status = stat()
        guard stat(path, &status) == 0 else { throw Failure.camera(path) }
        guard status.st_mode & S_IFMT != S_IFDIR else {
            throw Failure(
                .usage, "\(path.escaped) is a folder, not a camera",
                next: "Give it as INPUT, without \(option: "camera")")
        }
        guard status.st_mode & S_IFMT == S_IFCHR else {
            let video = try Descriptor(reading: path)
            process = try PictureProcess(input: video) { try Y4M.forEachPicture(in: video, after: [], $0) }
            feed = nil
            return
        }
        let webcam = try Webcam(path: path)
        let (frames, pipe) = try Descriptor.pipe(from: "the camera", to: "the confined process")
        feed = (webcam, pipe)
        process = try PictureProcess(input: frames) { try Self.forEachPicture(in: frames, as: webcam.format, $0) }
    }

    /// Returns soon even if no picture comes, so that the caller can attend to the keyboard.
    func look() throws -> View {
        if let (webcam, pipe) = feed {
            guard let frame = try webcam.newestFrame(withinMilliseconds: Self.glanceMilliseconds) else {
                return .nothingYet
            }
            try recasting(as: { _ in .damagedPicture() }) { try pipe.write(UInt32(frame.count).bigEndianBytes + frame) }
        } else if !process.isReady(withinMilliseconds: Self.glanceMilliseconds) {
            return .nothingYet
        }
        return try process.next().map(View.picture) ?? .ended
    }

    /// This runs in the child. Webcams deliver a torn frame now and then, which counts as a blank one.
    private static func forEachPicture(in pipe: Descriptor, as format: WebcamFormat, _ take: (Picture) throws -> Void)
        throws
    {
        var stream = ByteStream(pipe)
        while let size = try stream.take(4), let frame = try stream.take(Int(UInt32(lastBytesOf: size))) {
            do {
                try take(format.picture(from: frame))
            } catch let failure as Failure where failure.code == .badPicture {
                try take(Picture(width: 1, height: 1) { _, _ in 0 })
            }
        }
    }
}

extension Option {
    package static let camera = Option(
        "--camera", "[DEVICE]", help: "Scan with a webcam (default: $COLDPAIR_CAMERA, else /dev/video0)")
}
