import Codecs
import Ethereum

/// An ERC-4361 request to sign in to a site.
struct SignIn {
    private static let header: String = " wants you to sign in with your Ethereum account:"

    /// The domain, with its scheme if the message has one.
    let site: String
    let address: Address
    let chainID: UInt64

    /// Nil unless every line is where the standard puts it.
    init?(_ text: String) {
        guard text.utf8.allSatisfy({ (0x20...0x7e).contains($0) || $0 == 0x0a }) else { return nil }
        var lines: ArraySlice<Substring> = text.split(separator: "\n", omittingEmptySubsequences: false)[...]
        func take(_ label: String) -> Substring? {
            lines.first?.hasPrefix(label) == true ? lines.popFirst()?.dropFirst(label.count) : nil
        }

        guard let first = lines.popFirst(), first.hasSuffix(Self.header), let account = lines.popFirst(),
            let address = Hex.decode(prefixed: String(account)).flatMap(Address.init(exactly:)),
            address.description == account, lines.popFirst() == ""
        else { return nil }
        // The statement is optional, and libraries differ on whether its empty line goes with it.
        if lines.first != "", lines.dropFirst().first == "" { lines.removeFirst() }
        if lines.first == "" { lines.removeFirst() }
        guard take("URI: ")?.contains(":") == true, take("Version: ") == "1",
            let chainID = take("Chain ID: ").flatMap({ UInt64(decimal: $0) }), let nonce = take("Nonce: "),
            nonce.count >= 8, nonce.utf8.allSatisfy(\.isLetterOrDigit), take("Issued At: ").map(Self.isTime) == true,
            take("Expiration Time: ").map(Self.isTime) != false, take("Not Before: ").map(Self.isTime) != false
        else { return nil }
        _ = take("Request ID: ")
        if lines.first == "Resources:" { lines = lines.dropFirst().drop { $0.hasPrefix("- ") } }
        site = String(first.dropLast(Self.header.count))
        guard lines.isEmpty, !site.isEmpty, !site.contains(" ") else { return nil }
        self.address = address
        self.chainID = chainID
    }

    /// Whether a person would take the text for a sign-in.
    static func isImitated(by text: String) -> Bool {
        let start: [Substring] = String(text.unicodeScalars.prefix(1000)).lowercased().split(
            whereSeparator: \.isWhitespace)
        let words: [Substring] = header.lowercased().dropLast().split(separator: " ")
        return start.indices.contains { start[$0...].starts(with: words) { $0.hasPrefix($1) } }
    }

    /// An origin that a browser gives has a scheme, and the message need not.
    func isFrom(origin: String) -> Bool {
        let origin: String = origin.lowercased()
        return ["", "https://", "http://"].contains {
            $0 + site.lowercased() == origin || $0 + site.lowercased() + "/" == origin
        }
    }

    /// The date and time of RFC 3339, then anything for the fraction and zone.
    private static func isTime(_ text: Substring) -> Bool {
        text.count >= 20
            && zip(text.utf8, "0000-00-00T00:00:00".utf8).allSatisfy {
                $1.isDigit ? $0.isDigit : $0 | 0x20 == $1 | 0x20
            }
    }
}
