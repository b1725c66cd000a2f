import Accounts
import Bridge
import Codecs
import Database
import Failures
import Platform
import Terminal

extension Option {
    fileprivate static let port = Option(
        "--port", "N", help: "The port on 127.0.0.1; 0 takes any free one (default: \(Bridge.defaultPort))")
    fileprivate static let bridgePort = Option(
        "--port", "N", help: "The bridge's port (default: the one that `serve` last had, else \(Bridge.defaultPort))")
    fileprivate static let wallet = Option("--wallet", "W", help: "The address that the site sees: NAME or NAME/3")
}

extension Command {
    static let serve = Command(
        "serve", summary: "Be an Ethereum provider for dapps and scripts, with a page to sign from",
        options: [.port, .currency],
        example: "--port 8645"
    ) { invocation in
        let console: Console = invocation.console
        let store: Store = try invocation.store()
        let network: Network = try invocation.network(in: store)
        let bridge = try Bridge(
            home: invocation.home(), networkName: invocation.value(.network), currency: invocation.currency(),
            timeoutSeconds: invocation.timeoutSeconds(), log: { console.note($0) })
        let port: UInt16 = try bridge.start(on: invocation.number(.port, in: 0...UInt16.max) ?? Bridge.defaultPort)
        try BridgeSettings(store).noteBridgePort(port)
        let url: String = "http://127.0.0.1:\(port)/"
        try console.result(
            ["url": url, "network": network.name],
            saying: "The page and the provider for \(network.name) are at \(url) until you press Ctrl-C.")
        while true { Clock.sleep(milliseconds: .max) }
    }

    static let siteAllow = Command(
        "site allow", ["ORIGIN"], summary: "Let a site, or with `local` this machine's programs, use one address",
        options: [.wallet], example: "https://app.example.org --wallet savings"
    ) { invocation in
        let store: Store = try invocation.store()
        let site: Site = try SiteTable(store).allow(
            Origin(parsing: invocation.arguments[0]), toSee: AccountTable(store).account(invocation.required(.wallet)))
        try invocation.console.result(
            ["sites": [site]], saying: "\(site.origin) can see \(site.account.address) and ask for its signatures.")
    }

    static let siteList = Command("site list", summary: "List the sites that are allowed") { invocation in
        let sites: [Site] = try SiteTable(invocation.store()).sites()
        let rows: [[String]] = sites.map {
            [$0.origin.description, $0.account.label, $0.chainID.map { "\($0)" } ?? "the one in use"]
        }
        let table: [Line] = invocation.console.layout.table(["Site", "Wallet", "Chain"], rows)
        try invocation.console.result(
            ["sites": sites], sites.isEmpty ? ["No site is allowed. `site allow` allows one."] : table)
    }

    static let siteRemove = Command(
        "site remove", ["ORIGIN"], summary: "Disconnect a site", example: "https://app.example.org"
    ) { invocation in
        let origin = try Origin(parsing: invocation.arguments[0])
        try SiteTable(invocation.store()).removeSite(at: origin)
        try invocation.console.result(["removed": origin], saying: "\(origin) is no longer allowed.")
    }

    static let browserExtension = Command(
        "extension", ["DIR"], summary: "Write the browser extension that offers the bridge to dapps",
        options: [.bridgePort, .force], example: "coldpair-extension"
    ) { invocation in
        let folder: String = invocation.arguments[0]
        // The extension has a manifest.json, as a vault does.
        try Files.checkOutside(stateOf: invocation.home(), folder)
        let store: Store = try invocation.store()
        let port: UInt16 =
            try invocation.number(.bridgePort, in: 1...UInt16.max) ?? BridgeSettings(store).lastBridgePort()
            ?? Bridge.defaultPort
        try BrowserExtension.write(
            to: folder, port: port, key: BridgeSettings(store).extensionKey(), replacing: invocation.has(.force))
        try invocation.console.result(
            ["folder": folder, "port": Int(port)],
            saying: "Wrote the extension, for a bridge on port \(port). In chrome://extensions turn on Developer mode, "
                + "press Load unpacked and choose \(folder).")
    }
}
