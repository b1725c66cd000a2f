import AddressBook
import Codecs
import Envelope
import Ethereum
import Failures

/// All that one signer knows and a watcher needs. It holds no secret and no signature.
package struct WatcherExport: Sendable {
    package static let format: String = "coldpair-watcher-export"
    package static let version: UInt64 = 1

    package struct Wallet: Sendable {
        package let name: String
        package let pairing: Pairing

        package init(name: String, pairing: Pairing) {
            self.name = name
            self.pairing = pairing
        }
    }

    package struct Safe: Sendable {
        package let name: String
        package let card: SafeCard

        package init(name: String, card: SafeCard) {
            self.name = name
            self.card = card
        }
    }

    /// When the journal began, in seconds since 1970 by the signer's clock.
    package let since: UInt64
    package var wallets: [Wallet] = []
    package var safes: [Safe] = []
    package var contacts: [Contact] = []
    package var tokens: [Token] = []
    /// These are in the order of the journal.
    package var signed: [SignedRequest] = []

    package init(since: UInt64) { self.since = since }

    /// The chains on which it has signed or has a Safe.
    package var chainIDs: [ChainID] { (signed.compactMap(\.chainID) + safes.map(\.card.chainID)).distinct }
}

extension WatcherExport: JSONReadable {
    private static let keys: [String] = [
        "format", "version", "since", "wallets", "safes", "contacts", "tokens", "signed",
    ]

    package func json() throws -> JSON {
        [
            "format": Self.format, "version": Self.version, "since": since,
            "wallets": try wallets.map { ["name": $0.name, "pairing": try $0.pairing.json()] as JSON },
            "safes": safes.map { ["name": $0.name, "card": $0.card] as JSON }, "contacts": contacts, "tokens": tokens,
            "signed": signed,
        ]
    }

    package init(json: JSON) throws {
        guard json["format"] == .string(Self.format) else {
            throw Failure(
                .wrongKind, "this is not a signer's export",
                next: "Give the file that \(signer: "export-watcher") wrote"
            )
        }
        try json.requireVersion(Self.version, of: Self.format)
        try json.refuseKeys(otherThan: Self.keys)
        self.init(since: try json.required("since"))
        wallets = try json.required("wallets") { list in
            try list.elements {
                try Wallet(name: Self.name(in: $0, beside: "pairing"), pairing: $0.required("pairing"))
            }
        }
        safes = try json.required("safes") { list in
            try list.elements { try Safe(name: Self.name(in: $0, beside: "card"), card: $0.required("card")) }
        }
        contacts = try json.required("contacts")
        for contact in contacts { try NameRule.check(contact.name, of: "contact") }
        tokens = try json.required("tokens")
        signed = try json.required("signed")
    }

    private static func name(in json: JSON, beside key: String) throws -> String {
        try json.refuseKeys(otherThan: ["name", key])
        let name: String = try json.required("name")
        try NameRule.check(name, of: "wallet")
        return name
    }
}
