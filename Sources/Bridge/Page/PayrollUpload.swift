import Accounts
import Codecs
import Ethereum
import Failures
import Payments

/// A payout file that the page has sent, read as `pay` reads it.
struct PayrollUpload {
    private static let maxListed: Int = 500

    let payroll: Payroll
    let batch: String

    init(_ fields: JSON, in session: ChainSession) throws {
        var options = Payroll.Options(batch: try fields.required("batch"))
        options.sheet = try fields.optional("sheet")
        options.token = try fields.optional("token")
        options.rates = try fields.optional("rates") ?? []
        options.ignoredColumns = try fields.optional("ignoredColumns") ?? []
        options.allowsNameMismatch = try fields.optional("allowsNameMismatch") ?? false
        batch = options.batch
        let file: Bytes = try fields.required("file") { try $0.data() }
        payroll = try Payroll(file, options: options, in: session)
    }

    /// What the person sees before anything is drafted. The totals count every good row, listed or not.
    var preview: JSON {
        let rows: [JSON] = payroll.rows.prefix(Self.maxListed).map { row in
            [
                "line": row.line, "name": (row.details.name ?? row.details.ensName)?.escaped,
                "to": row.payment.recipient, "amount": row.currency.denomination.format(row.payment.amount),
                "price": row.details.conversion?.text(paidIn: row.currency.denomination),
            ]
        }
        let problems: [JSON] = payroll.problems.prefix(Self.maxListed).map {
            ["line": $0.line, "message": $0.failure.message.escaped]
        }
        return [
            "rows": rows, "rowCount": payroll.rows.count, "totals": payroll.totals.text, "problems": problems,
            "problemCount": payroll.problems.count, "warnings": payroll.warnings.map(\.escaped),
        ]
    }
}
