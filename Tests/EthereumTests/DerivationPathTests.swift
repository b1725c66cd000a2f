import Ethereum
import Failures
import Testing

@Test(arguments: [
    ("m", "m"), ("m/0", "m/0"), ("m/44'/60h/0H/0/007", "m/44'/60'/0'/0/7"), ("m/2147483647'", "m/2147483647'"),
])
func aPathIsReadInEachSpelling(text: String, canonical: String) throws {
    #expect(try DerivationPath(parsing: text).description == canonical)
}

@Test(arguments: [
    "", "M/0", "m/", "m//0", "m0", "/0", "44'/60'", "m/'", "m/0''", "m/0'1", "m/+1", "m/-1", "m/ 1", "m/1 ", "m/٣",
    "m/2147483648", "m/4294967296'",
])
func anythingElseIsNoPath(text: String) {
    #expect(throws: Failure.self) { try DerivationPath(parsing: text) }
}
