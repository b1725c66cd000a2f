/// Bitcoin's base 58, in which extended keys are written.
public enum Base58 {
    private static let alphabet = Bytes("123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz".utf8)

    public static func encode(_ bytes: Bytes) -> String {
        String(decoding: convert(bytes, from: 256, to: 58).map { alphabet[Int($0)] }, as: UTF8.self)
    }

    /// Decoding takes time in the square of the length, which the caller must bound.
    public static func decode(_ text: String) -> Bytes? {
        let digits: Bytes = text.utf8.compactMap { alphabet.firstIndex(of: $0).map(UInt8.init) }
        return digits.count == text.utf8.count ? convert(digits, from: 58, to: 256) : nil
    }

    /// Changes the base of big-endian digits, keeping each leading zero.
    private static func convert(_ digits: Bytes, from oldBase: Int, to newBase: Int) -> Bytes {
        var littleEndian: Bytes = []
        for digit in digits {
            var carry = Int(digit)
            for index in littleEndian.indices {
                carry += Int(littleEndian[index]) * oldBase
                littleEndian[index] = UInt8(carry % newBase)
                carry /= newBase
            }
            while carry > 0 {
                littleEndian.append(UInt8(carry % newBase))
                carry /= newBase
            }
        }
        return digits.prefix { $0 == 0 } + littleEndian.reversed()
    }
}
