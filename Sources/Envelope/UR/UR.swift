import Codecs
import Failures

/// A Uniform Resource (BCR-2020-005): a type name and one CBOR item.
package struct UR: Hashable, Sendable {
    package let type: String
    package let message: Bytes

    package init(type: String, message: Bytes) {
        self.type = type
        self.message = message
    }

    package init(type: String, cbor: CBOR) { self.init(type: type, message: cbor.encoded) }

    package func cbor() throws -> CBOR { try CBOR(parsing: message) }

    package static func looksLike(_ text: some Sequence<UInt8>) -> Bool {
        text.prefix(3).map { $0 | 0x20 } == Bytes("ur:".utf8)
    }
}

/// The content of one QR code: a whole message, or one part of a stream.
package enum Frame: Equatable, Sendable {
    case whole(UR)
    case part(Part)

    /// A stream holds what all parts of one message have in common.
    package struct Stream: Hashable, Sendable {
        package let type: String
        package let fragmentCount: Int
        package let fragmentSize: Int
        package let messageSize: Int
        package let checksum: UInt32
    }

    package struct Part: Equatable, Sendable {
        package let stream: Stream
        /// Part numbers start at 1, and go on past the number of fragments.
        package let number: UInt32
        package let data: Bytes

        package var cbor: CBOR {
            let numbers: [Int] = [Int(number), stream.fragmentCount, stream.messageSize, Int(stream.checksum)]
            return .array(numbers.map { .unsigned(UInt64($0)) } + [.bytes(data)])
        }
    }

    package init(parsing text: String) throws {
        let pieces: [Substring] = text.lowercased().dropFirst(3).split(separator: "/", omittingEmptySubsequences: false)
        let type = String(pieces[0])
        let isTypeName: Bool =
            !type.isEmpty && type.utf8.allSatisfy { $0.isDigit || $0 == 0x2d || (0x61...0x7a).contains($0) }
        guard UR.looksLike(text.utf8), isTypeName, (2...3).contains(pieces.count), let words = pieces.last else {
            throw Failure.damagedFrame("does not have the form ur:type/…")
        }
        try Limit.messageBytes.check(words.utf8.count / 2 - 32)
        let bytes: Bytes = try Bytewords.decode(words)
        guard pieces.count == 3 else {
            try Limit.messageBytes.check(bytes.count)
            self = .whole(UR(type: type, message: bytes))
            return
        }
        let part = try Part(type: type, cbor: CBOR(parsing: bytes))
        guard pieces[1] == "\(part.number)-\(part.stream.fragmentCount)" else {
            throw Failure.damagedFrame("gives its number in two ways")
        }
        self = .part(part)
    }

    /// The text is in upper case, which a QR code holds in fewer modules.
    package var text: String {
        switch self {
        case .whole(let ur):
            "ur:\(ur.type)/\(Bytewords.encode(ur.message))".uppercased()
        case .part(let part):
            "ur:\(part.stream.type)/\(part.number)-\(part.stream.fragmentCount)/\(Bytewords.encode(part.cbor.encoded))"
                .uppercased()
        }
    }
}

extension Frame.Part {
    fileprivate init(type: String, cbor: CBOR) throws {
        let fields: [CBOR] = try cbor.items()
        guard fields.count == 5 else { throw Failure.damagedFrame("does not have five fields") }
        number = try fields[0].unsigned()
        data = try fields[4].bytes()
        stream = Frame.Stream(
            type: type, fragmentCount: try fields[1].unsigned(), fragmentSize: data.count,
            messageSize: try fields[2].unsigned(), checksum: try fields[3].unsigned())
        try Limit.fragments.check(stream.fragmentCount)
        try Limit.messageBytes.check(stream.messageSize)
        guard number > 0, stream.messageSize > 0, !data.isEmpty,
            stream.fragmentCount == stream.messageSize.dividedRoundingUp(by: data.count)
        else { throw Failure.damagedFrame("has sizes that do not add up") }
    }
}

extension Failure {
    static func damagedFrame(_ problem: String) -> Failure {
        Failure(.malformed, "a UR frame \(problem)", next: "Scan it again")
    }
}
