import Failures
import Glibc
import Platform
import Synchronization
import TestSupport
import Testing

struct FilesTests {
    let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    @Test func replacesOnlyWhenAsked() throws {
        let path = try folder.write([1], to: "file")
        expectFailure(.exists) { try Files.checkWritable(path, replacing: false) }
        expectFailure(.exists) { try Files.write([2], to: path, access: .owner, replacing: false) }
        #expect(try Files.read(path) == [1])
        try Files.write([3], to: path, access: .owner, replacing: true)
        #expect(try Files.read(path) == [3])
        #expect(try Files.names(in: folder.path) == ["file"])
    }

    @Test func aWriteThatFailsHalfwayLeavesTheOldFile() throws {
        let path = try folder.write([1], to: "file")
        expectFailure(.disk, mentioning: "no space") {
            try Files.write(path, access: .owner, replacing: true) { file in
                try file.write([2])
                #expect(try Files.read(path) == [1])
                try Descriptor(writing: "/dev/full", flags: O_WRONLY).write([2])
            }
        }
        #expect(try Files.read(path) == [1])
        #expect(try Files.names(in: folder.path) == ["file"])
    }

    @Test func whatIsCreatedIsPrivate() throws {
        try folder.write([1], to: "a/b/file")
        let modes = ["a", "a/b", "a/b/file"].map { name in
            var status = stat()
            stat(folder[name], &status)
            return status.st_mode & 0o777
        }
        #expect(modes == [0o700, 0o700, 0o600])
    }

    @Test func listsOnlyVisiblePlainFiles() throws {
        for name in ["b", "a", ".hidden", "inner/c"] { try folder.write([], to: name) }
        #expect(try Files.visibleFiles(in: folder.path) == [folder["a"], folder["b"]])
    }

    @Test func refusesWhatItCannotReadOrWrite() throws {
        expectFailure(.unreadable, mentioning: "no such file") { try Files.read(folder["absent"]) }
        expectFailure(.unreadable, mentioning: "is a directory") { try Files.read(folder.path) }
        expectFailure(.usage) { try Files.checkWritable(folder.path, replacing: true) }
        expectFailure(.disk) { try Files.checkWritable(folder["absent/file"], replacing: true) }
        let huge = try folder.write([], to: "huge")
        #expect(truncate(huge, Limit.fileBytes.maximum + 1) == 0)
        expectFailure(.limit, mentioning: "128 MiB") { try Files.read(huge) }
    }

    @Test(arguments: [("file", "."), ("/file", "/"), ("a/b/file", "a/b"), ("a/b/", "a"), ("a/\u{301}b", "a")])
    func findsTheFolderOfAPath(path: String, expected: String) {
        #expect(Files.folder(of: path) == expected)
    }

    @Test func aLockKeepsOthersOutUntilItIsReleased() throws {
        let other = try Descriptor(writing: folder["lock"], flags: O_RDWR | O_CREAT)
        try FileLock.holding(folder["lock"]) { #expect(flock(other.number, LOCK_EX | LOCK_NB) == -1) }
        #expect(flock(other.number, LOCK_EX) == 0)
    }

    @Test func aLockWaitsForItsTurn() throws {
        let path = folder["lock"]
        let holders = Atomic(0)
        let counts = try Parallel.map(Array(0..<128)) { _ in
            try FileLock.holding(path) {
                defer { holders.subtract(1, ordering: .relaxed) }
                let count = holders.add(1, ordering: .relaxed).newValue
                Clock.sleep(milliseconds: 1)
                return count
            }
        }
        #expect(Set(counts) == [1])
    }

    @Test func readsLinesWithAnyEnding() throws {
        var reader = LineReader(try Descriptor(reading: folder.write("b\rc\nd", to: "lines")), after: [0x61])
        var lines: [String] = []
        while let line = try reader.next() { lines.append(String(decoding: line, as: UTF8.self)) }
        #expect(lines == ["ab", "c", "d"])
    }
}
