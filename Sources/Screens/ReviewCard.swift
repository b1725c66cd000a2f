import Codecs
import Failures
import Review
import Terminal

/// A review as a sentence, findings and fields. The terminal shows one payment so, and the page every review.
package struct ReviewCard: Sendable {
    private let summary: String
    /// What the request moves in all, where the summary does not tell.
    private let totals: [Review.Field]
    private let findings: [Finding]
    private let fields: [Review.Field]

    init(summary: String, totals: [Review.Field] = [], findings: [Finding], fields: [Review.Field]) {
        self.summary = summary
        self.totals = totals
        self.findings = findings
        self.fields = fields
    }

    func screen(in layout: Layout) -> [Line] {
        sections([
            layout.paragraph(summary, style: .strong) + layout.fields(totals), findings.screen(in: layout),
            layout.fields(fields),
        ])
    }
}

extension ReviewCard: JSONConvertible, JSONReadable {
    /// Outside text is escaped, as it is for a terminal.
    package var json: JSON {
        let lines: [JSON] = (totals + fields).map { ["label": $0.label.escaped, "value": $0.value.escaped] }
        let shown: [Finding] = findings.gravestFirst.map {
            Finding(code: $0.code, severity: $0.severity, message: $0.message.escaped)
        }
        return ["summary": summary.escaped, "lines": lines, "findings": shown]
    }

    package init(json: JSON) throws {
        let lines: [JSON] = try json.required("lines")
        let findings: [JSON] = try json.required("findings")
        self.init(
            summary: try json.required("summary"),
            findings: try findings.map {
                try Finding(
                    code: $0.required("code"), severity: $0.required("severity"), message: $0.required("message"))
            },
            fields: try lines.map { (label: try $0.required("label"), value: try $0.required("value")) })
    }
}
