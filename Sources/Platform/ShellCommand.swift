import Failures
import Glibc

/// A command line of the user's own, run by the shell.
package struct ShellCommand {
    private let text: String

    package init(_ text: String) { self.text = text }

    /// Tells whether the command exits with 0 in time. `input` must fit a pipe's buffer. What the command prints goes
    /// to standard error.
    package func succeeds(reading input: [UInt8], withinSeconds seconds: Int) throws -> Bool {
        let child: pid_t = try start(reading: Self.pipe(holding: input))
        let deadline: Int = Clock.monotonicMilliseconds + 1000 * seconds
        var status: Int32 = 0
        while true {
            let ended: pid_t = retryingIfInterrupted { waitpid(child, &status, WNOHANG) }
            guard ended == 0 else { return ended == child && status == 0 }
            if Clock.monotonicMilliseconds > deadline { kill(-child, SIGKILL) }
            Clock.sleep(milliseconds: 20)
        }
    }

    private static func pipe(holding input: [UInt8]) throws -> Descriptor {
        let (reading, writing) = try Descriptor.pipe(from: "coldpair", to: "the command")
        try writing.write(input)
        return reading
    }

    /// The child leads a process group, so that all of a pipeline can be ended, and has the usual signals again.
    private func start(reading input: Descriptor) throws -> pid_t {
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        var signals = sigset_t()
        let arguments: [UnsafeMutablePointer<CChar>?] = ["sh", "-c", text].map { (word: String) in strdup(word) }
        defer {
            for argument in arguments { free(argument) }
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            withExtendedLifetime(input) {}
        }
        var child: pid_t = 0
        let statuses: [Int32] = [
            posix_spawn_file_actions_init(&actions), posix_spawnattr_init(&attributes), sigfillset(&signals),
            posix_spawn_file_actions_adddup2(&actions, input.number, 0),
            posix_spawn_file_actions_adddup2(&actions, 2, 1), posix_spawnattr_setsigdefault(&attributes, &signals),
            posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF)),
        ]
        errno =
            statuses.first { $0 != 0 }
            ?? posix_spawn(&child, "/bin/sh", &actions, &attributes, arguments + [nil], environ)
        guard child > 0 else { throw Failure.system("start the shell") }
        return child
    }
}
