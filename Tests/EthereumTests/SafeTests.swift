import Codecs
import Ethereum
import TestSupport
import Testing

private let alice = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
private let bob = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")
private let carol = Address(constant: "0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359")
private let safe = Address(constant: "0xe5412d8357d7778086c277C59A688D77d0BdE52a")

private func contract(_ role: SafeContract.Role, _ version: SafeContract.Version = .v1_4_1) throws -> Address {
    try #require(SafeContract.all.first { $0.role == role && $0.version == version }).address
}

/// The addresses are those that Safe's factories gave on the test chain.
struct SafeCreationTests {
    func creation(_ version: SafeContract.Version, singleton: Address? = nil, isChainSpecific: Bool = false) throws
        -> SafeCreation
    {
        let initializer = SafeCreation.initializer(
            owners: [alice, bob, carol], threshold: 2, fallbackHandler: try contract(.fallbackHandler, version))
        return SafeCreation(
            factory: try contract(.proxyFactory, version), singleton: try singleton ?? contract(.singletonL2, version),
            initializer: initializer, saltNonce: 0, isChainSpecific: isChainSpecific)
    }

    @Test(arguments: [
        (SafeContract.Version.v1_3_0, "0xA581DfBE4ed1D667CeDC16c6E47362139237D94f"),
        (.v1_4_1, "0xe5412d8357d7778086c277C59A688D77d0BdE52a"),
        (.v1_5_0, "0x40d1811e09f15e52aE85A29eB496AF20e6A8749D"),
    ])
    func theAddressIsTheSameOnEveryChain(version: SafeContract.Version, address: String) throws {
        let creation = try creation(version)
        #expect(creation.address(on: 1)?.description == address && creation.address(on: 10)?.description == address)
        #expect(SafeCreation(creation.call) == creation)
        #expect(creation.setup?.owners == [alice, bob, carol] && creation.setup?.threshold == 2)
    }

    @Test func aChainSpecificAddressIsNot() throws {
        let creation = try creation(.v1_4_1, isChainSpecific: true)
        #expect(creation.address(on: 1)?.bytes.hex == "165f6bc38adaa2e62c6f5af6f6744f8102d33b8d")
        #expect(creation.address(on: 10) != creation.address(on: 1) && SafeCreation(creation.call) == creation)
    }

    @Test func whatNoKnownFactoryCanMakeHasNoAddress() throws {
        #expect(try creation(.v1_3_0, isChainSpecific: true).address(on: 1) == nil)
        #expect(try creation(.v1_4_1, singleton: contract(.singletonL2, .v1_5_0)).address(on: 1) == nil)
        #expect(try creation(.v1_4_1, singleton: contract(.multiSend)).address(on: 1) == nil)
        #expect(try creation(.v1_4_1, singleton: bob).address(on: 1) == nil)
    }
}

/// The hashes and signatures are those of safe-eth-py and eth-account.
struct SafeTransactionTests {
    let calls = [SafeCall(target: bob, value: 1), SafeCall(target: carol, value: 2, data: [0xca, 0xfe])]
    let direct =
        "c3aca0979eaae7b087fc1330b13fc7bec89f391527554250a28f458d452fa625"
        + "1eb947913468e9e74a80feaf0d95e14bfa59a9bfbb2c92beb5c7f4b7a9590c6a1b"
    let asMessage =
        "75b5121cf0c8a707d509c422cb9f3cb014db753fb6e18fb218b16545c0162f7b"
        + "59b3ac5a83305222803f13d754b045b025d52245c94abc682e7975d5172013ae20"

    func batch(nonce: UInt64 = 7, chainID: ChainID = 1) throws -> SafeTransaction {
        let call = MultiSend.batch(calls, through: try contract(.multiSendCallOnly))
        return SafeTransaction(safe: safe, chainID: chainID, nonce: nonce, call: call)
    }

    @Test func aBatchHasItsHashAndReadsBack() throws {
        let batch = try batch()
        #expect(batch.hash.bytes.hex == "ae0263ef04542ddcf47ad7dcca79fba5d8697eb88d31f5e3401de782346baa56")
        #expect(try batch.typedData().signingHash == batch.hash && SafeTransaction(batch.typedData()) == batch)
        #expect(batch.call.batch == calls)
    }

