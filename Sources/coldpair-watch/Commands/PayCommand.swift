import Accounts
import Codecs
import Failures
import Payments
import Platform
import Terminal

extension Option {
    fileprivate static let batch = Option(
        "--batch", "NAME", help: "The run's name: the same rows under it are never paid twice")
    fileprivate static let expectTotal = Option(
        "--expect-total", "X", repeats: true,
        help: "Refuse unless the rows add up to this; with mixed assets, '1500 USDC' for each")
}

extension Command {
    static let pay = Command(
        "pay", ["CSV"], summary: "Draft one request from a CSV with the columns to,amount,token,reference,memo",
        options: [.from, .owner, .batch, .token, .expectTotal] + .drafting,
        example: "december.csv --from treasury --batch 2026-12 --token USDC --ladder 2 --out request.json"
    ) { invocation in
        let options: DraftOptions = try invocation.draftOptions()
        let batch: String = try invocation.required(.batch)
        let output = try RequestOutput(invocation)
        let session: ChainSession = try invocation.session()
        let account: Account = try invocation.sender(in: session.store)
        let path: String = invocation.arguments[0]
        let file: Bytes = try Files.readArgument(path)
        let payouts: [Payout] = try withContext(path.escaped) {
            try BatchDrafter(session).payouts(in: file, batch: batch, token: invocation.value(.token))
        }
        try withContext("--expect-total") { try payouts.check(totals: invocation.values(.expectTotal)) }
        for sentence in payouts.repeatedRecipients { invocation.console.warn(sentence) }
        let rows: [Payout] = payouts.withMemo(invocation.value(.memo))
        let draft: Draft =
            if let safe = try invocation.sendingSafe(in: session.store) {
                try SafeDrafter(session, from: safe, options: options).pay(rows, batch: batch)
            } else {
                try BatchDrafter(session).pay(rows, batch: batch, from: account, options: options)
            }
        try output.emit(draft, previewedIn: session)
    }
}
