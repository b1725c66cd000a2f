import Accounts
import Codecs
import Failures
import Payments
import Platform
import Screens
import Terminal

extension Option {
    fileprivate static let batch = Option(
        "--batch", "NAME", help: "The run's name: the same rows under it are never paid twice")
    fileprivate static let expectTotal = Option(
        "--expect-total", "X", repeats: true,
        help: "Refuse unless the rows add up to this; with mixed assets, '1500 USDC' for each")
    fileprivate static let rate = Option(
        "--rate", "T=PRICE", repeats: true,
        help: "What one T costs, for the rows priced in a currency: ETH=3120.55USD, or feed")
    fileprivate static let ignoreColumn = Option(
        "--ignore-column", "NAME", repeats: true,
        help: "Pass over a column, though it seems to name a chain or a currency")
}

extension Command {
    static let pay = Command(
        "pay", ["CSV"], summary: "Draft a CSV or workbook of to,amount,token,reference,memo",
        options: [.from, .owner, .batch, .token, .rate, .expectTotal, .sheet, .ignoreColumn] + .drafting,
        example: "december.csv --from treasury --batch 2026-12 --token USDC --ladder 2 --out request.json"
    ) { invocation in
        let options: DraftOptions = try invocation.draftOptions()
        let batch: String = try invocation.required(.batch)
        let output = try RequestOutput(invocation)
        let session: ChainSession = try invocation.session()
        let account: Account = try invocation.sender(in: session.store)
        let path: String = invocation.arguments[0]
        let payroll = try Payroll(Files.readArgument(path), options: invocation.payrollOptions(), in: session)
        payroll.warnings.forEach(invocation.console.warn)
        let rows: [Payout] = try withContext(path.escaped, payroll.payouts)
        try withContext("--expect-total") { try payroll.check(totals: invocation.values(.expectTotal)) }
        if !payroll.totals.prices.isEmpty {
            invocation.console.note("At these rates the file comes to \(payroll.totals.text).")
        }
        let draft: Draft =
            if let safe = try invocation.sendingSafe(in: session.store) {
                try SafeDrafter(session, from: safe, options: options).pay(rows, batch: batch)
            } else {
                try BatchDrafter(session).pay(rows, batch: batch, from: account, options: options)
            }
        try output.emit(draft, previewedIn: session)
    }
}

extension Invocation {
    fileprivate func payrollOptions() throws -> Payroll.Options {
        var options = Payroll.Options(batch: try required(.batch))
        options.sheet = value(.sheet)
        options.token = value(.token)
        options.memo = value(.memo)
        options.rates = values(.rate)
        options.ignoredColumns = values(.ignoreColumn)
        options.allowsNameMismatch = try allowedCodes().contains(.nameMismatch)
        return options
    }
}
