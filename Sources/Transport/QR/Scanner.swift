import CPictures
import Codecs
import Failures

/// Finds QR codes in a picture, with libzbar.
package final class Scanner {
    private let scanner: OpaquePointer

    package init() throws {
        guard let scanner = zbar_image_scanner_create() else { throw Self.unavailable }
        self.scanner = scanner
        // Without BINARY, zbar guesses at a character set and rewrites the bytes.
        let settings: [(zbar_symbol_type_t, zbar_config_t, Int32)] = [
            (ZBAR_NONE, ZBAR_CFG_ENABLE, 0), (ZBAR_QRCODE, ZBAR_CFG_ENABLE, 1), (ZBAR_QRCODE, ZBAR_CFG_BINARY, 1),
        ]
        guard settings.allSatisfy({ zbar_image_scanner_set_config(scanner, $0, $1, $2) == 0 }) else {
            throw Self.unavailable
        }
    }

    deinit { zbar_image_scanner_destroy(scanner) }

    /// Returns the content of each code. zbar misses codes that are noisy, blurred, light on dark, very small or very
    /// large, so a picture that gives nothing is tried again in other forms.
    package func codes(in picture: Picture) throws -> [Bytes] {
        let forms: [() -> Picture?] = [
            { picture }, { picture.smoothed }, { picture.smoothed.sharpened }, { picture.inverted },
            { picture.doubled },
            { picture.halved }, { picture.halved?.halved },
        ]
        for form in forms {
            if let codes = try form().map(scan), !codes.isEmpty { return codes }
        }
        return []
    }

    private func scan(_ picture: Picture) throws -> [Bytes] {
        guard let image = zbar_image_create() else { throw Self.unavailable }
        defer { zbar_image_destroy(image) }
        zbar_image_set_format(image, UInt(COLDPAIR_ZBAR_GREY))
        zbar_image_set_size(image, UInt32(picture.width), UInt32(picture.height))
        return try picture.pixels.withUnsafeBytes { pixels in
            zbar_image_set_data(image, pixels.baseAddress, UInt(pixels.count), nil)
            guard zbar_scan_image(scanner, image) >= 0 else { throw Self.unavailable }
            var codes: [Bytes] = []
            var next: OpaquePointer? = zbar_image_first_symbol(image)
            while let symbol = next {
                codes.append(
                    Bytes(
                        UnsafeRawBufferPointer(
                            start: zbar_symbol_get_data(symbol), count: Int(zbar_symbol_get_data_length(symbol)))))
                next = zbar_symbol_next(symbol)
            }
            return codes
        }
    }

    private static let unavailable = Failure(.system, "the QR scanner failed", next: "Free some memory and try again")
}
