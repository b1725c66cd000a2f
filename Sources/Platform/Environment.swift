import Failures
import Glibc

package enum Environment {
    /// Returns nil if the variable is unset or empty.
    package static func value(_ name: String) -> String? {
        getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
    }

    /// The folder that holds `sign/` or `watch/`.
    package static func home(chosen: String?) throws -> String {
        let dataHome: String? = value("XDG_DATA_HOME") ?? value("HOME").map { "\($0)/.local/share" }
        guard let home = chosen ?? value("COLDPAIR_HOME") ?? dataHome.map({ "\($0)/coldpair" }), !home.isEmpty else {
            throw Failure(.usage, "no home folder is set", next: "Give \(option: "home DIR"), or set COLDPAIR_HOME")
        }
        return home
    }
}
