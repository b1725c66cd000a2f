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

    /// Whether release 0.1.0 reads this entry.
    var fitsVersion1: Bool {
        [.wallet, .password, .contact, .token, .descriptor, .policy, .restore, .repair].contains(action)
    }
}

// Entries are CBOR arrays, which are several times quicker to read than JSON: each signing looks at them all.
extension JournalEntry {
    static let signatureTag: String = "sign"
    /// This tag is for a signature that acts for another account, such as a Safe. It has a longer body.
    static let actingTag: String = "sign-for"
    /// This tag is for a signature whose request claimed a payroll's names or prices. Its body is longer still.
    static let payoutTag: String = "sign-payout"
    /// This tag wraps one of the others, and adds a copy of the request.
    static let requestTag: String = "sign-request"

    var cbor: CBOR {
        switch event {
        case .change(let action, let text): return .array([.unsigned(time), .text(action.rawValue), .text(text)])
        case .signature(let record):
            let tagged: [CBOR] = Self.tagAndBody(of: record)
            guard let copy = record.copy else { return .array([.unsigned(time)] + tagged) }
            return .array([.unsigned(time), .text(Self.requestTag), .array(tagged + copy.items)])
        }
    }

    init(cbor: CBOR) throws {
        let items: [CBOR] = try cbor.items(exactly: 3)
        time = try items[0].unsigned()
        guard try items[1].text() == Self.requestTag else {
            event = try Self.event(tag: items[1], body: items[2])
            return
        }
        let parts: [CBOR] = try items[2].items(exactly: 4)
        guard case .signature(var record) = try Self.event(tag: parts[0], body: parts[1]) else {
            throw Failure.malformed("a change has no request")
        }
        record.copy = try RequestCopy(claims: parts[2], payload: parts[3])
        event = .signature(record)
    }

    private static func tagAndBody(of record: SignatureRecord) -> [CBOR] {
        if record.hasPayouts { return [.text(payoutTag), record.payoutCBOR] }
        return record.actsForAnother ? [.text(actingTag), record.actingCBOR] : [.text(signatureTag), record.cbor]
    }

    private static func event(tag: CBOR, body: CBOR) throws -> Event {
        switch try tag.text() {
        case signatureTag: .signature(try SignatureRecord(cbor: body))
        case actingTag: .signature(try SignatureRecord(actingCBOR: body))
        case payoutTag: .signature(try SignatureRecord(payoutCBOR: body))
        default: .change(try tag.name(), try body.text())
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
