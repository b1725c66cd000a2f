import Codecs
import Exports
import Failures
import Platform
import Terminal
import Vault

extension Command {
    static let exportWatcher = Command(
        "export-watcher", summary: "Write what this signer knows, with no secret, to rebuild a lost watcher",
        options: [.exportFile, .force, .firstDay], example: "--out export.json"
    ) { invocation in
        let path: String? = invocation.value(.exportFile)
        try path.map(invocation.checkOutput)
        let since: UInt64 = try invocation.value(.firstDay, Period.init(parsingBound:))?.start ?? 0
        let export = try WatcherExport(of: invocation.unlock(invocation.signerHome().requiredSnapshot()), since: since)
        let json: JSON = try export.json()
        let content: Bytes = json.compact + [0x0a]
        guard content.count <= Limit.fileBytes.maximum else {
            throw Failure(
                .limit, "the export is larger than a watcher reads",
                next: "Leave old payments out with \(option: "since")")
        }
        let code = CheckCode(of: json)
        let advice: String =
            "Write down the check code \(code). The watcher asks for it, and it must not travel on "
            + "the stick. The export cannot spend, but it shows your addresses and whom you have paid."
        guard let path else {
            invocation.console.note(advice)
            return try Descriptor.standardOutput.write(content)
        }
        try Files.write(content, to: path, access: .everyone, replacing: invocation.has(.force))
        try invocation.console.result(
            ["file": path, "code": code, "signed": export.signed.count, "chainIds": export.chainIDs],
            saying: "Wrote \(path), with \(pluralized(export.wallets.count, "wallet")) and "
                + "\(pluralized(export.signed.count, "signed request")). \(advice)")
    }
}

extension Option {
    fileprivate static let exportFile = Option("--out", "FILE", short: "-o", help: "Write this file, in JSON")
    fileprivate static let firstDay = Option("--since", "DATE", help: "Only what was signed from this day on, in UTC")
}
