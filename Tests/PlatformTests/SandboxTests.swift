import Glibc
import Platform
import TestSupport
import Testing

/// A filter cannot be lifted, so each test loads it in a process of its own.
struct SandboxTests {
    static func canCreateSocket(_ family: Int32) -> Bool {
        let number = socket(family, Int32(SOCK_DGRAM.rawValue), 0)
        return number >= 0 && close(number) == 0
    }

    @Test func offlineProcessGetsNoSocket() async {
        await #expect(processExitsWith: .success) {
            #expect([AF_INET, AF_UNIX].allSatisfy(SandboxTests.canCreateSocket))
            try Sandbox.enterOffline()
            for family in [AF_INET, AF_INET6, AF_UNIX, AF_PACKET, AF_BLUETOOTH] {
                let isDenied = !SandboxTests.canCreateSocket(family) && errno == EPERM
                #expect(isDenied)
            }
        }
    }

    @Test func offlineProcessRunsNoProgram() async {
        await #expect(processExitsWith: .success) {
            try Sandbox.enterOffline()
            let isDenied = execv("/bin/false", [strdup("false"), nil]) == -1 && errno == EPERM
            #expect(isDenied)
        }
    }

    @Test func offlineProcessCanLeaveNoCoreDump() async {
        await #expect(processExitsWith: .success) {
            try Sandbox.enterOffline()
            var limit = rlimit(rlim_cur: 1, rlim_max: 1)
            getrlimit(__rlimit_resource_t(RLIMIT_CORE.rawValue), &limit)
            #expect(limit.rlim_max == 0)
        }
    }

    @Test func confinedProcessOpensNothingAndKeepsOnlyItsPipe() async {
        await #expect(processExitsWith: .success) {
            let inherited = try Descriptor(reading: "/dev/zero")
            let child = try ConfinedProcess { output in
                var byte: UInt8 = 0
                let denials = [
                    open("/dev/zero", O_RDONLY) == -1 && errno == EPERM,
                    !SandboxTests.canCreateSocket(AF_UNIX) && errno == EPERM,
                    read(inherited.number, &byte, 1) == -1 && errno == EBADF,
                    write(STDERR_FILENO, &byte, 1) == -1 && errno == EBADF,
                ]
                try output.write(denials.map { $0 ? 1 : 0 })
            }
            #expect(try child.output.readToEnd() == [1, 1, 1, 1])
            #expect(child.wait())
        }
    }

    @Test func confinedProcessReportsItsFailure() async {
        await #expect(processExitsWith: .success) {
            let child = try ConfinedProcess { _ in _ = try Files.read("/dev/null") }
            #expect(!child.wait())
        }
    }
}
