import Codecs
import Ethereum
import Failures

/// Holds what an ERC-4361 request to sign in says.
///
/// The message is read loosely, because servers accept more than the standard does. A slip in the form must not hide
/// the site.
struct SignIn {
    private static let header: String = " wants you to sign in with your Ethereum account:"
    private static let headerWords: [Substring] = header.lowercased().dropLast().split(separator: " ")

    /// The domain, with its scheme if the message has one. It is empty if nothing stands before the header.
    let site: String
    let address: Address?
    let chainID: ChainID?

    /// Finds each place where a person would take the text for a sign-in.
    static func all(in text: String) -> [SignIn] {
        let words: [Substring] = text.split(whereSeparator: \.isWhitespace)
        let lowerCase: [String] = words.map { $0.lowercased() }
        let starts: [Int] = words.indices.filter { lowerCase[$0...].starts(with: headerWords) { $0.hasPrefix($1) } }
        return starts.map { start in
            let before: Substring = start > 0 ? text[..<words[start - 1].endIndex] : ""
            let line: Substring = before.lastIndex(where: \.isNewline).map { before[$0...] } ?? before
            return SignIn(
                site: String(line).trimmed, address: firstAddress(in: lowerCase[start...]),
                chainID: chainID(in: lowerCase[start...]))
        }
    }

    /// An origin that a browser gives has a scheme, and the message need not.
    func isFrom(origin: String) -> Bool {
        let origin: String = origin.lowercased()
        return ["", "https://", "http://"].contains {
            $0 + site.lowercased() == origin || $0 + site.lowercased() + "/" == origin
        }
    }

    private static func firstAddress(in words: ArraySlice<String>) -> Address? {
        let candidates = words.lazy.flatMap { $0.split { !$0.isLetter && !$0.isNumber } }
        return candidates.compactMap { Hex.decode(prefixedOrNot: String($0)).flatMap(Address.init(exactly:)) }.first
    }

    private static func chainID(in words: ArraySlice<String>) -> ChainID? {
        // The statement comes before the fields and may say anything, so the last label counts.
        let label: Int? = words.indices.dropLast(2).last { words[$0] == "chain" && words[$0 + 1] == "id:" }
        return label.flatMap { ChainID(decimal: words[$0 + 2]) }
    }
}

extension SignIn {
    /// Gives nil unless every line is where the standard puts it.
    init?(strictly text: String) {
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
            let chainID = take("Chain ID: ").flatMap({ ChainID(decimal: $0) }), let nonce = take("Nonce: "),
            nonce.count >= 8, nonce.utf8.allSatisfy(\.isLetterOrDigit), take("Issued At: ").map(Self.isTime) == true,
            take("Expiration Time: ").map(Self.isTime) != false, take("Not Before: ").map(Self.isTime) != false
        else { return nil }
        _ = take("Request ID: ")
        if lines.first == "Resources:" { lines = lines.dropFirst().drop { $0.hasPrefix("- ") } }
        let site = String(first.dropLast(Self.header.count))
        guard lines.isEmpty, !site.isEmpty, !site.contains(" ") else { return nil }
        self.init(site: site, address: address, chainID: chainID)
    }

    /// Accepts the date and time of RFC 3339, followed by anything for the fraction and zone.
    private static func isTime(_ text: Substring) -> Bool {
        text.count >= 20
            && zip(text.utf8, "0000-00-00T00:00:00".utf8).allSatisfy {
                $1.isDigit ? $0.isDigit : $0 | 0x20 == $1 | 0x20
            }
    }
}
