import Platform

/// A string of bits, first bit highest, that is regrouped between bytes and words. It holds one bit to a byte.
struct SecretBits {
    private let bits: Secret

    init(capacity: Int) throws { bits = try Secret(capacity: capacity) }

    var count: Int { bits.count }

    func append(_ number: Int, width: Int) throws {
        for shift in (0..<width).reversed() { try bits.append(UInt8(number >> shift & 1)) }
    }

    func append(_ bytes: Secret) throws {
        try bytes.withBytes { for byte in $0 { try append(Int(byte), width: 8) } }
    }

    func number(at start: Int, width: Int) -> Int {
        bits.withBytes { $0[start..<start + width].reduce(0) { $0 << 1 | Int($1) } }
    }

    func bytes(at start: Int, count: Int) throws -> Secret {
        try Secret(copying: (0..<count).lazy.map { UInt8(number(at: start + 8 * $0, width: 8)) })
    }
}
