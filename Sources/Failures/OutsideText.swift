extension String {
    /// The text with everything that could move a cursor, reorder a line or hide itself spelled out as `\u{…}`.
    public var escaped: String {
        guard withBytes({ $0.contains { $0 < 0x20 || $0 > 0x7e } }) else { return self }
        var result: String = ""
        for scalar in unicodeScalars {
            if scalar.isSafeToShow {
                result.unicodeScalars.append(scalar)
            } else {
                result += "\\u{\(String(scalar.value, radix: 16))}"
            }
        }
        return result
    }

    /// Outside text as a message quotes it: escaped, and cut short so that it cannot crowd out the message.
    public var quoted: String {
        let longest: Int = 200
        guard utf8.count > longest else { return "\"\(escaped)\"" }
        let start = String(String.UnicodeScalarView(unicodeScalars.prefix(longest)))
        return "\"\(start.escaped)\(start.utf8.count < utf8.count ? "..." : "")\""
    }

    public var trimmed: String {
        var rest: Substring = drop(while: \.isWhitespace)
        while rest.last?.isWhitespace == true { rest.removeLast() }
        return String(rest)
    }
}

extension Unicode.Scalar {
    public var isSafeToShow: Bool {
        switch properties.generalCategory {
        case .control, .format, .lineSeparator, .paragraphSeparator, .privateUse, .surrogate, .unassigned: false
        case .spaceSeparator: self == " "
        default: !properties.isDefaultIgnorableCodePoint
        }
    }
}

/// "1 frame", "2 frames".
public func pluralized(_ count: some BinaryInteger, _ noun: String, _ plural: String? = nil) -> String {
    "\(count) \(count == 1 ? noun : plural ?? noun + "s")"
}
