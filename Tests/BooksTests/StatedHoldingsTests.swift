import Accounts
import Ethereum
import Failures
import Node
import Testing

@testable import Books

struct StatedHoldingsTests {
    private let usdc = Address(constant: "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48")
    private let bob = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")

    private func holdings(_ assets: [AssetInfo] = [], _ holders: [StatedHoldings.Holder] = []) throws -> StatedHoldings
    {
        try StatedHoldings(
            chainID: 1, block: BlockRef(number: 1, hash: Hash(word: 1), time: 1), assets: assets, holders: holders)
    }

    private func asset(_ contract: Address?, _ symbol: String, _ decimals: UInt8) -> AssetInfo {
        AssetInfo(id: AssetID(contract: contract), denomination: Denomination(symbol: symbol, decimals: decimals))
    }

    @Test func anAssetUnderAFalseNameIsPointedOut() throws {
        #expect(try holdings([asset(nil, "ETH", 18), asset(usdc, "USDC", 6), asset(bob, "BOB", 2)]).notes.isEmpty)
        for fake in [asset(bob, "usdc", 6), asset(bob, "ETH", 18), asset(usdc, "USDC", 0), asset(nil, "ETH", 9)] {
            #expect(try holdings([fake]).notes.count == 1)
        }
    }

    @Test func aSymbolCannotAddALineToTheDigest() {
        #expect(throws: Failure.self) { try holdings([asset(nil, "ETH\naddress \(bob)", 18)]) }
    }

    @Test(arguments: [(1, 0), (1, 2), (2, 2)] as [(Int, UInt64)])
    func aSafeNeedsDistinctOwnersAndAThresholdWithinThem(copies: Int, threshold: UInt64) {
        let safe = StatedHoldings.SafeSetup(
            owners: Array(repeating: bob, count: copies), threshold: threshold, modules: [])
        #expect(throws: Failure.self) { try holdings([], [.init(address: usdc, balances: [], safe: safe)]) }
    }

    @Test func aTotalThatOverflowsIsAnError() throws {
        let holders = [usdc, bob].map { StatedHoldings.Holder(address: $0, balances: [.max], safe: nil) }
        let proof = try Proof(text: "Audit", holdings: holdings([asset(nil, "ETH", 18)], holders))
        #expect(throws: Failure.self) { try proof.totals() }
    }
}
