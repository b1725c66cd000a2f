import Accounts
import Codecs
import Envelope
import Ethereum
import Review

extension DraftReviewer {
    /// The first sentences of each request's review, for a list. A review without names tells which addresses they
    /// show, so only the names of those are read.
    package func summaries(of requests: [Request]) throws -> [String] {
        let nameless: ReviewContext = try context(for: requests, contacts: [], accounts: [])
        let unnamed: [String] = try BatchReview(requests, knowing: nameless).reviews.map(\.summary)
        let shown: [Address] = unnamed.flatMap(Self.addresses(in:)).distinct
        let own: [Account] = try shown.flatMap(AccountTable(store).accounts(at:))
        let knowledge: ReviewContext = try context(
            for: requests, contacts: ContactTable(store).contacts(at: shown), accounts: own)
        return try BatchReview(requests, knowing: knowledge).reviews.map(\.summary)
    }

    private static func addresses(in text: String) -> [Address] {
        let words: [Substring] = text.split { !$0.isLetter && !$0.isNumber }
        return words.compactMap { Hex.decode(prefixed: String($0)).flatMap(Address.init(exactly:)) }
    }
}
