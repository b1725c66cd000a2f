import Codecs
import Failures
import TestSupport
import Testing

@testable import Vault

private func journal(of count: Int) throws -> Journal {
    var journal = Journal()
    let entries = (0..<count).map { JournalEntry(time: UInt64($0), event: .change(.contact, "Change \($0)")) }
    try journal.append(encoded: entries.map(\.cbor.encoded))
    return journal
}

@Test func everyChangedByteIsCaught() throws {
    let whole = try journal(of: 3)
    for place in whole.bytes.indices {
        var bytes = whole.bytes
        bytes[place] ^= 0x80
        expectFailure(.vaultDamaged, mentioning: "journal") {
            _ = try Journal(bytes, endingAt: whole.head(), at: "journal")
        }
    }
}

@Test func everyCutIsCaughtAndKeepsTheWholeEntriesBeforeIt() throws {
    let whole = try journal(of: 3)
    let sizes = try (1...3).map { try journal(of: $0).bytes.count }
    for size in 0..<whole.bytes.count {
        let cut = Bytes(whole.bytes[..<size])
        expectFailure(.vaultDamaged, mentioning: "journal") {
            _ = try Journal(cut, endingAt: whole.head(), at: "journal")
        }
        #expect(try Journal(salvaging: cut).count == sizes.count { $0 <= size })
    }
}

@Test func aChainThatWasForgedWholeIsCaught() throws {
    var forged = try journal(of: 2)
    try forged.append(encoded: [JournalEntry(time: 2, event: .change(.contact, "Change 9")).cbor.encoded])
    expectFailure(.vaultDamaged, mentioning: "not the one") {
        _ = try Journal(forged.bytes, endingAt: journal(of: 3).head(), at: "journal")
    }
}

@Test func entriesComeBackInOrder() throws {
    let written = try journal(of: 500)
    let read = try Journal(written.bytes, endingAt: written.head(), at: "journal")
    #expect(try read.entries().map(\.time) == Array(0..<500))
}
