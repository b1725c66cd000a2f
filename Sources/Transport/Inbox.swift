import Codecs
import Envelope
import Failures
import Platform
import Terminal

/// Reads INPUT: files, folders or standard input. The content tells the form, never the name.
package struct Inbox {
    private let console: Console
    private var collector: Collector

    package static func read(_ kind: Envelope.Kind, from inputs: [String], console: Console) throws -> [Envelope] {
        var inbox = Inbox(console: console, collector: Collector(wanting: kind))
        defer { console.progress(nil) }
        for input in inputs { try inbox.read(input) }
        let envelopes: [Envelope] = try inbox.collector.finish()
        if inbox.collector.strayCount > 0 {
            console.progress(nil)
            console.note(
                "Passed over \(counted(inbox.collector.strayCount, "file or frame", "files or frames")) with no \(kind.rawValue)."
            )
        }
        return envelopes
    }

    private mutating func read(_ input: String) throws {
        if input == "-" { return try readStream(.standardInput) }
        guard Files.kind(of: input) == .folder else {
            let file = try Descriptor(reading: input)
            return try at(input.escaped) { try readStream(file) }
        }
        for path in try Files.visibleFiles(in: input) {
            do {
                try read(path)
            } catch let failure as Failure where failure.code == .badPicture || failure.code == .wrongKind {
                // A folder of photographs has its blurred ones, and a camera leaves files of its own.
                collector.passOver(failure)
            }
        }
    }

    private mutating func readStream(_ source: Descriptor) throws {
        if source.isTerminal { console.note("Scan the code now, or paste it and press Ctrl-D.") }
        var start: Bytes = []
        while source.size == nil, start.count < 4096, start.drop(while: \.isSpace).count < 3,
            try source.readMore(into: &start)
        {}
        if UR.isMeant(by: start.drop(while: \.isSpace)) {
            return try readFrames(LineReader(source, after: start), isLive: source.isTerminal)
        }

        let content: Bytes = try source.readToEnd(after: start)
        guard let format = PictureFormat(of: content) else { return try collector.add(document: content) }
        var codeCount: Int = 0
        try PictureProcess.scan(content, as: format) { code in
            codeCount += 1
            try collector.add(document: code)
            showProgress()
        }
        guard codeCount > 0 else { throw Failure.damagedPicture("shows no QR code that can be read") }
    }

    /// A scanner never says that it has finished, so we stop when a message is whole and no more is waiting.
    private mutating func readFrames(_ reader: LineReader, isLive: Bool) throws {
        var lines: LineReader = reader
        while !collector.hasEnvelope || (!isLive && lines.hasMoreAtHand), let line = try lines.next() {
            let text: String = String(decoding: line, as: UTF8.self).trimmed
            guard !text.isEmpty else { continue }
            try collector.add(frame: text)
            // The person at a terminal should hear of the wrong code now, not after pressing Ctrl-D.
            if isLive, collector.progress == nil, let stray = collector.firstStray, stray.code == .wrongKind {
                throw stray
            }
            showProgress()
        }
    }

    private func showProgress() {
        console.progress(collector.progress.map { "Reading: \($0.have) of \($0.need) frames" })
    }
}
