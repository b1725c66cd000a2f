import Failures

public enum Hex {
    /// Digits and letters come in no order that a processor could predict, so a table is quicker than comparing.
    private static let values = InlineArray<256, UInt8?> { value(of: UInt8($0)) }

    /// Decodes an even number of hex digits with no prefix.
    public static func decode(_ text: some StringProtocol) -> Bytes? { String(text).withBytes(decode(digits:)) }

    static func decode(digits: UnsafeBufferPointer<UInt8>) -> Bytes? {
        let bytes = Bytes(unsafeUninitializedCapacity: digits.count / 2) { bytes, count in
            let values: Span<UInt8?> = values.span
            while 2 * count + 1 < digits.count {
                let (high, low) = (values[Int(digits[2 * count])], values[Int(digits[2 * count + 1])])
                guard let high, let low else { return }
                bytes[count] = high << 4 | low
                count += 1
            }
        }
        return 2 * bytes.count == digits.count ? bytes : nil
    }

    public static func decode(prefixed text: String) -> Bytes? {
        guard isPrefixed(text) else { return nil }
        return text.withBytes { decode(digits: UnsafeBufferPointer(rebasing: $0[2...])) }
    }

    public static func decode(prefixedOrNot text: String) -> Bytes? {
        decode(digits(afterPrefixOf: text) ?? text[...])
    }

    /// Reads 0x and 1 to 16 hex digits.
    public static func number(prefixed text: String) -> UInt64? {
        guard isPrefixed(text), (3...18).contains(text.utf8.count) else { return nil }
        return text.withBytes { text in
            var number: UInt64 = 0
            for digit in text[2...] {
                guard let nibble = value(of: digit) else { return nil }
                number = number << 4 | UInt64(nibble)
            }
            return number
        }
    }

    public static func digits(afterPrefixOf text: String) -> Substring? {
        isPrefixed(text) ? Substring(text.utf8.dropFirst(2)) : nil
    }

    private static func isPrefixed(_ text: String) -> Bool {
        text.withBytes { $0.count >= 2 && "0" ~= $0[0] && ("x" ~= $0[1] || "X" ~= $0[1]) }
    }

    public static func value(of digit: UInt8) -> UInt8? {
        switch digit {
        case UInt8(ascii: "0")...UInt8(ascii: "9"): digit - UInt8(ascii: "0")
        case UInt8(ascii: "a")...UInt8(ascii: "f"): digit - UInt8(ascii: "a") + 10
        case UInt8(ascii: "A")...UInt8(ascii: "F"): digit - UInt8(ascii: "A") + 10
        default: nil
        }
    }

    /// Writes two lower-case digits for each byte. `digits` must have room for them.
    public static func write(_ bytes: UnsafeRawBufferPointer, into digits: UnsafeMutableBufferPointer<UInt8>) {
        for index in bytes.indices {
            digits[2 * index] = digit(for: bytes[index] >> 4)
            digits[2 * index + 1] = digit(for: bytes[index] & 0x0f)
        }
    }

    public static func digit(for nibble: UInt8) -> UInt8 {
        nibble < 10 ? UInt8(ascii: "0") + nibble : UInt8(ascii: "a") + nibble - 10
    }
}

extension [UInt8] {
    public var hex: String { withUnsafeBytes { $0.hex(isPrefixed: false) } }
    public var prefixedHex: String { withUnsafeBytes { $0.hex(isPrefixed: true) } }
}

extension UnsafeRawBufferPointer {
    public func hex(isPrefixed: Bool) -> String {
        String(unsafeUninitializedCapacity: 2 + 2 * count) { text in
            let start: Int = isPrefixed ? text.initialize(fromContentsOf: "0x".utf8) : 0
            Hex.write(self, into: UnsafeMutableBufferPointer(rebasing: text[start...]))
            return start + 2 * count
        }
    }
}
