import AddressBook
import Testing

@Test(arguments: ["Kim", "0xKim", "Zoë Smith", String(repeating: "x", count: 100), "ethereum:team"])
func takesAName(_ name: String) { #expect(NameRule.problem(with: name) == nil) }

@Test(arguments: [
    ("", "empty"), (String(repeating: "x", count: 101), "longer"), (" Kim", "space"), ("K\u{200b}im", "invisible"),
    ("0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed", "address"), (String(repeating: "ab", count: 32), "private key"),
    ("test test test test test test test test test test test junk", "words"),
])
func refusesAName(_ name: String, reason: String) { #expect(NameRule.problem(with: name)?.contains(reason) == true) }
