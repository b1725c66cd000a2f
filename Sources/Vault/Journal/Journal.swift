import Codecs
import Ethereum
import Failures
import Platform

/// The journal records every signature and every change, in order. A record is a length, an entry and a link: the
/// SHA-256 of the link before, the length and the entry. The manifest holds the last link, and so vouches for all of
/// them.
package struct Journal {
    package struct Head: Equatable {
        package let count: Int
        let size: Int
        package let link: Hash
    }

    package static let version: UInt64 = 1
    static let linkSize: Int = 32
    private static let lengthSize: Int = 4
    /// The file's first 32 bytes name its format, and stand in for the link before the first record.
    private static let opening = Bytes("\(name)\(version)     \n".utf8)
    private static let name: String = "coldpair-journal version "

    private(set) var bytes: Bytes = opening
    /// Each range locates one entry in `bytes`.
    private var places: [Range<Int>] = []

    init() {}

    /// Keeps the records from the start of the file up to the first one that is cut short or wrongly linked.
    init(salvaging file: Bytes) throws {
        try Self.refuseNewerVersion(of: file)
        guard file.starts(with: Self.opening) else { return }
        var end: Int = Self.opening.count
        while let place = try Self.linkedEntry(in: file, at: end) {
            places.append(place)
            end = place.upperBound + Self.linkSize
        }
        bytes = end == file.count ? file : Bytes(file[..<end])
    }

    init(_ file: Bytes, endingAt expected: Head, at path: String) throws {
        try self.init(salvaging: file)
        guard try bytes.count != file.count || head() != expected else { return }
        let counts: String =
            "it has \(pluralized(count, "entry", "entries")), and manifest.json lists \(expected.count)"
        let problem: String =
            if file.isEmpty {
                "is missing or empty"
            } else if bytes.count != file.count {
                "was edited or cut at entry \(count + 1)"
            } else if count < expected.count {
                "is an older one, or was cut: \(counts)"
            } else if count > expected.count {
                "runs on past manifest.json, which must be an older one: \(counts)"
            } else {
                "is not the one that manifest.json lists"
            }
        throw Failure.damaged(path, problem)
    }

    package var count: Int { places.count }

    package func head() throws -> Head {
        Head(count: count, size: bytes.count, link: try Hash(bytes: Bytes(bytes.suffix(Self.linkSize))))
    }

    package func entries() throws -> [JournalEntry] {
        try Parallel.map(places) { [bytes] in try JournalEntry(cbor: CBOR(parsing: Bytes(bytes[$0]))) }
    }

    mutating func append(_ entries: [JournalEntry]) throws {
        for entry in Parallel.map(entries, { $0.cbor.encoded }) {
            let start: Int = bytes.count
            bytes += UInt32(entry.count).bigEndianBytes
            places.append(bytes.count..<bytes.count + entry.count)
            bytes += entry
            bytes += try OpenSSLHash.sha256.hash(Bytes(bytes[(start - Self.linkSize)...]))
        }
    }

    /// A journal from a newer coldpair must not pass for a damaged one, which `repair` would cut away.
    private static func refuseNewerVersion(of file: Bytes) throws {
        guard file.starts(with: name.utf8) else { return }
        let digits = file.prefix(linkSize).dropFirst(name.utf8.count).prefix { $0 != UInt8(ascii: " ") }
        if let stated = UInt64(String(decoding: digits, as: UTF8.self)), stated > version {
            throw Failure.newerVersion(stated, of: "the journal")
        }
    }

    private static func linkedEntry(in file: Bytes, at start: Int) throws -> Range<Int>? {
        let first: Int = start + lengthSize
        guard first <= file.count else { return nil }
        let end: Int = first + Int(UInt32(lastBytesOf: file[start..<first]))
        guard end + linkSize <= file.count else { return nil }
        let link: Bytes = try OpenSSLHash.sha256.hash(Bytes(file[start - linkSize..<end]))
        return file[end..<end + linkSize] == link[...] ? first..<end : nil
    }
}

extension Journal.Head: JSONConvertible, JSONReadable {
    package var json: JSON { ["entries": count, "bytes": size, "head": link] }

    package init(json: JSON) throws {
        count = Int(clamping: try json.required("entries", UInt64.init(json:)))
        size = Int(clamping: try json.required("bytes", UInt64.init(json:)))
        link = try json.required("head")
    }
}
