import CPictures
import Codecs
import Failures

package enum PNG {
    static func decode(_ bytes: Bytes) throws -> Picture {
        try withImage { image in
            try bytes.withUnsafeBytes { file in
                guard png_image_begin_read_from_memory(image, file.baseAddress, file.count) != 0 else {
                    throw Failure.damagedPicture()
                }
                // Transparent pixels keep the white that the picture starts with.
                var picture = try Picture(claimedWidth: image.pointee.width, height: image.pointee.height)
                image.pointee.format = COLDPAIR_PNG_GREY
                guard png_image_finish_read(image, nil, &picture.pixels, 0, nil) != 0 else {
                    throw Failure.damagedPicture()
                }
                return picture
            }
        }
    }

    package static func encode(_ picture: Picture) throws -> Bytes {
        try withImage { image in
            image.pointee.width = UInt32(picture.width)
            image.pointee.height = UInt32(picture.height)
            image.pointee.format = COLDPAIR_PNG_GREY
            var size: Int = 0
            guard png_image_write_to_memory(image, nil, &size, 0, picture.pixels, 0, nil) != 0 else {
                throw Failure.cannotDraw
            }
            var file = Bytes(repeating: 0, count: size)
            guard png_image_write_to_memory(image, &file, &size, 0, picture.pixels, 0, nil) != 0 else {
                throw Failure.cannotDraw
            }
            return Bytes(file[..<size])
        }
    }

    /// libpng keeps the structure's address between calls, so it must not move.
    private static func withImage<Result>(_ body: (UnsafeMutablePointer<png_image>) throws -> Result) rethrows -> Result
    {
        var image = png_image()
        image.version = UInt32(PNG_IMAGE_VERSION)
        return try withUnsafeMutablePointer(to: &image) { image in
            defer { png_image_free(image) }
            return try body(image)
        }
    }
}
