import Failures

extension JSON {
    /// The compact form is one line with no spaces.
    package var compact: Bytes {
        var writer = JSONWriter(isIndented: false)
        writer.write(self, depth: 0)
        return writer.bytes
    }

    /// The pretty form is indented by two spaces, with a final line break.
    package var pretty: Bytes {
        var writer = JSONWriter(isIndented: true)
        writer.write(self, depth: 0)
        writer.bytes.append(0x0a)
        return writer.bytes
    }
}

private struct JSONWriter {
    let isIndented: Bool
    var bytes: Bytes = []

    mutating func write(_ json: JSON, depth: Int) {
        switch json {
        case .null: append("null")
        case .bool(let value): append(value ? "true" : "false")
        case .number(let text): append(text)
        case .string(let text): write(string: text)
        case .array(let elements):
            write(elements, between: ("[", "]"), depth: depth) { $0.write($1, depth: depth + 1) }
        case .object(let members):
            write(members, between: ("{", "}"), depth: depth) { writer, member in
                writer.write(string: member.key)
                writer.append(writer.isIndented ? ": " : ":")
                writer.write(member.value, depth: depth + 1)
            }
        }
    }

    private mutating func write<Item>(
        _ items: [Item], between brackets: (open: String, close: String), depth: Int,
        each writeItem: (inout JSONWriter, Item) -> Void
    ) {
        append(brackets.open)
        for (index, item) in items.enumerated() {
            if index > 0 { append(",") }
            startLine(depth: depth + 1)
            writeItem(&self, item)
        }
        if !items.isEmpty { startLine(depth: depth) }
        append(brackets.close)
    }

    /// Escapes more than JSON demands, because JSON is printed on terminals too.
    private mutating func write(string text: String) {
        append("\"")
        if text.withBytes({ $0.allSatisfy { (0x20...0x7e).contains($0) && $0 != 0x22 && $0 != 0x5c } }) {
            append(text)
        } else {
            for scalar in text.unicodeScalars { write(scalar: scalar) }
        }
        append("\"")
    }

    private mutating func write(scalar: Unicode.Scalar) {
        if scalar == "\"" || scalar == "\\" {
            append("\\\(scalar)")
        } else if scalar.isSafeToShow {
            append(String(scalar))
        } else {
            for unit in scalar.utf16 { append("\\u" + unit.bigEndianBytes.hex) }
        }
    }

    private mutating func startLine(depth: Int) {
        guard isIndented else { return }
        bytes.append(0x0a)
        bytes.append(contentsOf: repeatElement(0x20, count: 2 * depth))
    }

    private mutating func append(_ text: String) {
        text.withBytes { bytes.append(contentsOf: $0) }
    }
}
