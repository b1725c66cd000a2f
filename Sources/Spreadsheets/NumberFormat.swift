import Failures

/// What an `.xlsx` cell's format makes of its number, as far as that changes its meaning.
enum NumberFormat: Equatable {
    case plain
    case money(sign: String)
    /// At least this many digits are shown before the decimal mark.
    case padded(to: Int)
    /// A comma after the last digit divides what is shown by a thousand.
    case scaled
    case percentage
    case date

    /// The formats that a file names by number alone (ECMA-376, part 1, 18.8.30).
    init(builtIn id: Int) {
        switch id {
        // These show the currency of the reader's own region.
        case 5...8, 42, 44: self = .money(sign: "¤")
        case 9, 10: self = .percentage
        case 14...22, 27...36, 45...47, 50...58: self = .date
        default: self = .plain
        }
    }

    /// Reads a code such as `#,##0.00 [$€-407]` or `dd/mm/yyyy`, as far as it is for positive numbers.
    init(code: String) {
        var (literals, symbols): (String, String) = ("", "")
        var rest: Substring = code[...]
        while let character = rest.popFirst(), character != ";" {
            switch character {
            case "\"", "[":
                let inside: Substring = rest.prefix { $0 != (character == "[" ? "]" : "\"") }
                rest = rest[inside.endIndex...].dropFirst()
                // A bracket holds a colour or a condition, or else `$`, a currency and a region.
                if character == "\"" { literals += inside }
                if character == "[", inside.first == "$" { literals += inside.dropFirst().prefix { $0 != "-" } }
            case "\\": literals += rest.popFirst().map(String.init) ?? ""
            case "_", "*": rest = rest.dropFirst()
            case _ where character.isCurrencySymbol: literals.append(character)
            default: symbols += character.lowercased()
            }
        }
        // Every cell of the format gets the sign, so a long one is cut.
        let sign = String(literals.filter { $0.isCurrencySymbol || $0.isLetter }.prefix(16))
        let digitCount: Int =
            symbols.prefix { $0 != "." && $0 != "e" }.count(where: \.isNumber) + literals.count(where: \.isNumber)
        if symbols.replacing("general", with: "").contains(where: "ymdhs".contains) {
            self = .date
        } else if symbols.contains("%") {
            self = .percentage
        } else if Self.scales(symbols) {
            self = .scaled
        } else if !sign.isEmpty {
            self = .money(sign: sign)
        } else {
            self = digitCount > 1 ? .padded(to: digitCount) : .plain
        }
    }

    /// A comma between two digits only groups them.
    private static func scales(_ symbols: String) -> Bool {
        zip(symbols, (symbols + " ").dropFirst()).contains { $0 == "," && !"0#?".contains($1) }
    }

    /// The format of each cell style, in the order by which cells name them.
    static func ofCellStyles(in part: String, of archive: ZipArchive) throws -> [NumberFormat] {
        var declared: [Int: NumberFormat] = [:]
        var formats: [NumberFormat] = []
        var section: String?
        try archive.readXML(part) { event in
            switch event {
            case .start(let name, _) where name == "numFmts" || name == "cellXfs": section = name
            case .end(let name) where name == section: section = nil
            case .start("numFmt", let format) where section == "numFmts":
                declared[Int(format["numFmtId"] ?? "") ?? 0] = NumberFormat(code: format["formatCode"] ?? "")
            case .start("xf", let style) where section == "cellXfs":
                let id: Int = Int(style["numFmtId"] ?? "") ?? 0
                formats.append(declared[id] ?? NumberFormat(builtIn: id))
                try Limit.values.check(formats.count)
            default: break
            }
        }
        return formats
    }
}
