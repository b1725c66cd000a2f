import Accounts
import Ethereum
import Payments

/// Tells whether an account can have run code, and so can have lost coin with no transaction of its own.
package struct CodeHistory: BooksClient {
    let books: Books
    private let states: AccountStates

    package init(_ books: Books, upTo states: AccountStates) {
        self.books = books
        self.states = states
    }

    /// A delegation can be set and removed between two syncs. Each step uses a nonce, which is an alarm unless we
    /// drafted its authorization, so only ours are looked for.
    package func mayHaveHadCode(_ address: Address, since block: UInt64) throws -> Bool {
        guard let account = states.accounts[address] else { return false }
        guard account.code.isEmpty else { return true }
        guard account.nonce > 0 else { return false }
        let earlier: UInt64 = try AccountStateTable(books).nextNonce(of: address, before: block) ?? 0
        let used: Range<UInt64> = min(earlier, account.nonce)..<account.nonce
        // Nonces that all went to transactions spare us the search of the drafts.
        guard try !used.isEmpty && !books.nonceUses.unseenNonces(of: address, in: used, atMost: 1).isEmpty else {
            return false
        }
        return try DraftedAuthorizations(store).authorizations(of: address, on: chainID).contains {
            used.contains($0.nonce)
        }
    }
}
