import Codecs

extension String {
    /// Maps Cyrillic and Greek capitals, and some signs, to the Latin letters that they pass for.
    private static let homoglyphs = Dictionary(
        keepingFirst: zip(
            "АВСЕНІЈКМОРЅТХУԁΑΒΕΗΙΚΜΝΟΡΤΧΥΖ₮01ՍԀ".unicodeScalars, "ABCEHIJKMOPSTXYDABEHIKMNOPTXYZTOIUD".unicodeScalars))

    /// A token symbol as a hasty reader takes it: in capitals, without look-alike letters, spaces, marks or hidden
    /// signs. Two symbols clash if their skeletons are equal.
    public var skeleton: String {
        // Lowering first turns signs such as the kelvin into plain letters.
        let scalars: [Unicode.Scalar] = lowercased().uppercased().unicodeScalars.map { Self.homoglyphs[$0] ?? $0 }
        return String(
            UnicodeScalarView(scalars.filter { $0.isASCII && Character($0).isLetter || Character($0).isNumber }))
    }
}
