import Codecs
import Failures
import Platform
import Terminal

/// Output that goes out as it is made, so that its size costs no memory.
final class Spool {
    private let file: Descriptor
    private var waiting: Bytes = []

    private init(_ file: Descriptor) { self.file = file }

    static func to(_ file: Descriptor, _ fill: (Spool) throws -> Void) throws {
        let spool = Spool(file)
        try fill(spool)
        try spool.flush()
    }

    static func toStandardOutput(_ fill: (Spool) throws -> Void) throws { try to(.standardOutput, fill) }

    func write(_ text: String) throws { try write(Bytes(text.utf8)) }

    func write(_ bytes: Bytes) throws {
        waiting += bytes
        if waiting.count >= 1 << 16 { try flush() }
    }

    func write(_ lines: [Line]) throws {
        try flush()
        try file.write(lines)
    }

    func write(row cells: [String]) throws { try write(CSV.line(cells) + "\n") }

    private func flush() throws {
        try file.write(waiting)
        waiting.removeAll(keepingCapacity: true)
    }
}

extension String? {
    /// Outside text for a CSV cell. With no padding and no control character, nothing can hide a formula's first sign.
    var cell: String { self?.escaped.trimmed ?? "" }
}
