import Codecs
import Ethereum
import Failures
import TestSupport
import Testing

@Suite(.needsVectors) struct TransactionVectorTests {
    /// A typed transaction with chain id 0 is refused, since tools disagree on what it means.
    @Test(arguments: [
        ("Legacy", Transaction.Kind.legacy), ("Eip155", .legacy), ("Berlin", .accessList), ("London", .feeMarket),
    ])
    func ethersForms(form: String, kind: Transaction.Kind) throws {
        var checked = 0
        for vector in try Vectors.cases("transactions/ethers-transactions.json")
        where vector["unsigned\(form)"] != .string("") {
            let unsigned = try vector.required("unsigned\(form)") { try $0.data() }
            let expected = try transaction(vector.required("transaction"), kind: kind, hasChain: form != "Legacy")
            guard expected.chainID ?? 0 != 0 || form == "Legacy" else {
                expectFailure(.malformed, mentioning: "id 0") { try Transaction(unsignedBytes: unsigned) }
                continue
            }
            let raw = try vector.required("signed\(form)") { try $0.data() }
            let signed = try SignedTransaction(raw: raw)
            #expect(expected.unsignedBytes == unsigned)
            #expect(try Transaction(unsignedBytes: unsigned) == expected)
            #expect(try Transaction(json: expected.json) == expected)
            #expect(signed.transaction == expected && signed.raw == raw)
            #expect(try Transaction.isSigned(raw) && !Transaction.isSigned(unsigned))
            checked += 1
        }
        #expect(checked > 200)
    }

    @Test func blobTransactionsAreRefusedByName() throws {
        let blobs = try Vectors.cases("transactions/ethers-transactions.json").compactMap { vector in
            try vector.optional("unsignedCancun") { Hex.decode(prefixed: try String(json: $0)) } ?? nil
        }
        #expect(blobs.count == 64)
        for bytes in blobs { expectFailure(.unsupported, mentioning: "blob") { try Transaction(unsignedBytes: bytes) } }
    }

    @Test func ethereumTests() throws {
        for vector in try Vectors.cases("transactions/ethereum-tests.json") {
            let name: Comment = "\(try vector.required("name", String.init(json:)))"
            let raw = try vector.required("txbytes") { try $0.data() }
            guard try vector.required("valid") else {
                #expect(throws: Failure.self, name) { try validated(raw) }
                continue
            }
            let verified = try validated(raw)
            #expect(try verified.sender == vector.required("sender"), name)
            #expect(try verified.hash == vector.required("hash"), name)
            #expect(
                try verified.transaction.intrinsicGas(under: .beforeAmsterdam)
                    == vector.required("intrinsicGas") { try $0.smallQuantity() },
                name)
        }
    }

    @Test func authorizations() throws {
        for vector in try Vectors.cases("transactions/eip7702.json", under: "authorizations") {
            let signed = try SignedAuthorization(
                json: only(["chainId", "address", "nonce", "yParity", "r", "s"], of: vector))
            #expect(try signed.authorization.signingHash == vector.required("signingHash"))
            #expect(try signed.authority == vector.required("authority", Address.init(json:)))
        }
    }

    @Test func delegatingTransactions() throws {
        for vector in try Vectors.cases("transactions/eip7702.json", under: "transactions") {
            let verified = try VerifiedTransaction(SignedTransaction(raw: vector.required("signed") { try $0.data() }))
            #expect(try verified.transaction.unsignedBytes == vector.required("unsigned") { try $0.data() })
            #expect(try verified.transaction.signingHash == vector.required("signingHash"))
            #expect(try verified.sender == vector.required("sender"))
            #expect(try verified.hash == vector.required("hash"))
            #expect(try Transaction(json: verified.transaction.json) == verified.transaction)
        }
    }

    /// All that a node on chain 1 checks before it looks at its state.
    private func validated(_ raw: Bytes) throws -> VerifiedTransaction {
        let verified = try VerifiedTransaction(SignedTransaction(raw: raw))
        if let rule = verified.transaction.brokenRule(under: .beforeAmsterdam) { throw Failure.malformed(rule) }
        guard verified.transaction.chainID ?? 1 == 1 else { throw Failure.malformed("it is for another chain") }
        return verified
    }

    private func only(_ keys: [String], of json: JSON) throws -> JSON {
        .object(try json.members().filter { keys.contains($0.key) })
    }

    private func transaction(_ json: JSON, kind: Transaction.Kind, hasChain: Bool) throws -> Transaction {
        func number(_ key: String) throws -> UInt256 { try json.optional(key) { try $0.looseQuantity() } ?? 0 }
        return try Transaction(
            kind: kind, chainID: hasChain ? ChainID(number("chainId").narrowed()) : nil,
            nonce: number("nonce").narrowed(),
            call: Call(json: json), gas: number("gasLimit").narrowed(),
            fees: kind.hasTip
                ? .init(cap: number("maxFeePerGas"), tip: number("maxPriorityFeePerGas"))
                : .init(gasPrice: number("gasPrice")),
            accessList: kind == .legacy ? [] : json.optional("accessList") ?? [])
    }
}

