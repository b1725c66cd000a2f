import Failures

extension JSON {
    /// The compact form is one line with no spaces.
    public var compact: Bytes {
        var writer = JSONWriter(isIndented: false)
        writer.write(self, depth: 0)
        return writer.bytes
    }

    /// The pretty form is indented by two spaces, with a final line break.
    public var pretty: Bytes {
        var writer = JSONWriter(isIndented: true)
        writer.write(self, depth: 0)
        writer.bytes.append(0x0a)
        return writer.bytes
    }

    /// Gives a run of elements for `pretty(adding:runs:)`, so that threads can share out a long array.
    public static func prettyElements(_ elements: some Sequence<JSON>) -> Bytes {
        var writer = JSONWriter(isIndented: true)
        for element in elements {
            if !writer.bytes.isEmpty {
                writer.append(",")
                writer.startLine(depth: 2)
            }
            writer.write(element, depth: 2)
        }
        return writer.bytes
    }

    /// Gives the pretty form of this object with one more member, which is the array of those runs.
    public func pretty(adding key: String, runs: [Bytes]) throws -> Bytes {
        var writer = JSONWriter(isIndented: true)
        writer.write(try members() + [Member(key, .null)], between: ("{", "}"), depth: 0) { writer, member in
            writer.write(key: member.key)
            guard member.key == key else { return writer.write(member.value, depth: 1) }
            // The comma and the indent take a few bytes for each run, and so does what closes the text.
            writer.bytes.reserveCapacity(runs.reduce(writer.bytes.count + 8) { $0 + $1.count + 8 })
            writer.write(runs, between: ("[", "]"), depth: 1) { $0.bytes += $1 }
        }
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
                writer.write(key: member.key)
                writer.write(member.value, depth: depth + 1)
            }
        }
    }

    mutating func write(key: String) {
        write(string: key)
        append(isIndented ? ": " : ":")
    }

    mutating func write<Item>(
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
        bytes.append(UInt8(ascii: "\""))
        // With no early exit, the compiler tests many bytes at once.
        if text.withBytes({ $0.reduce(UInt8(0)) { $0 | (Self.isPlain($1) ? 0 : 1) } }) == 0 {
            append(text)
        } else {
            for scalar in text.unicodeScalars { write(scalar: scalar) }
        }
        bytes.append(UInt8(ascii: "\""))
    }

    private static func isPlain(_ byte: UInt8) -> Bool { (0x20...0x7e).contains(byte) && byte != 0x22 && byte != 0x5c }

    private mutating func write(scalar: Unicode.Scalar) {
        if scalar == "\"" || scalar == "\\" {
            append("\\\(scalar)")
        } else if scalar.isSafeToShow {
            append(String(scalar))
        } else {
            for unit in scalar.utf16 { append("\\u" + unit.bigEndianBytes.hex) }
        }
    }

    mutating func startLine(depth: Int) {
        guard isIndented else { return }
        bytes.append(0x0a)
        bytes.append(contentsOf: repeatElement(0x20, count: 2 * depth))
    }

    mutating func append(_ text: String) {
        text.withBytes { bytes.append(contentsOf: $0) }
    }
}
