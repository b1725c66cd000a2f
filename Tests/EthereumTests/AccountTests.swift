import Codecs
import Ethereum
import Failures
import TestSupport
import Testing

struct AddressTests {
    /// ERC-55's own examples.
    @Test(arguments: [
        "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed", "0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359",
        "0x52908400098527886E0F7030069857D2E4169EE7", "0xde709f2102306220921060314715629080e2fb77",
    ])
    func writesTheChecksum(text: String) throws {
        #expect(try Address(parsing: text.lowercased()).description == text)
        #expect(try Address(parsing: text).description == text)
    }

    @Test(arguments: [
        ("0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAe", FailureCode.badAddress),
        ("5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed", .badAddress),
        ("0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAeg", .badAddress),
        ("0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAeD", .badChecksum),
    ])
    func refusesDamage(text: String, code: FailureCode) {
        expectFailure(code) { try Address(parsing: text) }
    }

    @Test func knowsWhereAContractIsCreated() throws {
        let sender = try Address(parsing: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
        #expect("\(Address(createdBy: sender, nonce: 0))" == "0x5FbDB2315678afecb367f032d93F642f64180aa3")
    }

    @Test(.needsVectors) func builtInTokensAgreeWithTheTokenList() throws {
        let listed = try Vectors.cases("tokenlists/cowswap.tokenlist.json", under: "tokens").map(Token.init(json:))
        let shared = Token.builtIn.compactMap { token in
            listed.first { $0.chainID == token.chainID && $0.address == token.address }.map { (token, $0) }
        }
        #expect(shared.count >= 28)
        for (ours, theirs) in shared { #expect(ours == theirs) }
    }
}

@Suite(.needsVectors) struct XpubTests {
    @Test func readsWritesAndDerives() throws {
        var derived = 0
        for vector in try Vectors.cases("hd/bip32.json", under: "valid") {
            let texts: [String] = try vector.required("chains") { try $0.elements { try $0.required("xpub") } }
            let xpubs = try texts.map(Xpub.init(parsing:))
            #expect(try xpubs.map { try $0.text() } == texts)
            for (parent, child) in zip(xpubs, xpubs.dropFirst()) {
                if child.index >= DerivationPath.hardened {
                    expectFailure(.badKey) { try parent.extendedKey.child(child.index) }
                } else {
                    #expect(try parent.extendedKey.child(child.index) == child.extendedKey)
                    derived += 1
                }
            }
        }
        #expect(derived == 6)
    }

    @Test func refusesInvalidKeys() throws {
        for vector in try Vectors.cases("hd/bip32.json", under: "invalid") {
            expectFailure(.badKey, "\(vector)") { try Xpub(parsing: vector.required("key")) }
        }
    }

    @Test func namesAPrivateKeyWithoutQuotingIt() throws {
        let chains: [JSON] = try Vectors.cases("hd/bip32.json", under: "valid")[0].required("chains")
        #expect(throws: Failure.privateKeyOnline) { try Xpub(parsing: chains[0].required("xprv")) }
    }
}

struct PaymentLinkTests {
    static let payee = "0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359"
    static let token = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"

    @Test(arguments: [
        ("ethereum:\(payee)", "ethereum:\(payee)"),
        ("ethereum:\(payee.lowercased())?value=2.014e18", "ethereum:\(payee)?value=2014000000000000000"),
        ("ethereum:\(payee)?label=Order%2042&value=5&Message=a&label=b&utm_source=c", "ethereum:\(payee)?value=5"),
        ("ethereum://\(payee)/?value=2e%2B3", "ethereum:\(payee)?value=2000"),
        ("Ethereum:pay-\(payee)@61?gas=21000&value=5", "ethereum:\(payee)@61?value=5"),
        (
            "ethereum:\(token)@1/transfer?uint256=1e6&address=\(payee)",
            "ethereum:\(token)@1/transfer?address=\(payee)&uint256=1000000"
        ),
    ])
    func reads(text: String, meaning: String) throws {
        #expect(try PaymentLink(parsing: text).description == meaning)
    }

    @Test(arguments: [
        ("ethereum:alice.eth", "a name"), ("ethereum:\(payee)@main", "chain id"),
        ("ethereum:\(payee)?value=1.5", "whole number"), ("ethereum:\(payee)?value=1e999", "whole number"),
        ("ethereum:\(payee)?value=1&value=2", "repeats"), ("ethereum:\(payee)?amount=1", "unknown parameter"),
        ("ethereum:\(payee)?data=0x01", "unknown parameter"), ("ethereum:\(payee)?chainId=5", "unknown parameter"),
        ("ethereum:\(token)/approve?address=\(payee)", "no payment"),
        ("ethereum:\(token)/transfer?uint256=1", "no recipient"),
        ("ethereum:\(token)/transfer?address=\(payee)&value=1", "both"),
    ])
    func refuses(text: String, reason: String) {
        expectFailure(.malformed, mentioning: reason) { try PaymentLink(parsing: text) }
    }
}
