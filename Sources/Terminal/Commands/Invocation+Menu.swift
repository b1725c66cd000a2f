import CLinux
import Failures
import Glibc
import Platform

extension Program {
    /// A person who names no command gets the program's menu, if it has one. A script gets the help.
    func openingMenu(for line: [String]) -> [String] {
        let home: String = Option.home.name
        let namesOnlyHome: Bool = line.count == 2 ? line[0] == home : line.count == 1 && line[0].hasPrefix("\(home)=")
        let isAtTerminal: Bool = [Descriptor.standardInput, .standardOutput, .standardError].allSatisfy(\.isTerminal)
        guard line.isEmpty || namesOnlyHome, isAtTerminal, command(startingWith: ["menu"]) != nil else { return line }
        return ["menu"] + line
    }
}

extension Invocation {
    /// Runs another command line of this program in a child, and tells whether it succeeded.
    ///
    /// The child is a fork, since the signer's filter forbids `execve`. It inherits that filter and a copy of the
    /// caller's memory, so the caller must never have read a secret. What the child reads ends with the child.
    package func runInFreshProcess(
        _ line: [String], in folder: String?, on terminal: TTY, advice: (Failure) -> [Line]
    ) throws -> Bool {
        var settings = termios()
        guard tcgetattr(terminal.device.number, &settings) == 0 else { throw Failure.system("set up the terminal") }
        defer { tcsetattr(terminal.device.number, TCSANOW, &settings) }
        // Ctrl-C reaches both processes, and is meant for the child.
        let usual = signal(SIGINT, SIG_IGN)
        defer { signal(SIGINT, usual) }

        let child: pid_t = coldpair_fork()
        guard child >= 0 else { throw Failure.system("start a process") }
        if child == 0 {
            signal(SIGINT, usual)
            program.main(line, advice: advice) {
                if let folder, chdir(folder) != 0 { throw Failure.system("enter \(folder.escaped)") }
            }
        }
        var status: Int32 = 0
        guard retryingIfInterrupted({ waitpid(child, &status, 0) }) == child else {
            throw Failure.system("wait for the command")
        }
        if case let ending = status & 0x7f, ending != 0 {
            // A child that was killed may have left a secret on the screen.
            try terminal.device.write(TTY.leaveOwnScreen.description)
            console.note(ending == SIGINT ? "You stopped the command." : "Signal \(ending) ended the command.")
        }
        return status == 0
    }
}
