import Ethereum
import Failures
import Review
import Terminal

extension BatchReview {
    private static let linesOfSmallWindow: Int = 22
    private static let maxPartiesRecalled: Int = 3

    /// Returns the screen to show above a question. A request decides how long its review is, so a review that may have
    /// scrolled away repeats what matters at its end.
    package func screenBeforeQuestion(in layout: Layout, detailed: Bool) -> [Line] {
        let screen: [Line] = screen(in: layout, detailed: detailed)
        guard screen.count > Self.linesOfSmallWindow else { return screen }
        let recap: [Review.Field] = overviewFields(of: totals) + partyFields + findingFields
        return recap.isEmpty ? screen : screen + ["", Line("In short:", style: .strong)] + layout.fields(recap)
    }

    private var partyFields: [Review.Field] {
        let outflows: [Outflow] = reviews.flatMap(\.outflows)
        let parties: [Address] = outflows.compactMap(\.party).distinct
        guard parties.count > Self.maxPartiesRecalled else {
            let names: [String] = outflows.compactMap { outflow in
                outflow.party.map { directory.describe($0, on: outflow.asset.chainID) }
            }
            return names.distinct.map { ("To", $0) }
        }
        return [("To", "\(parties.count) addresses, \(newRecipients.count) of them new")]
    }

    private var findingFields: [Review.Field] {
        let findings: [Finding] = findings
        return [(Finding.Severity.danger, "DANGER"), (.warning, "Warning")].compactMap { severity, label in
            let codes: [String] = findings.filter { $0.severity == severity }.map(\.code.rawValue).distinct
            return codes.isEmpty ? nil : (label, codes.joined(separator: ", "))
        }
    }
}
