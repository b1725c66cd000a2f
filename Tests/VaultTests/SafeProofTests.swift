import Codecs
import Envelope
import Ethereum
import Failures
import TestSupport
import Testing

@testable import Vault

struct SafeProofTests {
    @Test(.needsVectors) func realSafesAreProvenUnlessOtherCodeRanInThem() throws {
        for vector in try Vectors.cases("safe/creations.json") {
            let creation = try SafeCreation(
                factory: vector.required("factory"), singleton: vector.required("singleton"),
                initializer: vector.required("initializer") { try $0.data() }, saltNonce: vector.required("saltNonce"),
                isChainSpecific: false)
            let card = try SafeCard(
                chainID: vector.optional("chainId") ?? 1, address: vector.required("safe"),
                owners: vector.required("owners"), threshold: vector.required("threshold"), creation: creation)
            #expect(creation.address(on: card.chainID) == card.address)
            #expect(card.isProven.json == vector["provesOwners"], "\(card.address)")
        }
    }

    func example() throws -> SafeCard {
        try SafeCard(json: JSON(parsing: Repository.read("formats/safe.example.json")))
    }

    @Test func aProofCoversTheOwnersInAnyOrderAndTheThreshold() throws {
        let card = try example()
        func isProven(_ change: JSON) throws -> Bool { try SafeCard(json: card.json.merging(change)).isProven }
        #expect(try isProven(["owners": Array(card.owners.reversed())]))
        #expect(try !isProven(["threshold": 3]) && !isProven(["owners": Array(card.owners.dropLast())]))
    }

    @Test func anAddressAtWhichNoSafeCanEverStandIsRefused() throws {
        let card = try example()
        let real = try #require(card.creation)
        for owners in [card.owners + [.zero], card.owners + card.owners, [card.owners[0]]] {
            let creation = SafeCreation(
                factory: real.factory, singleton: real.singleton,
                initializer: SafeCreation.initializer(owners: owners, threshold: 2, fallbackHandler: .zero),
                saltNonce: 0, isChainSpecific: false)
            let forged = SafeCard(
                chainID: 1, address: try #require(creation.address(on: 1)), owners: card.owners, threshold: 2,
                creation: creation)
            expectFailure(.mismatch, mentioning: "no Safe can") { try forged.checkNotForged() }
        }
    }
}
