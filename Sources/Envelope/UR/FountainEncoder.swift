import Codecs
import Failures

/// Turns a message into an endless stream of frames: each fragment once, then mixtures that stand in for lost ones.
package struct FountainEncoder {
    package let stream: Frame.Stream
    private let ur: UR
    private let fragments: [Bytes]
    private let chooser: FragmentChooser

    package init(_ ur: UR, largestFragment: Int) throws {
        try Limit.messageBytes.check(ur.message.count)
        let size: Int = ur.message.count.dividedRoundingUp(by: ur.message.count.dividedRoundingUp(by: largestFragment))
        self.ur = ur
        fragments = ur.message.chunks(of: size).map { $0 + Bytes(repeating: 0, count: size - $0.count) }
        try Limit.fragments.check(fragments.count)
        stream = Frame.Stream(
            type: ur.type, fragmentCount: fragments.count, fragmentSize: size, messageSize: ur.message.count,
            checksum: Zlib.crc32(ur.message))
        chooser = FragmentChooser(for: stream)
    }

    /// Frame numbers start at 1.
    package func frame(_ number: UInt32) throws -> Frame {
        guard fragments.count > 1 else { return .whole(ur) }
        var data = Bytes(repeating: 0, count: stream.fragmentSize)
        for index in try chooser.fragments(inPart: number) { data.xor(with: fragments[index]) }
        return .part(Frame.Part(stream: stream, number: number, data: data))
    }

    package func frames(count: Int) throws -> [Frame] {
        try (1...UInt32(count)).map(frame)
    }
}

extension Array where Element: FixedWidthInteger {
    mutating func xor(with other: [Element]) {
        for index in indices { self[index] ^= other[index] }
    }
}
