import Codecs
import Envelope
import Ethereum
import Failures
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

// Entries are CBOR arrays, which are several times quicker to read than JSON: each signing reads them all.
extension JournalEntry {
    private static let signatureTag: String = "sign"
    /// This tag is for a signature that acts for another account, such as a Safe. It has a longer body.
    private static let actingTag: String = "sign-for"
    /// This tag is for a signature whose request claimed a payroll's names or prices. Its body is longer still.
    private static let payoutTag: String = "sign-payout"

    var cbor: CBOR {
        switch event {
        case .signature(let record) where record.hasPayouts:
            .array([.unsigned(time), .text(Self.payoutTag), record.payoutCBOR])
        case .signature(let record) where record.actsForAnother:
            .array([.unsigned(time), .text(Self.actingTag), record.actingCBOR])
        case .signature(let record): .array([.unsigned(time), .text(Self.signatureTag), record.cbor])
        case .change(let action, let text): .array([.unsigned(time), .text(action.rawValue), .text(text)])
        }
    }

    init(cbor: CBOR) throws {
        let items: [CBOR] = try cbor.items(exactly: 3)
        time = try items[0].unsigned()
        event =
            switch try items[1].text() {
            case Self.signatureTag: .signature(try SignatureRecord(cbor: items[2]))
            case Self.actingTag: .signature(try SignatureRecord(actingCBOR: items[2]))
            case Self.payoutTag: .signature(try SignatureRecord(payoutCBOR: items[2]))
            default: .change(try items[1].name(), try items[2].text())
            }
    }
}

extension CBOR {
    func items(exactly count: Int) throws -> [CBOR] {
        let items: [CBOR] = try items()
        guard items.count == count else { throw Failure.malformed("\(count) items were expected") }
        return items
    }

    func name<Named: RawRepresentable<String>>() throws -> Named {
        guard let named = Named(rawValue: try text()) else {
            throw Failure(
                .newerVersion, "the journal uses the name \(try text().quoted)", next: "Install a newer coldpair")
        }
        return named
    }

    func unlessNull<Value>(_ read: (CBOR) throws -> Value) rethrows -> Value? {
        if case .null = self { nil } else { try read(self) }
    }

    init<Value>(_ value: Value?, _ write: (Value) -> CBOR) { self = value.map(write) ?? .null }
}
