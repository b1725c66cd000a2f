import Codecs
import Envelope
import Ethereum
import Review

package struct JournalEntry: Sendable {
    /// An action names the kind of change that an entry records.
    package enum Action: String, CaseIterable, Sendable {
        case wallet
        case password
        case contact
        case token
        case safe
        case contract
        case descriptor
        case policy
        case restore
        case repair

        /// Whether release 0.1.0 reads an entry with this action.
        var fitsVersion1: Bool {
            [.wallet, .password, .contact, .token, .descriptor, .policy, .restore, .repair].contains(self)
        }
    }

    package enum Event: Sendable {
        case signature(SignatureRecord)
        case change(Action, String)
    }

    /// Seconds since 1970, by a clock that may be wrong.
    package let time: UInt64
    package let event: Event

    package var signature: SignatureRecord? { if case .signature(let record) = event { record } else { nil } }
    package var action: Action? { if case .change(let action, _) = event { action } else { nil } }
}

// Entries are CBOR arrays, which are several times quicker to read than JSON: each signing looks at them all.
extension JournalEntry {
    static let requestTag: String = "sign-request"
    /// Release 0.1.0 wrote this tag, with only the summary of a signature as its body.
    static let summaryTag: String = "sign"

    var cbor: CBOR {
        switch event {
        case .change(let action, let text): .array([.unsigned(time), .text(action.rawValue), .text(text)])
        case .signature(let record): .array([.unsigned(time), .text(Self.requestTag), record.cbor])
        }
    }

    init(cbor: CBOR) throws {
        let items: [CBOR] = try cbor.items(exactly: 3)
        time = try items[0].unsigned()
        event =
            switch try items[1].text() {
            case Self.requestTag: .signature(try SignatureRecord(cbor: items[2]))
            case Self.summaryTag: .signature(try SignatureRecord(summary: items[2]))
            default: .change(try items[1].name(), try items[2].text())
            }
    }
}
