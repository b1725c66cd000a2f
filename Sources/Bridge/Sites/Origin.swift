import Codecs
import Database
import Failures

/// Who calls the bridge: a web origin as browsers write it, or `local` for programs that send none.
package struct Origin: Hashable, Sendable, TextValue, Storable {
    package static let local = Origin(canonical: "local")

    package let description: String

    private init(canonical: String) { description = canonical }

    /// Takes any URL of the site, as people copy it from the address bar.
    package init(parsing text: String) throws {
        guard let canonical = text == "local" ? text : Self.canonical(text.lowercased()) else {
            throw Failure(
                .usage, "\(text.quoted) is not an origin",
                next: "Write it as https://HOST or http://HOST:PORT, in ASCII, or as local for programs on this machine"
            )
        }
        self.init(canonical: canonical)
    }

    /// Fails unless a browser could have written the text. No page can pass for `local`, and sandboxed pages all say `null`.
    package init?(statedByBrowser text: String) {
        guard Self.canonical(text) == text else { return nil }
        self.init(canonical: text)
    }

    private static func canonical(_ url: String) -> String? {
        let defaultPorts: [Substring: UInt16] = ["http": 80, "https": 443]
        let pattern = #/(https?)://([a-z0-9._-]{1,253}|\[[0-9a-f:]{2,39}\])(?::([0-9]{1,5}))?(?:[/?#].*)?/#
        guard let (_, scheme, host, digits) = url.wholeMatch(of: pattern.matchingSemantics(.unicodeScalar))?.output,
            let port = digits == nil ? defaultPorts[scheme] : digits.flatMap({ UInt16($0) })
        else { return nil }
        return "\(scheme)://\(host)" + (port == defaultPorts[scheme] ? "" : ":\(port)")
    }
}
