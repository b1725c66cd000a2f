import CZlib
import Failures

public enum Zlib {
    public static func crc32(_ bytes: Bytes) -> UInt32 {
        UInt32(truncatingIfNeeded: crc32_z(0, bytes, bytes.count))
    }

    /// Compresses to an RFC 1950 stream.
    public static func compress(_ bytes: Bytes) throws -> Bytes {
        var size: UInt = compressBound(UInt(bytes.count))
        var stream = Bytes(repeating: 0, count: Int(size))
        guard compress2(&stream, &size, bytes, UInt(bytes.count), Z_BEST_COMPRESSION) == Z_OK else {
            throw Failure(.system, "zlib could not compress the message", next: "Free some memory and try again")
        }
        return Bytes(stream[..<Int(size)])
    }

    /// The stream must give exactly `size` bytes and have nothing after it.
    public static func decompress(_ stream: Bytes, size: UInt64) throws -> Bytes {
        try Limit.inflatedBytes.check(size)
        var bytes = Bytes(repeating: 0, count: Int(size))
        var written = UInt(size)
        var consumed = UInt(stream.count)
        guard uncompress2(&bytes, &written, stream, &consumed) == Z_OK, written == size, consumed == stream.count else {
            throw Failure.malformed("the compressed content is damaged")
        }
        return bytes
    }
}
