import CPictures
import Failures

/// A QR code from libqrencode, with its quiet zone.
package struct QRCode: Sendable {
    /// The light margin that the standard asks for, in modules.
    package static let quietZone: Int = 4

    package let version: Int
    private let width: Int
    private let modules: [Bool]

    /// Makes the smallest code of at least `version` that holds the text. The lowest error correction gives the largest
    /// modules, and a screen has no scratches to correct.
    package init(_ text: String, version: Int = 0) throws {
        guard let code = QRcode_encodeString(text, Int32(version), QR_ECLEVEL_L, QR_MODE_8, 1) else {
            throw Failure(
                .usage, "this is too long for one QR code",
                next: "Write an animated .gif, or use a smaller \(option: "fragment")")
        }
        defer { QRcode_free(code) }
        self.version = Int(code.pointee.version)
        width = Int(code.pointee.width)
        modules = UnsafeBufferPointer(start: code.pointee.data, count: width * width).map { $0 & 1 == 1 }
    }

    /// The size is the number of modules on a side, quiet zone included.
    package var size: Int { width + 2 * Self.quietZone }

    package func isDark(x: Int, y: Int) -> Bool {
        let inside: Range<Int> = Self.quietZone..<Self.quietZone + width
        return inside.contains(x) && inside.contains(y) && modules[(y - Self.quietZone) * width + x - Self.quietZone]
    }

    /// The picture is black on white, about 512 pixels a side and never under 4 a module.
    package var picture: Picture {
        let scale: Int = max(4, 512 / size)
        return Picture(width: size * scale, height: size * scale) { x, y in isDark(x: x / scale, y: y / scale) ? 0 : 255
        }
    }
}
