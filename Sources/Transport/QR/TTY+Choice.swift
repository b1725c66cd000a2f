import Codecs
import Glibc
import Terminal

/// A choice is a key that a person can press while a code or the camera's view is on the screen.
enum Choice {
    case goOn
    case leave
}

extension TTY {
    /// Must run inside `withSingleKeys`. Returns nil if no key came, or one that means nothing here.
    func choice(withinMilliseconds timeout: Int) throws -> Choice? {
        guard device.becomesReadable(milliseconds: timeout) else { return nil }
        return switch try readKey() {
        case "\r", "\n", " ": .goOn
        case "q", "Q", "\u{3}", "\u{4}": .leave
        default: nil
        }
    }

    /// An Enter too many after the password must not dismiss the code that follows.
    func discardTypedKeys() { tcflush(device.number, TCIFLUSH) }
}
