import Codecs
import Failures

/// Rebuilds one message by Gaussian elimination, which needs about half the frames of the usual peeling decoder when
/// it joins a long stream late.
package final class FountainDecoder {
    /// A row is the XOR of the fragments whose bits are set.
    private struct Row {
        var bits: [UInt64]
        var data: Bytes

        var highestFragment: Int? {
            bits.lastIndex { $0 != 0 }.map { 64 * $0 + 63 - bits[$0].leadingZeroBitCount }
        }

        func holds(_ fragment: Int) -> Bool { bits[fragment / 64] >> (fragment % 64) & 1 == 1 }
    }

    package let stream: Frame.Stream
    /// The rank counts the parts that told something new. The message is whole when it reaches the fragment count.
    package private(set) var rank: Int = 0
    private let chooser: FragmentChooser
    /// Rows are indexed by their highest fragment, with at most one for each.
    private var rows: [Row?]

    package init(for stream: Frame.Stream) {
        self.stream = stream
        chooser = FragmentChooser(for: stream)
        rows = Array(repeating: nil, count: stream.fragmentCount)
    }

    /// Takes a part of this stream, and returns the message if that completes it.
    package func add(_ part: Frame.Part) throws -> UR? {
        var row = Row(bits: Array(repeating: 0, count: rows.count.dividedRoundingUp(by: 64)), data: part.data)
        for fragment in try chooser.fragments(inPart: part.number) { row.bits[fragment / 64] |= 1 << (fragment % 64) }
        while let highest = row.highestFragment {
            guard let held = rows[highest] else {
                rows[highest] = row
                rank += 1
                return rank == rows.count ? try solve() : nil
            }
            row.bits.xor(with: held.bits)
            row.data.xor(with: held.data)
        }
        return nil
    }

    private func solve() throws -> UR {
        var fragments: [Bytes] = []
        for case var row? in rows {
            for known in fragments.indices where row.holds(known) { row.data.xor(with: fragments[known]) }
            fragments.append(row.data)
        }
        let message = Bytes(fragments.joined().prefix(stream.messageSize))
        guard Zlib.crc32(message) == stream.checksum else {
            throw Failure(.malformed, "the frames together fail their checksum", next: "Scan the code again")
        }
        return UR(type: stream.type, message: message)
    }
}