    @Test func everyGasTermIsHashed() throws {
        let message = """
            {"to": "\(bob)", "value": 5, "data": "0x01", "operation": 1, "safeTxGas": 1, "baseGas": 2, "gasPrice": 3,
             "gasToken": "\(carol)", "refundReceiver": "\(alice)", "nonce": 9}
            """
        let json = try batch().typedData().json.merging(["message": JSON(parsing: Bytes(message.utf8))])
        let transaction = try #require(SafeTransaction(TypedData(json: json)))
        #expect(transaction.hash.bytes.hex == "8407b84baffb6edf7c2529ccb3736da46e14d5be300afb78defe7320dbbdb7ae")
    }

    @Test func aSignatureIsItsOwnersForOneNonceAndChainOnly() throws {
        for bytes in [direct, asMessage].compactMap({ Hex.decode($0) }) {
            #expect(try SafeSignature(bytes, over: batch().hash)?.owner == alice)
            #expect(try SafeSignature(bytes, over: batch(nonce: 8).hash)?.owner != alice)
            #expect(try SafeSignature(bytes, over: batch(chainID: 10).hash)?.owner != alice)
            #expect(try SafeSignature(bytes.dropLast() + [1], over: batch().hash) == nil)
            #expect(try SafeSignature(bytes + [0], over: batch().hash) == nil)
        }
    }

    @Test func anExecutionSortsItsSignaturesByOwner() throws {
        let signed = try #require(SafeSignature(Hex.decode(direct) ?? [], over: batch().hash))
        let call = try batch().execution(with: [signed, SafeSignature(approvalBy: bob)])
        #expect(call.to == safe)
        #expect(Hash(keccak: call.data).bytes.hex == "e4d2480cba2568df5ffd9715680ceedd41257b8c8e28b5418f3c6c35b3e72863")
    }

    @Test func onlyPlainCallsThroughSafesOwnContractAreABatch() throws {
        #expect(try MultiSend.batch(calls, through: contract(.multiSend)).batch == calls)
        #expect(MultiSend.batch(calls, through: bob).batch == nil)
        #expect(try MultiSend.batch([SafeCall(target: bob, operation: 1)], through: contract(.multiSend)).batch == nil)
        let packed = try #require(MultiSend.function.decode(calldata: batch().call.data)?.values[0].bytes)
        #expect((1..<packed.count).filter { MultiSend.calls(in: Bytes(packed[..<$0])) != nil } == [85])
    }

    @Test func onlyTheEmptyCallToTheSafeIsARejection() {
        let verdicts = [SafeCall(target: safe), SafeCall(target: safe, value: 1), SafeCall(target: bob)].map {
            SafeTransaction(safe: safe, chainID: 1, nonce: 0, call: $0).isRejection
        }
        #expect(verdicts == [true, false, false])
    }
}

@Suite(.needsVectors) struct SafeDeploymentTests {
    @Test func everyContractIsAsSafePublishedIt() throws {
        let names: [SafeContract.Role: String] = [.simulator: "simulateTxAccessor", .l2Setup: "safeToL2Setup"]
        let versions: JSON = try Vectors.json("safe/deployments.json").required("versions")
        for contract in SafeContract.all {
            let version: JSON = try versions.required(contract.version.rawValue)
            let published = try version.required(names[contract.role] ?? "\(contract.role)") { try $0.members() }
            let match = published.map(\.value).first { $0["address"] == contract.address.json }
            #expect(match?["codeHash"] == contract.codeHash.json, "\(contract.address)")
            #expect(version["proxy"]?["initCodeHash"]?["\(contract.address)"] == contract.proxyInitCodeHash?.json)
            #expect(SafeContract.proxyCodeHashes.contains { $0.json == version["proxy"]?["runtimeCodeHash"] })
        }
    }

    @Test func aSafeMessageHasItsPublishedHash() throws {
        let vector = try Vectors.cases("safe/messages.json")[0]
        let domain = try SafeDomain(safe: vector.required("safe"), chainID: vector.required("chainId"))
        let data = try domain.message(vouchingFor: vector.required("eip191Hash"))
        #expect(data.signingHash.json == vector["safeMessageHash"])
    }
}
