import Glibc
import Platform

package struct WindowSize: Equatable, Sendable {
    package let columns: Int
    package let rows: Int

    package init(columns: Int, rows: Int) {
        self.columns = columns
        self.rows = rows
    }

    /// Gives nil if the descriptor is no terminal. One that does not know its size, such as a serial line, counts as 80
    /// by 24.
    package init?(of descriptor: Descriptor) {
        var size = winsize()
        guard ioctl(descriptor.number, UInt(TIOCGWINSZ), &size) == 0 else { return nil }
        self.init(columns: size.ws_col > 0 ? Int(size.ws_col) : 80, rows: size.ws_row > 0 ? Int(size.ws_row) : 24)
    }
}
