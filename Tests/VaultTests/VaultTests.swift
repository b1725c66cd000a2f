import Codecs
import Envelope
import Ethereum
import Failures
import Keys
import Platform
import Review
import TestSupport
import Testing

@testable import Vault

private func withVault(_ body: (Vault) throws -> Void) throws {
    try withTemporaryFolder { folder in
        let home = Home(under: folder.path) { Issue.record("\($0)") }
        let vault = try Vault(startingIn: home, password: Secret(copying: "password".utf8), cost: .light)
        _ = try vault.add([("key", Keyring(.key(PrivateKey(Secret(copying: Bytes(repeating: 0x46, count: 32))))))])
        try body(vault)
    }
}

private let payee = Address(constant: "0x3535353535353535353535353535353535353535")

private func reviewedBatch(in vault: Vault, paying payments: [(nonce: UInt64, wei: UInt64)], to: Address = payee) throws
    -> ReviewedBatch
{
    let requests = payments.map { nonce, wei in
        let transaction = Transaction(
            kind: .feeMarket, chainID: 1, nonce: nonce, call: Call(to: to, value: UInt256(wei)), gas: 21000,
            fees: .init(cap: 2, tip: 1))
        return Request(from: vault.manifest.wallets[0].address, payload: .transaction(transaction))
    }
    return try ReviewedBatch(requests, against: vault.snapshot)
}

private func noPassphrase(_ name: String) throws -> Secret { throw Failure(.usage, "none is needed", next: "None") }

@Test func everyChangedByteOfTheManifestFailsItsCheck() throws {
    try withVault { vault in
        let sealed = vault.snapshot.sealedManifest
        #expect(try Manifest.isAuthentic(sealed, under: vault.key))
        for place in sealed.indices {
            var bytes = sealed
            bytes[place] ^= 0x20
            let verdicts = try [bytes, Bytes(sealed[..<place])].map { try Manifest.isAuthentic($0, under: vault.key) }
            #expect(verdicts == [false, false])
        }
    }
}

@Test func anImportNumbersNewWalletsAndNamesWhoHoldsADuplicate() throws {
    func keyring(_ byte: UInt8) throws -> Keyring {
        try Keyring(.key(PrivateKey(Secret(copying: Bytes(repeating: byte, count: 32)))))
    }
    try withVault { vault in
        try vault.rename("key", to: "OLD-2")
        var plan = ImportPlan(stem: "old", beside: vault.manifest.wallets)
        let outcomes = try [1, 0x46, 1, 2].map { try plan.add(keyring($0)) }
        #expect(outcomes == [.added, .alreadyInVault(name: "OLD-2"), .alreadyInPlan(name: "old-1"), .added])
        #expect(plan.newWallets.map(\.name) == ["old-1", "old-3"])
    }
}

@Test func theVaultItselfRefusesADangerThatWasNotAccepted() throws {
    try withVault { vault in
        let burning = try reviewedBatch(in: vault, paying: [(0, 1)], to: .zero)
        expectFailure(.danger, mentioning: "burn-address") {
            _ = try vault.sign(burning, allowing: [.highFee], passphrase: noPassphrase)
        }
        let result = try vault.sign(burning, allowing: [.burnAddress], passphrase: noPassphrase)
        guard case .signed(let responses) = result else { throw Failure(.usage, "nothing was signed", next: "None") }
        #expect(responses.count == 1)
    }
}

@Test func noSignatureLeavesOnAReviewThatAnotherSignerHasOutdated() throws {
    try withVault { vault in
        let reviewed = try reviewedBatch(in: vault, paying: [(0, 1)])
        try Vault(unlocking: vault.snapshot, password: Secret(copying: "password".utf8)).refillBudgets()
        #expect(try vault.sign(reviewed, allowing: [], passphrase: noPassphrase) == .reviewOutdated)
        #expect(try vault.home.requiredSnapshot().journal.entries().allSatisfy { $0.signature == nil })
    }
}

