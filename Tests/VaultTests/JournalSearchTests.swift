import Codecs
import Envelope
import Ethereum
import Keys
import TestSupport
import Testing

@testable import Review
@testable import Vault

/// Draws requests from so few senders, nonces, payees and references that they often clash, and often do not.
private struct RequestSource {
    var random: SeededGenerator
    private let safe = Address(constant: "0xe5412d8357d7778086c277C59A688D77d0BdE52a")
    private let token = Address(constant: "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48")

    init(seed: UInt64) { random = SeededGenerator(seed: seed) }

    mutating func request() throws -> Request {
        let from = try Address(bytes: Bytes(repeating: UInt8(random.int(in: 0xa1...0xa2)), count: 20))
        var claims = Claims(reference: reference())
        if random.int(in: 0...3) == 0 { claims.payout = PayoutClaims(name: "Name \(random.int(in: 0...5))") }
        let payload: Payload
        switch random.int(in: 0...11) {
        case 0: payload = .personalMessage([UInt8(random.int(in: 0...2))])
        case 1:
            claims.rows = [Claims.Row(reference: reference())]
            payload = .typedData(try safeTransaction().typedData())
        case 2:
            claims.safeNonce = UInt64(random.int(in: 0...3))
            let signatures: [SafeSignature] = random.int(in: 0...1) == 0 ? [] : [.init(approvalBy: from)]
            payload = transaction(try safeTransaction().execution(with: signatures))
        case 3: payload = transaction(Call(to: from))
        case 4, 5:
            let selector: Bytes = random.int(in: 0...2) == 0 ? [0x09, 0x5e, 0xa7, 0xb3] : [0xa9, 0x05, 0x9c, 0xbb]
            payload = transaction(Call(to: token, data: try selector + payee().word + amount().word))
        default: payload = transaction(Call(to: try payee(), value: amount()))
        }
        return Request(from: from, payload: payload, claims: claims)
    }

    private mutating func transaction(_ call: Call) -> Payload {
        let nonce: UInt64 = random.int(in: 0...30) == 0 ? .max : UInt64(random.int(in: 0...40))
        let fees = Transaction.Fees(cap: UInt256(UInt64(random.int(in: 2...3))), tip: 1)
        let chainID: ChainID = random.int(in: 0...4) == 0 ? 10 : 1
        return .transaction(
            Transaction(kind: .feeMarket, chainID: chainID, nonce: nonce, call: call, gas: 99000, fees: fees))
    }

    private mutating func safeTransaction() throws -> SafeTransaction {
        let call = SafeCall(target: try payee(), value: amount())
        return SafeTransaction(safe: safe, chainID: 1, nonce: UInt64(random.int(in: 0...3)), call: call)
    }

    /// Payees that differ only in the middle are look-alikes.
    private mutating func payee() throws -> Address {
        var bytes = Bytes(repeating: UInt8(random.int(in: 0x11...0x20)), count: 20)
        if random.int(in: 0...5) == 0 { bytes[10] = 0 }
        return try Address(bytes: bytes)
    }

    private mutating func amount() -> UInt256 { UInt256(UInt64(random.int(in: 1...3))) }

    private mutating func reference() -> String? {
        random.int(in: 0...2) == 0 ? nil : "\(random.int(in: 0...3) == 0 ? "INV" : "inv")-\(random.int(in: 0...30))"
    }
}

@Test(arguments: 1...6 as ClosedRange<UInt64>)
func searchingTheJournalGivesTheReviewThatReadingAllOfItGives(seed: UInt64) throws {
    var source = RequestSource(seed: seed)
    var manifest = try Manifest(derivation: KeyDerivation.fresh(.light))
    let policy = #"{"limits": [{"chainId": 1, "token": "eth", "budget": "0.000000000000000004"}]}"#
    manifest.trust.policy = try Policy(written: JSON(parsing: Bytes(policy.utf8)), tokens: [])
    var journal = Journal()
    var (codes, skipped) = (Set<Finding.Code>(), 0)
    for time: UInt64 in 0..<60 {
        let requests: [Request] = try (0..<source.random.int(in: 1...3)).map { _ in try source.request() }
        let snapshot = Snapshot(
            home: Home(under: "unused") { _ in }, manifest: manifest, sealedManifest: [], walletFiles: [:],
            journal: journal)
        let searched = try ReviewedBatch(requests, against: snapshot)
        let whole = try ReviewedBatch(requests, against: snapshot, strict: false) { journal, filter in
            skipped += try journal.count - journal.entries(bearingOn: filter).count
            return try journal.entries()
        }
        #expect(searched.review.reviews.map(\.findings) == whole.review.reviews.map(\.findings))
        #expect(searched.review.newRecipients == whole.review.newRecipients)
        #expect(searched.spending.json == whole.spending.json)
        codes.formUnion(whole.review.findings.map(\.code))

        for review in whole.review.reviews {
            let response = Response(to: review.request, signature: Signature(r: 1, s: 1, isYOdd: false))
            let record = SignatureRecord(review, answeredBy: response)
            // Release 0.1.0 wrote only the summary, and knew no Safes.
            let isOld: Bool = source.random.int(in: 0...2) == 0 && record.signing.safeUse == nil
            let old = CBOR.array([.unsigned(time), .text(JournalEntry.summaryTag), record.summary])
            try journal.append(encoded: [
                (isOld ? old : JournalEntry(time: time, event: .signature(record)).cbor).encoded
            ])
        }
        if time % 25 == 24 {
            try journal.append(encoded: [JournalEntry(time: time, event: .change(.repair, "Repaired")).cbor.encoded])
        }
        if time % 7 == 0 { journal = try Journal(journal.bytes, endingAt: journal.head(), at: "journal") }
    }
    // The comparison means something only if entries were passed over, and each check had something to find.
    #expect(skipped > 1000)
    #expect(codes.isSuperset(of: [.nonceReuse, .nonceGap, .paidBefore, .repeatPayment, .lookalikeAddress, .policy]))
}

@Test func anActionFromANewerSignerStopsTheSearchToo() throws {
    let entry: Bytes = CBOR.array([.unsigned(0), .text("sign-later"), .text("")]).encoded
    let unlinked: Bytes = Journal().bytes + UInt32(entry.count).bigEndianBytes + entry
    let journal = try Journal(salvaging: unlinked + OpenSSLHash.sha256.hash(unlinked))
    expectFailure(.newerVersion, mentioning: "sign-later") { try journal.entries(bearingOn: PastFilter(for: [])) }
}
