import Codecs
import Ethereum
import Failures

/// One day's price as a feed or a file gave it.
package struct StoredPrice: Equatable, Sendable, JSONConvertible {
    package enum Source: Equatable, Sendable {
        case file(name: String)
        case feed(proxy: Address, roundID: UInt256, updatedAt: UInt64)
    }

    package let day: Day
    /// A file's price for a symbol holds on every chain, and has no chain id.
    package let chainID: ChainID?
    /// The asset is a symbol or a currency's code in upper case, or a contract in lower case.
    package let asset: String
    package let currency: String
    package let quote: Quote
    package let source: Source
    /// A feed's price is provisional until its day is over.
    package var isFinal: Bool = true

    package var sourceText: String {
        switch source {
        case .file(let name): "file \(name)"
        case .feed(_, let roundID, _): "feed round \(roundID)\(isFinal ? "" : ", provisional")"
        }
    }

    package var json: JSON {
        let origin: JSON =
            switch source {
            case .file(let name): ["source": "file", "file": name]
            case .feed(let proxy, let roundID, let updatedAt):
                ["source": "feed", "feed": proxy, "roundId": roundID, "updatedAt": Timestamp.text(updatedAt)]
            }
        let object: JSON = [
            "date": day, "asset": asset, "currency": currency, "price": quote, "chainId": chainID, "isFinal": isFinal,
        ]
        return object.merging(origin)
    }
}

/// The days on which something has no price.
package struct PriceGap: Sendable, JSONConvertible {
    package let subject: String
    private let days: [Day]

    /// Gives nil if there are no such days.
    init?(of subject: String, on days: some Collection<Day>) {
        guard !days.isEmpty else { return nil }
        self.subject = subject
        self.days = days.sorted()
    }

    /// The days read like `on 2026-03-01`, or `on 12 days from 2026-03-01 to 2026-03-31`.
    package var daysText: String {
        days.count == 1 ? "on \(days[0])" : "on \(days.count) days from \(days[0]) to \(days[days.count - 1])"
    }

    package var json: JSON { ["asset": subject, "dates": days] }
}
