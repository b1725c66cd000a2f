import Codecs
import Ethereum
import Failures
import TestSupport
import Testing

/// The values are the examples of ENSIP-1 and ENSIP-23.
@Test func aNameIsHashedAndEncodedAsENSDoes() throws {
    let hash = "0xde9b09fd7c5f901e23a3f19fecc54828e9c848539801e86591bd9801b019f84f"
    #expect(try ENSName(parsing: "Foo.ETH").namehash.description == hash)
    #expect(try ENSName(parsing: "my.name.eth").dnsEncoded.hex == "026d79046e616d650365746800")
}

@Test(arguments: [
    ("k\u{456}m.eth", FailureCode.unsupported), ("\u{212a}im.eth", .unsupported), ("kim..eth", .badAddress),
    ("k_m.eth", .badAddress), ("xn--km-hia.eth", .badAddress), ("k/m.eth", .badAddress),
])
func aNameOutsideThePlainRuleIsRefused(text: String, code: FailureCode) {
    expectFailure(code) { try ENSName(parsing: text) }
}
