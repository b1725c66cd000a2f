import Accounts
import Codecs
import Ethereum
import Platform

/// The assets and days whose prices the books need.
package struct PriceNeeds {
    package let assets: [AssetInfo]
    package let days: ClosedRange<Day>

    /// A period with no start begins with the books. A statement's opening balance needs the day before its period.
    package init(of books: Books, during period: Period) throws {
        let held: [AssetID: UInt64] = try CheckpointTable(books).firstHeld()
        let added: [Address] = try TokenTable(books.store).addedTokens(on: books.chainID).map(\.address)
        let tokens = Set(try held.keys.compactMap(\.contract) + added + MovementTable(books).tokens())
        assets = try TokenTable(books.store).currencies(on: books.network).filter {
            $0.id.contract.map(tokens.contains) ?? true
        }

        let begin: UInt64? = try (Array(held.values) + [MovementTable(books).earliestTime()].compactMap { $0 }).min()
        let first: UInt64 =
            if period.start == Period.always.start {
                begin ?? Clock.now
            } else {
                begin ?? .max < period.start ? period.start - 1 : period.start
            }
        days = min(Day(of: first), period.days.upperBound)...period.days.upperBound
    }
}
