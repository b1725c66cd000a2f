import AddressBook
import Codecs
import Ethereum
import Exports
import Failures
import Payments

/// The exports of one or several signers, taken together.
package struct SignerExports {
    /// An export, with the place that it was read from.
    package struct Source {
        package let path: String
        package let export: WatcherExport
        package let code: CheckCode

        package init(_ json: JSON, at path: String) throws {
            self.path = path
            export = try WatcherExport(json: json)
            code = CheckCode(of: json)
        }
    }

    package let sources: [Source]
    let history: SigningHistory

    package init(_ sources: [Source]) {
        self.sources = sources
        history = SigningHistory(sources.flatMap(\.export.signed))
    }

    var all: [WatcherExport] { sources.map(\.export) }
    package var chainIDs: [ChainID] { all.flatMap(\.chainIDs).distinct }

    /// Refuses unless the typed codes are exactly those of the exports.
    package func verify(against codes: [CheckCode]) throws {
        if let source = sources.first(where: { !codes.contains($0.code) }) {
            // The file's own code is not named, or it would be copied from here.
            throw Failure(
                .mismatch,
                "\(source.path.escaped) has none of these check codes: it was changed, or a code is wrong or missing",
                next:
                    "Give one code for each export. If they are right, export again to another stick; nothing was changed"
            )
        }
        guard let spare = codes.first(where: { code in !sources.contains { $0.code == code } }) else { return }
        throw Failure(
            .mismatch, "no export has the check code \(spare), so one signer's payments would be missing",
            next: "Give that signer's export too; nothing was changed")
    }
}
