import CZip
import Codecs
import Failures

/// A zip archive in memory, read by libzip. Nothing in it is ever written to disk.
final class ZipArchive {
    private let storage: UnsafeMutableBufferPointer<UInt8>
    private let handle: OpaquePointer
    /// All that was unpacked so far counts against one limit, whatever sizes the archive states.
    private var unpackedCount: Int = 0
    /// One buffer serves all members, since there may be a great many small ones.
    private var piece = Bytes(repeating: 0, count: 1 << 20)

    static let damaged = Failure(.malformed, "the workbook is damaged or cut short", next: "Save or copy it again")

    init(_ bytes: Bytes) throws {
        let storage = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: bytes.count)
        _ = storage.initialize(from: bytes)
        let source: OpaquePointer? = zip_source_buffer_create(storage.baseAddress, zip_uint64_t(bytes.count), 0, nil)
        guard let source, let handle = zip_open_from_source(source, ZIP_RDONLY, nil) else {
            zip_source_free(source)
            storage.deallocate()
            throw Self.damaged
        }
        self.storage = storage
        self.handle = handle
    }

    deinit {
        zip_discard(handle)
        storage.deallocate()
    }

    func contains(_ name: String) -> Bool { zip_name_locate(handle, name, 0) >= 0 }

    /// Hands over a member piece by piece. libzip compares its checksum at the end.
    func read(_ name: String, _ take: (ArraySlice<UInt8>) throws -> Void) throws {
        guard let member = zip_fopen(handle, name, 0) else { throw Self.damaged }
        defer { zip_fclose(member) }
        while true {
            let count = Int(zip_fread(member, &piece, zip_uint64_t(1 << 20)))
            guard count >= 0 else { throw Self.damaged }
            guard count > 0 else { return }
            unpackedCount += count
            try Limit.workbookBytes.check(unpackedCount)
            try take(piece[..<count])
        }
    }
}
