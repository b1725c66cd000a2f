import Accounts
import Books
import Codecs
import Failures
import Platform

/// How far each wallet's books reach on one network.
struct CoverageReport {
    private static let maxNamed: Int = 5

    /// What the books of all the wallets cover.
    let common: Coverage?
    private let wallets: [(wallet: String, coverage: Coverage?)]
    private let network: Network
    private let place: String

    init(of accounts: [Account], in books: Books, namingNetwork: Bool) throws {
        let reader = try CoverageReader(books)
        common = try reader.coverage(of: accounts)
        wallets = try reader.byWallet(accounts)
        network = books.network
        place = namingNetwork ? " on \(books.network.name)" : ""
    }

    var json: [JSON] {
        wallets.map { wallet, coverage in
            [
                "wallet": wallet, "chainId": network.chainID, "firstBlock": coverage?.first,
                "lastBlock": coverage?.last, "since": coverage?.since.flatMap(Timestamp.text),
                "until": coverage.flatMap { Timestamp.text($0.until) }, "firstWithheld": coverage?.firstWithheld,
            ]
        }
    }

    /// Wallets whose books are alike share a sentence.
    var sentences: [String] {
        let alike: [Coverage?: [(wallet: String, coverage: Coverage?)]] = Dictionary(grouping: wallets, by: \.coverage)
        return wallets.map(\.coverage).distinct.map { coverage in
            Self.sentence(about: coverage, of: list(alike[coverage, default: []].map(\.wallet)))
        }
    }

    /// The ends of a period that the books do not reach. An end that the person left open is no gap.
    func warnings(about period: Period) -> [String] {
        let hasStart: Bool = period.start != Period.always.start
        let hasEnd: Bool = period.end != Period.always.end
        // A period that is not over yet is covered by any recent sync.
        let needed: UInt64 = min(period.end - 1, Clock.now - min(Clock.now, 3600))
        let late: [String] = wallets.filter { _, coverage in
            guard let coverage, let since = coverage.since else { return false }
            return hasStart && coverage.first > 1 && since >= period.start
        }.map(\.wallet)
        let early: [String] = wallets.filter { hasEnd && $0.coverage?.until ?? 0 < needed }.map(\.wallet)
        let sync: String = "coldpair-watch sync --network \(network.name.asShellWord)"
        return [
            (
                late,
                "start after the period does, so their opening is a later one. Run `\(sync) --since \(Day(of: period.start))`."
            ),
            (early, "end before the period does, so their closing is an earlier one. Run `\(sync)`."),
        ].filter { !$0.0.isEmpty }.map { "The books of \(list($0)) \($1)" }
    }

    private func list(_ names: [String]) -> String {
        let more: String = names.count > Self.maxNamed ? " and \(names.count - Self.maxNamed) more" : ""
        return names.prefix(Self.maxNamed).joined(separator: ", ") + more + place
    }

    /// Whether some wallet has blocks before its books.
    var startsLate: Bool { wallets.contains { $0.coverage?.first ?? 0 > 1 } }

    private static func sentence(about coverage: Coverage?, of wallets: String) -> String {
        guard let coverage else { return "The books of \(wallets) have not been read yet. Run `coldpair-watch sync`." }
        guard coverage.first <= coverage.last else {
            return "No block has been read for \(wallets) since its watch began."
        }
        let (since, until): (String?, String?) = (
            coverage.since.flatMap(Timestamp.text), Timestamp.text(coverage.until)
        )
        let gap: String? = coverage.firstWithheld.map {
            " A node withheld logs from block \($0) on, so tokens may be missing."
        }
        return "The books of \(wallets) run from block \(coverage.first)\(since.map { ", after \($0)," } ?? "") "
            + "to block \(coverage.last), of \(until ?? "an unknown time").\(gap ?? "")"
    }
}
