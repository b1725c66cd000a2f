import Failures

/// Reads lines as they arrive, from a source that may never end.
package struct LineReader {
    private let source: Descriptor
    private var buffer: [UInt8]
    private var lineStart: Int = 0

    /// `start` is what has been read from the source already.
    package init(_ source: Descriptor, after start: [UInt8] = []) {
        self.source = source
        buffer = start
    }

    /// Whether `next` can return without waiting for the source.
    package var hasMoreAtHand: Bool { lineStart < buffer.count || source.becomesReadable(milliseconds: 0) }

    /// Returns the next line without its CR or LF, or nil at the end.
    package mutating func next() throws -> [UInt8]? {
        var searchStart: Int = lineStart
        while true {
            if let end = buffer[searchStart...].firstIndex(where: { $0 == 0x0a || $0 == 0x0d }) {
                defer { lineStart = end + 1 }
                return [UInt8](buffer[lineStart..<end])
            }
            buffer.removeFirst(lineStart)
            lineStart = 0
            searchStart = buffer.count
            try Limit.fileBytes.check(buffer.count)
            guard try source.readMore(into: &buffer) else {
                defer { buffer = [] }
                return buffer.isEmpty ? nil : buffer
            }
        }
    }
}
