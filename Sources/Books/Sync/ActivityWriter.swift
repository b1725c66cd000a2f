import Accounts
import Codecs
import Ethereum
import Payments

/// Writes what was read from the chain into the books.
package struct ActivityWriter: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    /// Stores the activities' movements and nonces for these addresses. Storing one again changes nothing.
    package func save(_ activities: [Activity], withdrawals: [Movement] = [], for addresses: Set<Address>) throws {
        var movements: [Movement] = withdrawals.filter { addresses.contains($0.address) }
        guard !activities.isEmpty || !movements.isEmpty else { return }
        try database.transaction {
            for activity in activities {
                for address in activity.parties.distinct where addresses.contains(address) {
                    movements += activity.movements(of: address)
                    guard let nonce = activity.nonce(of: address) else { continue }
                    let location = TransactionLocation(hash: activity.hash, block: activity.stamp.number)
                    try books.nonceUses.recordUse(of: nonce, by: address, in: location)
                }
            }
            let firstBlocks: [Address: UInt64] = Dictionary(
                keepingFirst: try movements.map(\.address).distinct.map {
                    ($0, try CursorTable(books).firstBlock(of: $0) ?? 0)
                })
            var earliest: [BalanceKey: UInt64] = [:]
            // What was read for another address can lie before this one's books, and is only a part of that time.
            for movement in movements where movement.block >= firstBlocks[movement.address] ?? 0 {
                try MovementTable(books).save(movement)
                for holding in movement.holdings { earliest[holding] = min(movement.block, earliest[holding] ?? .max) }
            }
            for (holding, block) in earliest { try CheckpointTable(books).unreconcile(holding, from: block) }
        }
    }
}