struct TransactionTests {
    /// EIP-155's example.
    static let example = """
        "chainId": "0x1", "nonce": "0x9", "to": "0x3535353535353535353535353535353535353535", "gas": "0x5208",
        "value": "0xde0b6b3a7640000", "gasPrice": "0x4a817c800"
        """

    func parse(_ members: String) throws -> Transaction {
        try Transaction(json: JSON(parsing: Bytes("{\(members)}".utf8)))
    }

    @Test func signingHashIsEIP155s() throws {
        #expect(
            "\(try parse(Self.example).signingHash)"
                == "0xdaf5a779ae972f972197303d7b574746c7ef83eadac0f2791ad23db92e4c8e53")
    }

    @Test(arguments: [
        (#""maxFeePerBlobGas": "0x1""#, FailureCode.unsupported, "blob"),
        (#""type": "0x7e""#, .unsupported, "type 126"),
        (#""gasLimit": "0x1""#, .malformed, "gasLimit"), (#""data": "0x01", "input": "0x02""#, .malformed, "differ"),
        (#""type": "0x0", "accessList": []"#, .malformed, "accessList"),
        (#""maxFeePerGas": "0x1", "maxPriorityFeePerGas": "0x1""#, .malformed, "gasPrice"),
    ])
    func refusesWhatWouldNotBeSigned(members: String, code: FailureCode, words: String) {
        expectFailure(code, mentioning: words) { try parse("\(Self.example), \(members)") }
    }

    @Test func intentIgnoresNonceAndPriceOnly() throws {
        let payment = try parse(Self.example)
        var other = payment
        (other.nonce, other.gas, other.fees) = (1, 30_000, .init(gasPrice: 5))
        #expect(other.intent == payment.intent)
        other.call.value = 1
        #expect(other.intent != payment.intent)
    }

    /// So no two byte strings show as one transaction.
    @Test func whateverDecodesEncodesToTheSameBytes() throws {
        var generator = SeededGenerator(seed: 3)
        var transaction = try parse(Self.example)
        transaction.call.data = generator.bytes(count: 60)
        var outcomes: Set<Bool> = []
        for kind in [Transaction.Kind.legacy, .accessList, .feeMarket, .delegating] {
            transaction.kind = kind
            for _ in 0..<500 {
                var bytes = transaction.unsignedBytes
                bytes[generator.int(in: 0...bytes.count - 1)] = generator.bytes(count: 1)[0]
                do {
                    let decoded = try Transaction(unsignedBytes: bytes)
                    #expect(decoded.unsignedBytes == bytes)
                    outcomes.insert(true)
                } catch is Failure {
                    outcomes.insert(false)
                }
            }
        }
        #expect(outcomes == [true, false])
    }

    @Test func aNodeMayReportTheParityWithoutV() throws {
        let transaction = Transaction(
            kind: .feeMarket, chainID: 1, nonce: 0, call: Call(to: .zero), gas: 21_000, fees: .init(cap: 2, tip: 1))
        let reported = transaction.json.merging(["yParity": "0x1", "r": "0x2", "s": "0x3"])
        #expect(try SignedTransaction(reported: reported).signature == Signature(r: 2, s: 3, isYOdd: true))
    }
}
