import Codecs
import Envelope
import Failures
import Platform
import Terminal

/// Reads INPUT: files, folders, standard input or the camera. The content tells the form, never the name.
package struct Inbox {
    package static let options: [Option] = [.camera]

    /// Once a message is whole, a stream of typed frames counts as over after this long with nothing new.
    private static let lingerMilliseconds: Int = 500

    private let console: Console
    private var collector: Collector

    /// Reads from the camera if the command line asks for it, or else from `inputs`.
    package static func read(_ kind: Envelope.Kind, _ invocation: Invocation, inputs: [String]) throws -> [Envelope] {
        guard let path = Camera.path(chosenIn: invocation) else {
            return try read(kind, from: inputs, console: invocation.console)
        }
        guard inputs.isEmpty else {
            throw Failure(
                .usage, "--camera and INPUT do not go together",
                next: "Leave one out, or write \(option: "camera=DEVICE")")
        }
        var collector = Collector(wanting: kind)
        guard try Viewfinder(camera: Camera(path: path)).scan(into: &collector) != .stopped else {
            throw Failure(.declined, "you stopped the scan", next: "Nothing was changed")
        }
        guard collector.hasSeenAnything else { throw Failure.noCode }
        return try collector.finish()
    }

    package static func read(_ kind: Envelope.Kind, from inputs: [String], console: Console) throws -> [Envelope] {
        guard !inputs.isEmpty else {
            throw Failure(
                .usage, "INPUT is missing", next: "Give the \(kind.rawValue)'s file, a folder, - or \(option: "camera")"
            )
        }
        var inbox = Inbox(console: console, collector: Collector(wanting: kind))
        for input in inputs { try inbox.read(input) }
        console.progress(nil)
        let envelopes: [Envelope] = try inbox.collector.finish()
        if let first = inbox.collector.firstStray {
            let strays: String = pluralized(inbox.collector.strayCount, "file or frame", "files or frames")
            console.note("Passed over \(strays) with no \(kind.rawValue). The first: \(first.cause).")
        }
        return envelopes
    }

    private mutating func read(_ input: String) throws {
        if input == "-" { return try readStream(.standardInput) }
        guard Files.kind(of: input) == .folder else { return try readFile(input) }
        for path in try Files.visibleFiles(in: input) {
            do {
                try readFile(path)
            } catch let failure as Failure where failure.code == .badPicture || failure.code == .wrongKind {
                // A bad file is skipped: a folder of photographs has its blurred ones, and a camera leaves files of its
                // own.
                collector.passOver(failure)
            }
        }
    }

    private mutating func readFile(_ path: String) throws {
        let file = try Descriptor(reading: path)
        try withContext(path.escaped) { try readStream(file) }
    }

    private mutating func readStream(_ source: Descriptor) throws {
        if source.isTerminal { console.note("Scan the code now, or paste it and press Ctrl-D.") }
        let isLive: Bool = source.size == nil
        var start: Bytes = []
        while start.count < 4096, !Self.startsFrames(start), try source.readMore(into: &start) {}

        if Y4M.looksLike(start) {
            let process = try PictureProcess(input: source) { try Y4M.forEachPicture(in: source, after: start, $0) }
            return try readCodes(from: process, isLive: isLive)
        }
        if isLive, Self.startsFrames(start) { return try readFrames(from: source, after: start) }
        // A terminal that has sent end-of-file once would block if it were read again.
        let content: Bytes = source.isTerminal && start.count < 4096 ? start : try source.readToEnd(after: start)
        guard let format = PictureFormat(of: content) else { return try collector.add(document: content) }
        try readCodes(from: PictureProcess { try format.forEachPicture(in: content, $0) }, isLive: false)
    }

    /// The first line may be one that the scanner caught only the end of.
    private static func startsFrames(_ start: Bytes) -> Bool {
        PictureFormat(of: start) == nil && start.split { $0 == 0x0a || $0 == 0x0d }.contains(where: UR.looksLike)
    }

    /// A file is read to its end, and a live video until a message is whole.
    private mutating func readCodes(from process: PictureProcess, isLive: Bool) throws {
        let countBefore: Int = collector.envelopes.count
        var codeCount: Int = 0
        while !isLive || collector.envelopes.count == countBefore, let scanned = try process.next() {
            codeCount += scanned.codes.count
            for code in scanned.codes { try collector.add(code: code) }
            showProgress()
        }
        guard codeCount > 0 else { throw Failure.noCode }
    }

    /// A scanner never says that it has finished, so we stop soon after a message is whole.
    private mutating func readFrames(from source: Descriptor, after start: Bytes) throws {
        let countBefore: Int = collector.envelopes.count
        var lines = LineReader(source, after: try TextFile.utf8(from: start))
        var timeout = IdleTimeout(milliseconds: Self.lingerMilliseconds)
        while let line = try lines.next() {
            let text: String = String(decoding: line, as: UTF8.self).trimmed
            if !text.isEmpty { try collector.add(frame: text) }
            showProgress()
            if collector.envelopes.count > countBefore {
                let left: Int = timeout.millisecondsLeft(given: collector)
                guard left > 0, lines.hasMoreAtHand || source.becomesReadable(milliseconds: left) else { return }
            } else if source.isTerminal, collector.progress == nil, collector.firstStray?.code == .wrongKind {
                // The person should hear of the wrong code now, not after pressing Ctrl-D.
                return
            }
        }
    }

    private func showProgress() {
        console.progress(collector.progress.map { "Reading: \($0.have) of \($0.need) frames" })
    }
}

extension Failure {
    static let noCode: Failure = .damagedPicture("shows no QR code that can be read")
}
