import Ethereum
import Platform

/// SLIP-39's secret sharing: each byte is a point on its own polynomial over GF(256).
enum Shamir {
    struct Point {
        let x: UInt8
        let y: Secret
    }

    private static let secretX: UInt8 = 255
    /// The point at this x holds a digest of the secret, which shows whether the shares belong together.
    private static let digestX: UInt8 = 254
    private static let digestSize: Int = 4

    /// Returns the shares, which are the values at x = 0, 1 and so on.
    static func split(_ secret: Secret, threshold: Int, count: Int) throws -> [Secret] {
        guard threshold > 1 else { return [Secret](repeating: secret, count: count) }
        let digestKey: Secret = try Random.secret(count: secret.count - digestSize)
        var points: [Point] = try (0..<threshold - 2).map {
            Point(x: UInt8($0), y: try Random.secret(count: secret.count))
        }
        points.append(Point(x: digestX, y: try Secret(joining: digest(of: secret, key: digestKey), digestKey)))
        points.append(Point(x: secretX, y: secret))
        return try (0..<count).map { try interpolate(points, at: UInt8($0)) }
    }

    /// Returns nil unless the digest holds and every point, needed or spare, lies on the polynomial.
    static func recover(from points: [Point], threshold: Int) throws -> Secret? {
        let needed = [Point](points.prefix(threshold))
        for spare in points.dropFirst(threshold) where try !interpolate(needed, at: spare.x).matches(spare.y) {
            return nil
        }
        let secret: Secret = try interpolate(needed, at: secretX)
        guard threshold > 1 else { return secret }
        let stated: Secret = try interpolate(needed, at: digestX)
        let computed: Secret = try digest(of: secret, key: stated.part(digestSize..<stated.count))
        return try stated.part(0..<digestSize).matches(computed) ? secret : nil
    }

    private static func digest(of secret: Secret, key: Secret) throws -> Secret {
        try key.hmac(.sha256, of: secret).part(0..<digestSize)
    }

    /// Lagrange's formula. The points have different x and values of one length.
    private static func interpolate(_ points: [Point], at x: UInt8) throws -> Secret {
        try Secret(count: points.first?.y.count ?? 0) { sum in
            for point in points {
                let weight: UInt8 = points.filter { $0.x != point.x }.reduce(1) { weight, other in
                    product(weight, product(x ^ other.x, inverse(point.x ^ other.x)))
                }
                point.y.withBytes { y in
                    for index in sum.indices { sum[index] ^= product(y[index], weight) }
                }
            }
        }
    }

    /// Multiplies modulo x⁸ + x⁴ + x³ + x + 1, with no table or branch that depends on a secret.
    private static func product(_ left: UInt8, _ right: UInt8) -> UInt8 {
        var result: UInt8 = 0
        var multiple: UInt8 = left
        for bit in 0..<8 {
            result ^= multiple & (0 &- (right >> bit & 1))
            multiple = multiple << 1 ^ 0x1b & (0 &- multiple >> 7)
        }
        return result
    }

    /// The inverse is the 254th power, which is the product of the 2nd, 4th, … 128th.
    private static func inverse(_ value: UInt8) -> UInt8 {
        var result: UInt8 = 1
        var square: UInt8 = value
        for _ in 1..<8 {
            square = product(square, square)
            result = product(result, square)
        }
        return result
    }
}
