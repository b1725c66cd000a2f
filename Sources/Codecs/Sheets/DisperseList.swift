import Failures

/// The list that disperse.app takes: on each line an address and an amount, with a space, `=` or `,` between them.
enum DisperseList {
    /// Gives nil for any other text, and for a list that CSV reads alike.
    static func rows(in text: String) throws -> [CSV.Row]? {
        let opening: Substring = text.drop(while: \.isWhitespace).prefix { !isSeparator($0) }
        guard opening.contains("0x") else { return nil }
        let lines: [Substring] = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        guard lines.contains(where: isBeyondCSV) else { return nil }
        let rows: [CSV.Row] = lines.enumerated().compactMap { index, line in
            let (address, _, amount) = parts(of: line)
            return address.isEmpty && amount.isEmpty ? nil : CSV.Row(line: index + 1, cells: [address, amount])
        }
        try Limit.requests.check(rows.count)
        return rows
    }

    private static func isBeyondCSV(_ line: Substring) -> Bool {
        let (address, separator, amount) = parts(of: line)
        return address.contains("0x") && amount.looksNumeric && separator.allSatisfy { $0 == " " || $0 == "=" }
    }

    private static func parts(of line: Substring) -> (address: String, separator: Substring, amount: String) {
        let rest: Substring = line.drop(while: \.isWhitespace)
        let address: Substring = rest.prefix { !isSeparator($0) }
        let separator: Substring = rest[address.endIndex...].prefix(while: isSeparator)
        let amount: String = String(rest[separator.endIndex...]).trimmed
        // In `0x… ,5` the comma may be a decimal mark. The whole line then stands as the amount, and is refused.
        let isInDoubt: Bool = separator.count > 1 && separator.last == ","
        return (String(address), separator, isInDoubt ? String(rest) : amount)
    }

    private static func isSeparator(_ character: Character) -> Bool {
        character.isWhitespace || "=,;".contains(character)
    }
}
