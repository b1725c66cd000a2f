import CSodium
import Failures

/// Bytes that must not leak. They live between guard pages, locked out of swap, and are wiped when their last owner
/// lets go. Sharing a `Secret` never copies them, and it has no way to become a `String` or an array.
package final class Secret {
    private let storage: UnsafeMutableRawBufferPointer
    package private(set) var count: Int = 0

    /// Makes an empty secret with room for `capacity` bytes.
    package init(capacity: Int) throws {
        guard sodium_init() >= 0, let start = sodium_malloc(capacity) else {
            throw Failure(.system, "no guarded memory could be had", next: "Close other programs and try again")
        }
        storage = UnsafeMutableRawBufferPointer(start: start, count: capacity)
    }

    /// Makes a secret of `count` bytes, which `fill` writes in place.
    package convenience init(count: Int, fill: (UnsafeMutableRawBufferPointer) throws -> Void) throws {
        try self.init(capacity: count)
        storage.initializeMemory(as: UInt8.self, repeating: 0)
        self.count = count
        try fill(storage)
    }

    package convenience init(copying bytes: some Collection<UInt8>) throws {
        try self.init(capacity: bytes.count)
        try append(contentsOf: bytes)
    }

    package convenience init(joining parts: Secret...) throws {
        try self.init(capacity: parts.reduce(0) { $0 + $1.count })
        for part in parts { try append(part) }
    }

    deinit { sodium_free(storage.baseAddress) }

    /// The pointer is valid only inside `body`. Do not keep it, or copy its bytes anywhere but into another secret.
    package func withBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result {
        try withExtendedLifetime(self) { try body(UnsafeRawBufferPointer(rebasing: storage[..<count])) }
    }

    package func append(_ byte: UInt8) throws {
        guard count < storage.count else {
            throw Failure(.limit, "the secret is longer than \(storage.count) bytes", next: "Check what was entered")
        }
        storage[count] = byte
        count += 1
    }

    package func append(contentsOf bytes: some Sequence<UInt8>) throws {
        for byte in bytes { try append(byte) }
    }

    package func append(_ other: Secret) throws {
        try other.withBytes { try append(contentsOf: $0) }
    }

    /// Lets `write` fill the free room, and keeps as many bytes as it reports.
    package func append(writing write: (UnsafeMutableRawBufferPointer) throws -> Int) rethrows {
        count += try write(UnsafeMutableRawBufferPointer(rebasing: storage[count...]))
    }

    @discardableResult
    package func removeLast() -> Bool {
        guard count > 0 else { return false }
        count -= 1
        return true
    }

    package func removeLast(ifItIs byte: UInt8) -> Bool {
        withBytes { $0.last == byte } && removeLast()
    }

    package func part(_ range: Range<Int>) throws -> Secret {
        try withBytes { try Secret(copying: $0[range]) }
    }

    /// Compares in constant time.
    package func matches(_ bytes: UnsafeRawBufferPointer) -> Bool {
        guard count == bytes.count else { return false }
        guard let ours = storage.baseAddress, let theirs = bytes.baseAddress else { return true }
        return withExtendedLifetime(self) { sodium_memcmp(ours, theirs, count) == 0 }
    }

    package func matches(_ other: Secret) -> Bool { other.withBytes(matches) }
    package func matches(_ bytes: [UInt8]) -> Bool { bytes.withUnsafeBytes(matches) }
}
