import Codecs
import Envelope
import Failures

extension PictureFormat {
    private static let timeoutMilliseconds: Int = 20_000

    /// Every QR code in a picture or an animation, read by the confined process.
    ///
    /// A server may call this. Its child could inherit a lock that another thread held, so it is not waited for long.
    package func codes(in content: Bytes) throws -> [Bytes] {
        let process = try PictureProcess { try forEachPicture(in: content, $0) }
        var codes: [Bytes] = []
        while process.isReady(withinMilliseconds: Self.timeoutMilliseconds) {
            guard let scanned = try process.next() else { return codes.distinct }
            codes += scanned.codes
        }
        throw Failure.damagedPicture("takes too long to read")
    }
}

extension Inbox {
    /// Reads the envelopes in a file's content.
    package static func read(_ kind: Envelope.Kind, content: Bytes) throws -> [Envelope] {
        var collector = Collector(wanting: kind)
        if let format = PictureFormat(of: content) {
            let codes: [Bytes] = try format.codes(in: content)
            guard !codes.isEmpty else { throw Failure.noCode }
            for code in codes { try collector.add(code: code) }
        } else {
            try collector.add(document: content)
        }
        return try collector.finish()
    }
}
