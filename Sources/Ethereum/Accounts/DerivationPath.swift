import Codecs
import Failures

/// A BIP-32 path such as m/44'/60'/0'/0/0.
public struct DerivationPath: Hashable, Sendable {
    public static let hardened: UInt32 = 1 << 31

    /// A step has `hardened` added where the path shows an apostrophe.
    public let steps: [UInt32]

    public init(_ steps: [UInt32]) { self.steps = steps }

    /// Checks steps that come from outside. BIP-32 counts depth in one byte.
    public init(checking steps: [UInt32]) throws {
        guard steps.count <= 255 else { throw Failure.malformed("a derivation path has at most 255 steps") }
        self.steps = steps
    }

    public func appending(_ more: [UInt32]) -> DerivationPath { DerivationPath(steps + more) }

    /// BIP-44's coin type, if this is such a path.
    public var coinType: UInt32? {
        guard steps.count >= 2, steps[0] == 44 + Self.hardened, steps[1] >= Self.hardened else { return nil }
        return steps[1] - Self.hardened
    }
}

extension DerivationPath: TextValue {
    public init(parsing text: String) throws {
        guard let steps = text.withBytes(Self.steps(in:)) else {
            throw Failure(.malformed, "\(text.quoted) is not a derivation path", next: "Write it as m/44'/60'/0'/0/0")
        }
        try self.init(checking: steps)
    }

    private static func steps(in text: UnsafeBufferPointer<UInt8>) -> [UInt32]? {
        guard text.first == UInt8(ascii: "m") else { return nil }
        var steps: [UInt32] = []
        steps.reserveCapacity(5)
        var rest: Slice<UnsafeBufferPointer<UInt8>> = text.dropFirst()
        while let slash = rest.popFirst() {
            let digits: Slice<UnsafeBufferPointer<UInt8>> = rest.prefix(while: \.isDigit)
            guard "/" ~= slash, let index = UInt32(String(decoding: digits, as: UTF8.self)), index < hardened else {
                return nil
            }
            rest = rest[digits.endIndex...]
            let isHardened: Bool = rest.first.map("'hH".utf8.contains) ?? false
            if isHardened { rest.removeFirst() }
            steps.append(isHardened ? index + hardened : index)
        }
        return steps
    }

    public var description: String {
        steps.reduce("m") { $1 >= Self.hardened ? "\($0)/\($1 - Self.hardened)'" : "\($0)/\($1)" }
    }
}

/// A fingerprint is four bytes that name a key without giving it away.
public struct Fingerprint: Hashable, Sendable {
    public let value: UInt32

    public init(_ value: UInt32) { self.value = value }

    public init(of key: PublicKey) throws {
        value = UInt32(lastBytesOf: try OpenSSLHash.ripemd160.hash(OpenSSLHash.sha256.hash(key.compressed)).prefix(4))
    }
}

extension Fingerprint: TextValue {
    public init(parsing text: String) throws {
        guard let bytes = Hex.decode(text), bytes.count == 4 else {
            throw Failure.malformed("a fingerprint is 8 hex digits")
        }
        value = UInt32(lastBytesOf: bytes)
    }

    public var description: String { value.bigEndianBytes.hex }
}
