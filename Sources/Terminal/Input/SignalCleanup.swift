import Glibc

/// Restores the terminal when a signal ends the program, so that no secret stays on the screen, or in the keys that the
/// shell reads next.
struct SignalCleanup {
    private static let signals: [Int32] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM]
    /// This is static because a signal handler takes no context. Only the thread that prompts sets it, and only while
    /// no handler is installed.
    nonisolated(unsafe) private static var armed: SignalCleanup?
    nonisolated(unsafe) private static var isOnOwnScreen: sig_atomic_t = 0

    let device: Int32
    let usual: termios

    /// Where calls are nested, the outermost has the settings to go back to.
    func guarding<Result>(_ body: () throws -> Result) rethrows -> Result {
        guard Self.armed == nil else { return try body() }
        Self.armed = self
        let former: [sigaction] = Self.signals.map(Self.install)
        defer {
            for (number, var action) in zip(Self.signals, former) { sigaction(number, &action, nil) }
            Self.armed = nil
        }
        return try body()
    }

    /// Must run inside `guarding`.
    static func alsoWipingScreen<Result>(_ body: () throws -> Result) rethrows -> Result {
        let former: sig_atomic_t = isOnOwnScreen
        isOnOwnScreen = 1
        defer { isOnOwnScreen = former }
        return try body()
    }

    /// Returns the former action. A signal that is ignored, or handled by another, stays so.
    private static func install(for number: Int32) -> sigaction {
        var former = sigaction()
        sigaction(number, nil, &former)
        guard former.__sigaction_handler.sa_handler == nil else { return former }
        var action = sigaction()
        action.__sigaction_handler.sa_handler = { SignalCleanup.end(by: $0) }
        action.sa_flags = SA_NODEFER
        sigaction(number, &action, nil)
        return former
    }

    /// Allocates nothing, and makes only calls that are safe in a handler.
    private static func end(by number: Int32) -> Never {
        if let armed {
            let wipe: StaticString = TTY.leaveOwnScreen
            if isOnOwnScreen == 1 { write(armed.device, wipe.utf8Start, wipe.utf8CodeUnitCount) }
            var usual: termios = armed.usual
            tcflush(armed.device, TCIFLUSH)
            tcsetattr(armed.device, TCSANOW, &usual)
        }
        signal(number, SIG_DFL)
        raise(number)
        _exit(128 + number)
    }
}
