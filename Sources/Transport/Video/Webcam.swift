import CPictures
import Codecs
import Failures
import Glibc
import Platform

/// A V4L2 device that is capturing. Its frames are only copied here; the confined process decodes them.
final class Webcam {
    private let device: Descriptor
    private var state = coldpair_camera()

    init(path: String) throws {
        let number: Int32 = retryingIfInterrupted { open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC | O_NOCTTY) }
        guard number >= 0 else { throw Failure.camera(path) }
        device = Descriptor(owning: number, name: path)
        state.device = number
        // This size gives six pixels a module for the usual code at half the picture's height, and is quick to scan.
        (state.width, state.height) = (800, 600)
        guard coldpair_camera_start(&state) == 0 else { throw Failure.camera(path) }
    }

    deinit { coldpair_camera_stop(&state) }

    var format: WebcamFormat {
        state.is_jpeg
            ? .jpeg : .yuyv(width: Int(state.width), height: Int(state.height), bytesPerRow: Int(state.bytes_per_row))
    }

    /// Older frames are dropped, so that the preview does not trail behind the hand.
    func newestFrame(withinMilliseconds timeout: Int) throws -> Bytes? {
        guard device.becomesReadable(milliseconds: timeout) else { return nil }
        var newest: Bytes?
        for _ in 0..<state.buffer_count {
            guard let frame = try oldestFrame() else { break }
            newest = frame
        }
        return newest
    }

    private func oldestFrame() throws -> Bytes? {
        var start: UnsafePointer<UInt8>?
        var size: Int = 0
        let index: Int32 = coldpair_camera_borrow(&state, &start, &size)
        if index < 0, errno == EAGAIN { return nil }
        guard index >= 0 else { throw Failure.camera(device.name) }
        let frame = Bytes(UnsafeBufferPointer(start: start, count: size))
        guard coldpair_camera_give_back(&state, index) == 0 else { throw Failure.camera(device.name) }
        return frame
    }
}

enum WebcamFormat {
    /// Brightness is in every second byte.
    case yuyv(width: Int, height: Int, bytesPerRow: Int)
    case jpeg

    func picture(from frame: Bytes) throws -> Picture {
        guard case .yuyv(let width, let height, let bytesPerRow) = self else { return try JPEG.decode(frame) }
        let stride: Int = max(bytesPerRow, 2 * width)
        guard width > 0, height > 0, frame.count / stride >= height else { throw Failure.damagedPicture() }
        return Picture(width: width, height: height) { x, y in frame[y * stride + 2 * x] }
    }
}

extension Failure {
    /// The last system call's error, as it bears on a camera.
    static func camera(_ path: String) -> Failure {
        let reason: Int32 = errno
        let (code, problem, remedy): (FailureCode, String, Remedy) =
            switch reason {
            case ENOENT, ENODEV, ENXIO:
                (.notFound, "is not there", "Plug it in, or name another with \(option: "camera /dev/videoN")")
            case EACCES, EPERM: (.unreadable, "is not open to you", "Join the group `video`, then log in again")
            case EBUSY: (.locked, "is busy", "Close the program that is using it")
            case ENOTTY: (.unsupported, "does not capture video", "Name another with \(option: "camera /dev/videoN")")
            case ENOTSUP: (.unsupported, "gives neither YUYV nor MJPEG", "Pipe its video in as y4m, through ffmpeg")
            default: (.system, "failed: \(String(cString: strerror(reason)).lowercased())", "Plug it in again")
            }
        return Failure(code, "the camera \(path.escaped) \(problem)", next: remedy)
    }
}
