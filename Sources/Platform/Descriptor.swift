import Failures
import Glibc

/// An open file, pipe or terminal, closed with its owner.
package final class Descriptor: Sendable {
    package static let standardInput = Descriptor(owning: 0, name: "standard input")
    package static let standardOutput = Descriptor(owning: 1, name: "standard output")
    package static let standardError = Descriptor(owning: 2, name: "standard error")

    package let number: Int32
    package let name: String

    package init(owning number: Int32, name: String) {
        self.number = number
        self.name = name
    }

    package convenience init(reading path: String) throws {
        let number: Int32 = retryingIfInterrupted { open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY) }
        guard number >= 0 else { throw Failure.unreadable(path) }
        self.init(owning: number, name: path)
    }

    package convenience init(writing path: String, flags: Int32, mode: mode_t = 0o600) throws {
        let number: Int32 = retryingIfInterrupted { open(path, flags | O_CLOEXEC | O_NOCTTY, mode) }
        guard number >= 0 else { throw Failure.disk("open", path) }
        self.init(owning: number, name: path)
    }

    package static func pipe(from writer: String, to reader: String) throws -> (
        reading: Descriptor, writing: Descriptor
    ) {
        var ends: [Int32] = [0, 0]
        guard Glibc.pipe(&ends) == 0 else { throw Failure.system("create a pipe") }
        return (Descriptor(owning: ends[0], name: writer), Descriptor(owning: ends[1], name: reader))
    }

    /// If we were started with a standard stream closed, the next file that we opened would take its number, and get
    /// what is printed. A folder takes the number instead, on which reads and writes fail as they would have.
    package static func reserveStandardNumbers() throws {
        for number: Int32 in 0...2 where fcntl(number, F_GETFD) == -1 {
            guard open("/", O_RDONLY) == number else { throw Failure.system("stand in for a closed standard stream") }
        }
    }

    // Whatever must be on disk has been flushed by now, so close has nothing to report.
    deinit { close(number) }

    package var isTerminal: Bool { isatty(number) == 1 }

    /// Only a regular file has a size. A pipe has none.
    package var size: Int? {
        var status = stat()
        return fstat(number, &status) == 0 && status.st_mode & S_IFMT == S_IFREG ? status.st_size : nil
    }

    /// Reads what is there, up to the buffer's size. Returns zero at the end of the input.
    package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        let count: Int = retryingIfInterrupted { Glibc.read(number, buffer.baseAddress, buffer.count) }
        guard count >= 0 else { throw Failure.unreadable(name) }
        return count
    }

    /// Reads what is there, up to `count` bytes, straight into a new array that begins with `start`.
    package func read(upTo count: Int, after start: [UInt8] = []) throws -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: start.count + count) { buffer, filled in
            Heap.preferHugePages(for: UnsafeMutableRawBufferPointer(buffer))
            filled = buffer.initialize(fromContentsOf: start)
            filled += try read(
                into: UnsafeMutableRawBufferPointer(start: buffer.baseAddress?.advanced(by: filled), count: count))
        }
    }

    /// Appends what is there to `bytes`. Returns false at the end of the input.
    package func readMore(into bytes: inout [UInt8]) throws -> Bool {
        try withUnsafeTemporaryAllocation(byteCount: 1 << 16, alignment: 1) { buffer in
            let count: Int = try read(into: buffer)
            bytes += buffer[..<count]
            return count > 0
        }
    }

    package func readToEnd(after start: [UInt8] = []) throws -> [UInt8] {
        try Limit.fileBytes.check(size ?? 0)
        var bytes: [UInt8] = try read(upTo: size ?? 0, after: start)
        while try readMore(into: &bytes) { try Limit.fileBytes.check(bytes.count) }
        return bytes
    }

    package func write(_ bytes: UnsafeRawBufferPointer) throws {
        var rest: UnsafeRawBufferPointer = bytes
        while !rest.isEmpty {
            let count: Int = retryingIfInterrupted { Glibc.write(number, rest.baseAddress, rest.count) }
            guard count >= 0 else { throw errno == EPIPE ? Failure.closedPipe : Failure.disk("write to", name) }
            rest = UnsafeRawBufferPointer(rebasing: rest[count...])
        }
    }

    package func write(_ bytes: [UInt8]) throws { try bytes.withUnsafeBytes(write) }
    package func write(_ text: String) throws { try write([UInt8](text.utf8)) }

    package func flush() throws {
        // Some file systems cannot flush a folder, and say so with EINVAL.
        guard fsync(number) == 0 || errno == EINVAL else { throw Failure.disk("flush", name) }
    }

    /// Whether there is something to read within the time.
    package func becomesReadable(milliseconds: Int) -> Bool {
        var request = pollfd(fd: number, events: Int16(POLLIN), revents: 0)
        return retryingIfInterrupted { poll(&request, 1, Int32(clamping: milliseconds)) } > 0
    }
}

extension Failure {
    package static let closedPipe = Failure(.disk, "the output's reader has gone", next: "Run the command again")
}
