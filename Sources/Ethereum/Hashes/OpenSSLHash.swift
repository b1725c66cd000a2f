import CCrypto
import Codecs
import Failures

/// The hash functions that OpenSSL computes for us.
public enum OpenSSLHash: Sendable {
    case sha256
    case sha512
    case sha3
    case ripemd160

    public var size: Int {
        switch self {
        case .sha256, .sha3: 32
        case .sha512: 64
        case .ripemd160: 20
        }
    }

    // The algorithm is fetched once and never changed. EVP_sha256() would have OpenSSL look it up under a lock for each
    // hash.
    private nonisolated(unsafe) static let fetchedSHA256: OpaquePointer? = EVP_MD_fetch(nil, "SHA256", nil)
    private nonisolated(unsafe) static let fetchedSHA512: OpaquePointer? = EVP_MD_fetch(nil, "SHA512", nil)

    public var algorithm: OpaquePointer? {
        switch self {
        case .sha256: Self.fetchedSHA256
        case .sha512: Self.fetchedSHA512
        case .sha3: EVP_sha3_256()
        case .ripemd160: EVP_ripemd160()
        }
    }

    public func hash(_ message: Bytes) throws -> Bytes {
        try filled { digest in try message.withUnsafeBytes { try hash($0, into: digest) } }
    }

    public func hmac(key: Bytes, _ message: Bytes) throws -> Bytes {
        try filled { digest in
            try key.withUnsafeBytes { key in try message.withUnsafeBytes { try hmac(key: key, $0, into: digest) } }
        }
    }

    /// This form is for secrets, which must not be copied into an array. `digest` holds `size` bytes.
    public func hash(_ message: UnsafeRawBufferPointer, into digest: UnsafeMutableRawBufferPointer) throws {
        let output: UnsafeMutablePointer<UInt8>? = digest.assumingMemoryBound(to: UInt8.self).baseAddress
        guard digest.count == size else { throw Failure.openSSL("compute \(self)") }
        let status: Int32 =
            self == .sha256
            ? coldpair_sha256(message.baseAddress, message.count, output)
            : EVP_Digest(message.baseAddress, message.count, output, nil, algorithm, nil)
        guard status == 1 else { throw Failure.openSSL("compute \(self)") }
    }

    public func hmac(
        key: UnsafeRawBufferPointer, _ message: UnsafeRawBufferPointer, into digest: UnsafeMutableRawBufferPointer
    ) throws {
        let input: UnsafePointer<UInt8>? = message.assumingMemoryBound(to: UInt8.self).baseAddress
        let output: UnsafeMutablePointer<UInt8>? = digest.assumingMemoryBound(to: UInt8.self).baseAddress
        guard digest.count == size,
            HMAC(algorithm, key.baseAddress, Int32(key.count), input, message.count, output, nil) != nil
        else { throw Failure.openSSL("compute an HMAC with \(self)") }
    }

    private func filled(_ fill: (UnsafeMutableRawBufferPointer) throws -> Void) rethrows -> Bytes {
        var digest = Bytes(repeating: 0, count: size)
        try digest.withUnsafeMutableBytes(fill)
        return digest
    }
}

extension Failure {
    public static func openSSL(_ job: String) -> Failure {
        Failure(.system, "OpenSSL could not \(job)", next: "Free some memory, or install coldpair again")
    }
}
