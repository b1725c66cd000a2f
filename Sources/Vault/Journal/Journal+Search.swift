import Codecs
import Ethereum
import Review

extension Journal {
    /// Returns, in order, every entry that the checks of duplicates, nonces and budgets need for a batch. These are the
    /// signatures that `filter` passes, the one with each account's highest nonce, all for a Safe, and all changes.
    func entries(bearingOn filter: PastFilter) throws -> [JournalEntry] {
        let glances: [Glance] = try map { try Glance(at: $0, with: filter) }
        var highest: [NonceKey.Space: (nonce: UInt64, index: Int)] = [:]
        for index in glances.indices.reversed() {
            // The last nonce of all has no next one, so it says nothing about a gap.
            guard let key = glances[index].nonceKey, key.nonce < .max else { continue }
            if let known = highest[key.space], known.nonce >= key.nonce { continue }
            highest[key.space] = (key.nonce, index)
        }
        let wanted: [Int] = glances.indices.filter { glances[$0].isWanted } + highest.values.map(\.index)
        return try entries(at: wanted.distinct.sorted())
    }
}

/// A glance reads the few fields of an entry that decide whether it is worth decoding. `formats/journal.cddl` has the
/// layout. An entry of any other shape is wanted, so that only the full decoder ever judges it.
private struct Glance {
    private(set) var isWanted: Bool = true
    private(set) var nonceKey: NonceKey?

    init(at entry: Bytes, with filter: PastFilter) throws {
        var reader = CBORReader(entry)
        try reader.enterArray(skipping: 1)
        switch try reader.item().text() {
        case JournalEntry.summaryTag: try readSummary(from: &reader, with: filter)
        case JournalEntry.requestTag:
            try reader.enterArray()
            try readSummary(from: &reader, with: filter)
            try reader.skip(1)  // the sources
            let safeUse: CBOR = try reader.item()
            if safeUse != .null { isWanted = true }
        default: break
        }
    }

    private mutating func readSummary(from reader: inout CBORReader, with filter: PastFilter) throws {
        try reader.enterArray(skipping: 1)
        let from = try Address(bytes: reader.item().bytes())
        let chainID: ChainID? = try reader.item().unlessNull { try ChainID($0.unsigned()) }
        let nonce: UInt64? = try reader.item().unlessNull { try $0.unsigned() }
        nonceKey = nonce.map { NonceKey($0, of: from, on: chainID) }
        isWanted = filter.passes(nonce: nonce)

        try reader.skip(3)  // the signing hash, the intent, and whether it is a cancel
        let reference: String? = try reader.item().unlessNull { try $0.text() }
        if let reference, filter.passes(reference: reference) { isWanted = true }

        for _ in 0..<(try reader.enterArray()) {
            try reader.enterArray(skipping: 4)
            let party: Address? = try reader.item().unlessNull { try Address(bytes: $0.bytes()) }
            if let party, filter.passes(party: party) { isWanted = true }
        }
        try reader.skip(3)  // `to`, the transaction's hash, and the accepted codes
    }
}
