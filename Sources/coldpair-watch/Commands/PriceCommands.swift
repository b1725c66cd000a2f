import Accounts
import Books
import Codecs
import Database
import Failures
import Platform
import Prices
import Spreadsheets
import Terminal

extension Option {
    fileprivate static let fetchedCurrency = Option(
        "--currency", "CODE", repeats: true, help: "Also fetch EUR, GBP, CHF or JPY, from now on; dollars always are")
    fileprivate static let listedCurrency = Option("--currency", "CODE", help: "Only the prices in this currency")
}

extension Command {
    static let priceFetch = Command(
        "price fetch", summary: "Read the daily prices that the books need from Chainlink's feeds, through your node",
        options: [.fetchedCurrency, .since, .until, .allNetworks], example: "--currency EUR --since 2026-01"
    ) { invocation in
        let console: Console = invocation.console
        let period: Period = try invocation.period()
        let named: [Currency] = try withContext("--currency") {
            try invocation.values(.fetchedCurrency).map(Currency.init(parsing:))
        }
        let store: Store = try invocation.store()
        var all = PriceFetcher.Outcome()
        for network in try invocation.networks(in: store) {
            let needs = try PriceNeeds(of: Books(store, on: network), during: period)
            let currencies: [Currency] = try (named + PriceTable(store).fetchedCurrencies(on: network.chainID)).distinct
            let outcome = try PriceFetcher(invocation.sessions(store).on(network)).fetch(
                needs.assets, in: currencies, on: needs.days)
            outcome.warnings(about: network).forEach(console.warn)
            all.add(outcome)
        }
        try console.result(
            ["prices": all.fetched, "missing": all.gaps, "noFeed": all.unfed],
            saying: "Fetched \(pluralized(all.fetched.count, "price")).")
    }

    static let priceImport = Command(
        "price import", ["CSV"], summary: "Take daily prices from a file with date,asset,currency,price",
        options: [.sheet, .force], example: "prices.csv"
    ) { invocation in
        let path: String = invocation.arguments[0]
        let content: Bytes = try Files.readArgument(path)
        let importer = PriceImporter(try invocation.store())
        let sheet: PriceSheet = try withContext(path.escaped) {
            try importer.importPrices(
                SheetSource(file: content, sheet: invocation.value(.sheet)), named: path,
                networkName: invocation.value(.network), replacing: invocation.has(.force))
        }
        for remark in sheet.remarks { invocation.console.note(remark) }
        for asset in try importer.unknownAssets(among: sheet.prices) {
            invocation.console.warn(
                "\(asset.quoted) names no single asset of your networks, so its prices value nothing yet. "
                    + "Add the token, or give its contract in the file.")
        }
        try invocation.console.result(
            ["prices": sheet.prices],
            saying:
                "Imported \(pluralized(sheet.prices.count, "price")), in place of any feed's. A symbol's price holds on every network."
        )
    }

    static let priceList = Command(
        "price list", ["[ASSET]"], summary: "List the stored prices, each with its source",
        options: [.listedCurrency, .since, .until], example: "ETH --since 2026-12"
    ) { invocation in
        let prices: [StoredPrice] = try PriceTable(invocation.store()).prices(
            of: invocation.arguments.first, in: invocation.currency(), during: invocation.period())
        let rows: [[String]] = prices.map {
            ["\($0.day)", $0.asset, "\($0.quote) \($0.currency)", $0.chainID.map { "\($0)" } ?? "all", $0.sourceText]
        }
        let table: [Line] = invocation.console.layout.table(["Date", "Asset", "Price", "Chain", "Source"], rows)
        try invocation.console.result(
            ["prices": prices],
            prices.isEmpty ? ["There is no such price. Run `price fetch` or `price import`."] : table)
    }

    static let priceRemove = Command(
        "price remove", ["ASSET"], summary: "Remove an asset's imported prices", options: [.since, .until],
        example: "ETH --since 2026-12-01 --until 2026-12-01"
    ) { invocation in
        let count: Int = try PriceTable(invocation.store()).removeImported(
            of: invocation.arguments[0], during: invocation.period())
        try invocation.console.result(["removed": count], saying: "Removed \(pluralized(count, "imported price")).")
    }
}
