import CLinux
import Failures
import Glibc

/// A child that can open nothing and can only write to its parent, for code that parses hostile bytes in C.
///
/// It starts with a copy of the parent's memory, so it must be started before any secret is read.
package final class ConfinedProcess {
    /// The child writes to this pipe. Treat its content as outside input.
    package let output: Descriptor
    private var id: pid_t?

    /// `work` runs in the child, which keeps `input` if one is given.
    package init(input: Descriptor? = nil, work: (_ output: Descriptor) throws -> Void) throws {
        let childsEnd: Descriptor
        (output, childsEnd) = try Descriptor.pipe(from: "the confined process", to: "the parent process")
        let id: pid_t = coldpair_fork()
        guard id >= 0 else { throw Failure.system("start a confined process") }
        if id == 0 {
            Self.runChild(keeping: [childsEnd.number, input?.number].compactMap { $0 }) { try work(childsEnd) }
        }
        self.id = id
    }

    deinit {
        guard let id else { return }
        kill(id, SIGKILL)
        _ = wait()
    }

    /// Waits for the child, and tells whether it finished its work.
    package func wait() -> Bool {
        guard let child = id else { return false }
        id = nil
        var status: Int32 = 0
        return retryingIfInterrupted { waitpid(child, &status, 0) } == child && status == 0
    }

    private static func runChild(keeping kept: [Int32], _ work: () throws -> Void) -> Never {
        closeDescriptors(except: kept)
        do {
            try Sandbox.enterConfinement()
            try work()
            _exit(0)
        } catch {
            _exit(1)
        }
    }

    /// The terminal is closed too: the child must not be able to draw on it or read a password from it.
    private static func closeDescriptors(except kept: [Int32]) {
        let highest: Int32 = kept.max() ?? 0
        let hasCloseRange: Bool = coldpair_close_range(UInt32(highest + 1), .max) == 0
        for number in 0...(hasCloseRange ? highest : max(highest, 1023)) where !kept.contains(number) { close(number) }
    }
}
