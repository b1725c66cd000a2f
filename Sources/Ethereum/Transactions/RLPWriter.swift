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
        insertPrefix(base: 0xc0, size: output.count - start, at: start)
    }

    private mutating func append(string: UnsafeRawBufferPointer) {
        if string.count > 55 {
            insertPrefix(base: 0x80, size: string.count, at: output.count)
        } else if string.count != 1 || string[0] >= 0x80 {
            output.append(0x80 + UInt8(string.count))
        }
        output += string.assumingMemoryBound(to: UInt8.self)
    }

    private mutating func insertPrefix(base: UInt8, size: Int, at start: Int) {
        guard size > 55 else { return output.insert(base + UInt8(size), at: start) }
        let sizeBytes: Bytes = UInt256(UInt64(size)).minimalBytes
        output.insert(contentsOf: [base + 55 + UInt8(sizeBytes.count)] + sizeBytes, at: start)
    }
}
