import Codecs
import Ethereum
import Terminal
import Vault

extension Wallet {
    var summary: JSON { ["name": name, "kind": kind.rawValue, "address": address, "fingerprint": fingerprint] }

    var details: JSON {
        summary.merging([
            "scheme": scheme?.layout.rawValue, "path": scheme?.path(at: 0), "passphrase": hasPassphrase,
            "backedUp": isBackedUp, "file": file,
        ])
    }

    func lines(saying verb: String, in layout: Layout) -> [Line] {
        let fields: [(label: String, value: String?)] = [
            ("Kind", kindText), (kind == .key ? "Address" : "First address", "\(address)"), ("Scheme", scheme?.summary),
            ("Fingerprint", "\(fingerprint)"),
        ]
        return [Line("\(verb) the wallet \(name).", style: .strong)]
            + layout.fields(fields.compactMap { label, value in value.map { (label, $0) } })
    }

    fileprivate var kindText: String { kind.rawValue + (hasPassphrase ? "+passphrase" : "") }
}

extension [Wallet] {
    func table(in layout: Layout) -> [Line] {
        guard !isEmpty else { return [] }
        return layout.table(
            ["Name", "Kind", "First address", "Backed up"],
            map { [$0.name, $0.kindText, "\($0.address)", $0.isBackedUp ? "yes" : "unproven"] })
    }
}
