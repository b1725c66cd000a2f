import Codecs
import Failures
import Platform
import Terminal

/// Output that goes out as it is made, so that its size costs no memory.
package final class BufferedWriter {
    private let file: Descriptor
    private var waiting: Bytes = []

    private init(_ file: Descriptor) { self.file = file }

    package static func to(_ file: Descriptor, _ fill: (BufferedWriter) throws -> Void) throws {
        let writer = BufferedWriter(file)
        try fill(writer)
        try writer.flush()
    }

    package static func toStandardOutput(_ fill: (BufferedWriter) throws -> Void) throws {
        try to(.standardOutput, fill)
    }

    package func write(_ text: String) throws { try write(Bytes(text.utf8)) }

    package func write(_ bytes: Bytes) throws {
        waiting += bytes
        if waiting.count >= 1 << 16 { try flush() }
    }

    package func write(_ lines: [Line]) throws {
        try flush()
        try file.write(lines)
    }

    package func write(row cells: [String], numbers: [Int] = []) throws {
        try write(CSV.line(cells, numbers: numbers) + "\n")
    }

    private func flush() throws {
        try file.write(waiting)
        waiting.removeAll(keepingCapacity: true)
    }
}
