import Codecs
import Ethereum
import Failures
import Platform

/// The journal records every signature and every change, in order. A record is a length, an entry and a link: the
/// SHA-256 of the link before, the length and the entry. The manifest holds the last link, and so vouches for all of
/// them.
package struct Journal: Sendable {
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

    /// These bytes were read from a file. What is added is kept apart, so that a long journal is never copied.
    private var stored: Bytes = opening
    private var added: Bytes = []
    /// Each range locates one entry in `bytes`.
    private var places: [Range<Int>] = []

    init() {}

    /// Keeps the records from the start of the file up to the first one that is cut short or wrongly linked.
    init(salvaging file: Bytes) throws {
        try Self.refuseNewerVersion(of: file)
        guard file.starts(with: Self.opening) else { return }
        let framed: [Range<Int>] = Self.places(in: file)
        let isLinked: [Bool] = try Parallel.map(framed) { try Self.isLinked(entryAt: $0, in: file) }
        places = Array(framed.prefix(isLinked.firstIndex(of: false) ?? framed.count))
        let end: Int = places.last.map { $0.upperBound + Self.linkSize } ?? Self.opening.count
        stored = end == file.count ? file : Bytes(file[..<end])
    }

    init(_ file: Bytes, endingAt expected: Head, at path: String) throws {
        try self.init(salvaging: file)
        guard try size != file.count || head() != expected else { return }
        let counts: String =
            "it has \(pluralized(count, "entry", "entries")), and manifest.json lists \(expected.count)"
        let problem: String =
            if file.isEmpty {
                "is missing or empty"
            } else if size != file.count {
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

    var bytes: Bytes { added.isEmpty ? stored : stored + added }
    private var size: Int { stored.count + added.count }
    private var lastLink: Bytes { Bytes((added.isEmpty ? stored : added).suffix(Self.linkSize)) }

    package func head() throws -> Head { Head(count: count, size: size, link: try Hash(bytes: lastLink)) }

    package func entries() throws -> [JournalEntry] { try entries(at: Array(places.indices)) }

    func entries(at indexes: [Int]) throws -> [JournalEntry] {
        try Parallel.map(indexes) { try JournalEntry(cbor: CBOR(parsing: entry(at: places[$0]))) }
    }

    /// Gives each entry to `transform` undecoded, on all cores.
    func map<Value: Sendable>(_ transform: @escaping @Sendable (Bytes) throws -> Value) throws -> [Value] {
        try Parallel.map(places) { try transform(entry(at: $0)) }
    }

    /// Takes encoded entries, and returns the bytes by which the file grows.
    @discardableResult
    mutating func append(encoded: [Bytes]) throws -> Bytes {
        // Each link covers the one before it, so the last link leads the records until they are all written.
        var records: Bytes = lastLink
        records.reserveCapacity(encoded.reduce(Self.linkSize) { $0 + Self.lengthSize + $1.count + Self.linkSize })
        for entry in encoded {
            let covered: Int = records.count - Self.linkSize
            let start: Int = size + covered + Self.lengthSize
            places.append(start..<start + entry.count)
            records += UInt32(entry.count).bigEndianBytes
            records += entry
            records += try OpenSSLHash.sha256.hash(Bytes(records[covered...]))
        }
        records.removeFirst(Self.linkSize)
        added = added.isEmpty ? records : added + records
        return records
    }

    private func entry(at place: Range<Int>) -> Bytes {
        guard place.lowerBound >= stored.count else { return stored.withUnsafeBufferPointer { Bytes($0[place]) } }
        return Bytes(added[place.lowerBound - stored.count..<place.upperBound - stored.count])
    }

    /// A journal from a newer coldpair must not pass for a damaged one, which `repair` would cut away.
    private static func refuseNewerVersion(of file: Bytes) throws {
        guard file.starts(with: name.utf8) else { return }
        let digits = file.prefix(linkSize).dropFirst(name.utf8.count).prefix { $0 != UInt8(ascii: " ") }
        if let stated = UInt64(String(decoding: digits, as: UTF8.self)), stated > version {
            throw Failure.newerVersion(stated, of: "the journal")
        }
    }

    /// Follows the lengths up to the first record that is cut short.
    private static func places(in file: Bytes) -> [Range<Int>] {
        var places: [Range<Int>] = []
        var first: Int = opening.count + lengthSize
        while first <= file.count {
            let end: Int = first + Int(UInt32(lastBytesOf: file[first - lengthSize..<first]))
            guard end + linkSize <= file.count else { break }
            places.append(first..<end)
            first = end + linkSize + lengthSize
        }
        return places
    }

    /// The link before is in the file, so each record can be checked apart from the others.
    private static func isLinked(entryAt place: Range<Int>, in file: Bytes) throws -> Bool {
        try file.withUnsafeBytes { file in
            let covered = UnsafeRawBufferPointer(
                rebasing: file[place.lowerBound - lengthSize - linkSize..<place.upperBound])
            return try withUnsafeTemporaryAllocation(byteCount: linkSize, alignment: 1) { link in
                try OpenSSLHash.sha256.hash(covered, into: link)
                return link.elementsEqual(file[place.upperBound..<place.upperBound + linkSize])
            }
        }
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