@Test(arguments: 1...3 as ClosedRange<UInt64>)
func aBudgetIsChargedTheLargestAtEachNonceHoweverTheRequestsAreBatched(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    try withVault { vault in
        let text = #"{"limits": [{"chainId": 1, "budget": "0.000000000000001"}]}"#
        let policy = try Policy(written: JSON(parsing: Bytes(text.utf8)), tokens: [])
        try vault.apply(vault.manifest.trust.setting(policy)) { $0.trust.setting(policy) }
        var largest: [UInt64: UInt64] = [:]
        for _ in 0..<12 {
            let payments = (0..<random.int(in: 1...4)).map { _ in
                (nonce: UInt64(random.int(in: 0...7)), wei: UInt64(random.int(in: 1...250)))
            }
            let wouldBe = largest.merging(payments.map { ($0.nonce, $0.wei) }, uniquingKeysWith: max)
            let proposed = try reviewedBatch(in: vault, paying: payments)
            let isRefused = proposed.review.findings.contains { $0.code == .policy }
            #expect(isRefused == (wouldBe.values.reduce(0, +) > 1000))
            guard !isRefused else { continue }
            _ = try vault.sign(proposed, allowing: [.nonceReuse], passphrase: noPassphrase)
            largest = wouldBe
            let left = try vault.manifest.spending.remaining(under: #require(policy.limits?.first))
            #expect(left == UInt256(1000 - largest.values.reduce(0, +)))
        }
    }
}

struct SafeBudgetTests {
    let safe = Address(constant: "0xe5412d8357d7778086c277C59A688D77d0BdE52a")

    func paying(_ wei: UInt64, safeNonce: UInt64 = 0) -> SafeTransaction {
        SafeTransaction(safe: safe, chainID: 1, nonce: safeNonce, call: SafeCall(target: payee, value: UInt256(wei)))
    }

    func sending(_ call: Call, gasPrice: UInt256 = 2) -> Payload {
        .transaction(
            Transaction(
                kind: .feeMarket, chainID: 1, nonce: 0, call: call, gas: 99000, fees: .init(cap: gasPrice, tip: 1)))
    }

    /// Signs one after another, and returns what each took from a general budget.
    func costs(of payloads: (_ owner: Address) throws -> [Payload]) throws -> [UInt256] {
        var costs: [UInt256] = []
        try withVault { vault in
            let text = #"{"limits": [{"chainId": 1, "token": "eth", "budget": "1"}]}"#
            let policy = try Policy(written: JSON(parsing: Bytes(text.utf8)), tokens: [])
            try vault.apply(vault.manifest.trust.setting(policy)) { $0.trust.setting(policy) }
            let (limit, owner) = (try #require(policy.limits?.first), vault.manifest.wallets[0].address)
            for payload in try payloads(owner) {
                let before = vault.manifest.spending.remaining(under: limit) ?? 0
                let batch = try ReviewedBatch([Request(from: owner, payload: payload)], against: vault.snapshot)
                _ = try vault.sign(batch, allowing: [.nonceReuse], passphrase: noPassphrase)
                costs.append(before.minus(vault.manifest.spending.remaining(under: limit) ?? 0) ?? .max)
            }
        }
        return costs
    }

    @Test func aSafeNonceCountsOnceAtItsLargest() throws {
        let transactions = [paying(5), paying(3), paying(9), paying(5, safeNonce: 1)]
        #expect(try costs { _ in try transactions.map { .typedData(try $0.typedData()) } } == [5, 0, 4, 5])
    }

    @Test func aRelayOfWhatWasNotSignedHereCostsOnce() throws {
        let relay = paying(5).execution(with: [])
        #expect(try costs { _ in [sending(relay), sending(relay, gasPrice: 3)] } == [5, 0])
    }

    @Test func aFreeRelayPaysForNothingElseAtItsNonce() throws {
        let costs = try costs { owner in
            [
                .typedData(try paying(5).typedData()), sending(paying(5).execution(with: [])),
                sending(Call(to: payee, value: 5)), sending(paying(5).execution(with: [.init(approvalBy: owner)])),
            ]
        }
        #expect(costs == [5, 0, 5, 5])
    }
}
