import Codecs
import Testing

@testable import Spreadsheets

@Test(arguments: [
    ("4200", "4200"), ("4200.5500000000002", "4200.55"), ("1.1000000000000001", "1.1"), ("1E-07", "0.0000001"),
    ("1.125", "1.125"), ("0", "0"), ("0.05", "0.05"), ("-2.5", "-2.5"), ("1.2E+14", "120000000000000"),
    ("1234567.1234567", "1234567.1234567"),
])
func aStoredNumberReadsAsItWasTyped(stored: String, typed: String) throws {
    let cell = try Cell.number(stored, sign: nil)
    #expect(cell.text == typed)
    #expect(cell.kind == .number(sign: nil))
}

/// The first two are what openpyxl and LibreOffice keep of 1.123456789012345678.
@Test(arguments: ["1.123456789012346", "1.12345678901235", "0.7999999999999999", "1E+18", "4166.66666666667"])
func aNumberThatMayHaveLostDigitsIsMarked(stored: String) throws {
    #expect(try Cell.number(stored, sign: nil).kind == .rounded)
}

@Test(arguments: [
    ("General", NumberFormat.plain), ("#,##0.00;[Red]-#,##0.00", .plain), ("0.00E+00", .plain), ("@", .plain),
    ("\"$\"#,##0.00", .money(sign: "$")), (#"#,##0.00\ [$€-407]"#, .money(sign: "€")),
    (#"_("$"* #,##0.00_)"#, .money(sign: "$")), (#"0.00 "ETH""#, .money(sign: "ETH")), ("0.0%", .percentage),
    (#"dd\.mm\.yyyy"#, .date), ("[$-409]mmm-yy", .date), ("0.0,", .scaled), (#"#,##0,,"M""#, .scaled),
    ("0,.0", .scaled), ("0000", .padded(to: 4)), (#""2026-"000"#, .padded(to: 7)),
])
func aFormatTellsWhatANumberMeans(code: String, format: NumberFormat) {
    #expect(NumberFormat(code: code) == format)
}

@Test(arguments: [
    ("4200", "4,200.00", CellKind.number(sign: nil)), ("4200", "4.200", .number(sign: nil)),
    ("1234567", "1 234 567", .number(sign: nil)),
    ("0.5", "0,50", .number(sign: nil)), ("4200", "4.2E+03", .number(sign: nil)), ("4200", "###", .number(sign: nil)),
    ("4200", "4.2", .scaled), ("420", "0.420", .scaled), ("2", "0.00", .scaled),
    ("42", "0042", .number(sign: nil, isPadded: true)),
])
func theTextShownTellsOfAFormat(stored: String, shown: String, kind: CellKind) throws {
    #expect(try Cell.number(stored, sign: nil).shown(as: shown).kind == kind)
}
