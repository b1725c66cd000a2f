import Codecs
import Platform

/// Reads pieces of a known size from a source that may never end.
struct ByteStream {
    private let source: Descriptor
    private var buffer: Bytes

    /// `start` is what has been read from the source already.
    init(_ source: Descriptor, after start: Bytes = []) {
        self.source = source
        buffer = start
    }

    /// Returns nil if the source ends first.
    mutating func take(_ count: Int) throws -> Bytes? {
        while buffer.count < count {
            guard try source.readMore(into: &buffer) else { return nil }
        }
        defer { buffer.removeFirst(count) }
        return Bytes(buffer[..<count])
    }

    /// Returns the words before the next line feed, or nil if the source ends first or none comes within `longest`
    /// bytes.
    mutating func takeLine(longest: Int) throws -> [Substring]? {
        while true {
            if let end = buffer.prefix(longest).firstIndex(of: 0x0a) {
                return try take(end + 1).map { String(decoding: $0.dropLast(), as: UTF8.self).split(separator: " ") }
            }
            guard buffer.count < longest, try source.readMore(into: &buffer) else { return nil }
        }
    }
}
