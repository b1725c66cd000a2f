import Codecs

/// Encodes RLP straight into one array. A transaction is encoded several times, and a tree of items would cost an
/// allocation for each field.
struct RLPWriter {
    private(set) var output: Bytes = []

    /// A typed transaction's `typeByte` stands before its RLP.
    init(typeByte: UInt8? = nil) {
        output.reserveCapacity(256)
        if let typeByte { output.append(typeByte) }
    }

    mutating func append(_ item: RLP) {
        switch item {
        case .bytes(let bytes): append(bytes)
        case .list(let items): appendList { list in for item in items { list.append(item) } }
        }
    }

    mutating func append(_ number: UInt64) { append(UInt256(number)) }
    mutating func append(_ number: UInt256) { number.withLastBytes(number.byteCount) { append(string: $0) } }
    mutating func append(_ bytes: Bytes) { bytes.withUnsafeBytes { append(string: $0) } }

    mutating func append(_ address: Address) { address.number.withLastBytes(20) { append(string: $0) } }

    mutating func appendList(_ fill: (inout RLPWriter) -> Void) {
        let start: Int = output.count
        fill(&self)
        // The size is known only now, so its prefix is written after the items and then moved before them.
        let end: Int = output.count
        appendPrefix(base: 0xc0, size: end - start)
        for _ in end..<output.count { output.insert(output.removeLast(), at: start) }
    }

    private mutating func append(string: UnsafeRawBufferPointer) {
        let standsForItself: Bool = string.count == 1 && string[0] < 0x80
        if !standsForItself { appendPrefix(base: 0x80, size: string.count) }
        output += string.assumingMemoryBound(to: UInt8.self)
    }

    private mutating func appendPrefix(base: UInt8, size: Int) {
        guard size > 55 else { return output.append(base + UInt8(size)) }
        let number = UInt256(UInt64(size))
        output.append(base + 55 + UInt8(number.byteCount))
        number.withLastBytes(number.byteCount) { output += $0 }
    }
}
