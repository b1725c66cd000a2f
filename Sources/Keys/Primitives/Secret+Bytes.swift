import CSodium
import Codecs
import Ethereum
import Platform

extension Secret {
    /// Lower-case hex digits.
    package func hex() throws -> Secret {
        let text = try Secret(capacity: 2 * count)
        try withBytes { bytes in
            for byte in bytes {
                try text.append(Hex.digit(for: byte >> 4))
                try text.append(Hex.digit(for: byte & 0x0f))
            }
        }
        return text
    }

    /// Returns nil unless the input is hex digits in pairs.
    static func decoding(hex digits: Slice<UnsafeRawBufferPointer>) throws -> Secret? {
        guard digits.count.isMultiple(of: 2) else { return nil }
        let bytes = try Secret(capacity: digits.count / 2)
        for index in stride(from: digits.startIndex, to: digits.endIndex, by: 2) {
            guard let high = Hex.value(of: digits[index]), let low = Hex.value(of: digits[index + 1]) else {
                return nil
            }
            try bytes.append(high << 4 | low)
        }
        return bytes
    }

    /// `prefix` must not be secret, since it is not in guarded memory.
    func prefixed(_ prefix: some Collection<UInt8>) throws -> Secret {
        try Secret(joining: Secret(copying: prefix), self)
    }

    func hashed(with hash: OpenSSLHash) throws -> Secret {
        try Secret(count: hash.size) { digest in try withBytes { try hash.hash($0, into: digest) } }
    }

    func keccak() throws -> Secret {
        try Secret(count: 32) { digest in withBytes { Keccak.hash($0, into: digest) } }
    }

    /// The HMAC of `message` with this secret as the key.
    func hmac(_ hash: OpenSSLHash, of message: Secret) throws -> Secret {
        try Secret(count: hash.size) { digest in
            try withBytes { key in try message.withBytes { try hash.hmac(key: key, $0, into: digest) } }
        }
    }
}

/// Lends `count` bytes of stack and wipes them afterwards, where a `Secret` and its system calls would cost too much.
func withScratch<Result>(count: Int, _ body: (UnsafeMutableRawBufferPointer) throws -> Result) rethrows -> Result {
    try withUnsafeTemporaryAllocation(byteCount: count, alignment: 8) { scratch in
        defer { sodium_memzero(scratch.baseAddress, scratch.count) }
        return try body(scratch)
    }
}

extension UnsafeRawBufferPointer {
    /// This is the pointer that C functions take. Several refuse null even with a length of zero, so an empty buffer
    /// has an address too.
    var start: UnsafePointer<UInt8> {
        baseAddress?.assumingMemoryBound(to: UInt8.self) ?? ("" as StaticString).utf8Start
    }
}

extension UnsafeMutableRawBufferPointer {
    /// This is the pointer that C functions take. It is only for a `Secret` or scratch memory, which always has an
    /// address.
    var start: UnsafeMutablePointer<UInt8> { UnsafeMutablePointer(mutating: UnsafeRawBufferPointer(self).start) }
}
