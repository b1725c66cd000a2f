import CLinux
import Failures
import Glibc

/// System-call filters. Once loaded, a filter holds for every thread and child, and nothing can lift it.
package enum Sandbox {
    /// Takes away the network, other programs and tracing, and keeps memory out of core dumps and crash reports.
    package static func enterOffline() throws {
        var noCore = rlimit(rlim_cur: 0, rlim_max: 0)
        guard setrlimit(__rlimit_resource_t(RLIMIT_CORE.rawValue), &noCore) == 0, coldpair_forbid_dumps() == 0 else {
            throw Failure.system("turn off core dumps")
        }
        // Swift's crash handler would print registers and the memory that they point to.
        for crash in [SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT, SIGQUIT] { signal(crash, SIG_DFL) }
        try load(
            default: SCMP_ACT_ALLOW, except: coldpair_seccomp_deny(),
            for: [
                "socket", "socketpair", "connect", "bind", "listen", "accept", "accept4", "sendto", "sendmsg",
                "sendmmsg",
                "io_uring_setup", "io_uring_enter", "execve", "execveat", "ptrace", "process_vm_readv",
                "process_vm_writev", "pidfd_getfd", "perf_event_open", "bpf",
            ])
    }

    /// Leaves only computing, and the descriptors that are already open.
    static func enterConfinement() throws {
        try load(
            default: coldpair_seccomp_deny(), except: SCMP_ACT_ALLOW,
            for: [
                "read", "write", "brk", "mmap", "munmap", "mremap", "madvise", "futex", "clock_gettime", "getrandom",
                "rt_sigreturn", "exit", "exit_group",
            ])
    }

    private static func load(default usual: UInt32, except action: UInt32, for calls: [String]) throws {
        guard let filter = seccomp_init(usual) else { throw unavailable }
        defer { seccomp_release(filter) }
        for call in calls where seccomp_rule_add_array(filter, action, seccomp_syscall_resolve_name(call), 0, nil) != 0
        {
            throw unavailable
        }
        guard seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1) == 0, seccomp_load(filter) == 0 else {
            throw unavailable
        }
    }

    private static let unavailable = Failure(
        .system, "the system-call filter could not be loaded", next: "Use a Linux kernel with seccomp, as Debian's is")
}
