import CLinux
import Failures
import Glibc

/// The kernel's random numbers. It waits until they are seeded, and has no fallback.
package enum Random {
    package static func secret(count: Int) throws -> Secret {
        try Secret(count: count, fill: fill)
    }

    /// These bytes are not in guarded memory, so they are only for salts, IVs and ids.
    package static func bytes(count: Int) throws -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: count)
        try bytes.withUnsafeMutableBytes(fill)
        return bytes
    }

    private static func fill(_ buffer: UnsafeMutableRawBufferPointer) throws {
        var rest: UnsafeMutableRawBufferPointer = buffer
        while !rest.isEmpty {
            let count: Int = retryingIfInterrupted { getrandom(rest.baseAddress, rest.count, 0) }
            guard count > 0 else { throw Failure.system("read random numbers") }
            rest = UnsafeMutableRawBufferPointer(rebasing: rest[count...])
        }
    }
}
