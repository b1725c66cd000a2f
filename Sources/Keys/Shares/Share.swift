import Failures
import Platform

/// One SLIP-39 share: four words of header, the padded value, and three words of checksum.
struct Share {
    private static let headerBits: Int = 40
    private static let checksumBits: Int = 30
    /// These word counts cover secrets of 16 to 64 bytes.
    static let wordCounts: ClosedRange<Int> = 20...59

    let encryption: ShareEncryption
    let groupIndex: Int
    let groupThreshold: Int
    let groupCount: Int
    let memberIndex: Int
    let memberThreshold: Int
    let value: Secret
}

extension Share {
    init(_ words: TypedWords) throws {
        guard let bits = try words.bits(in: .slip39) else {
            throw TypedWords.unknown(at: words.positions(missingFrom: .slip39), list: "SLIP-39")
        }
        guard Self.wordCounts.contains(words.count) else { throw Self.bad("has \(words.count) words, not 20 or 33") }
        guard Self.remainder(of: bits) == 1 else {
            throw Self.bad("fails its checksum, so a word is wrong or out of place")
        }
        encryption = ShareEncryption(
            identifier: bits.number(at: 0, width: 15), isExtendable: bits.number(at: 15, width: 1) == 1,
            workExponent: bits.number(at: 16, width: 4))
        groupIndex = bits.number(at: 20, width: 4)
        groupThreshold = bits.number(at: 24, width: 4) + 1
        groupCount = bits.number(at: 28, width: 4) + 1
        memberIndex = bits.number(at: 32, width: 4)
        memberThreshold = bits.number(at: 36, width: 4) + 1
        guard groupThreshold <= groupCount else { throw Self.bad("needs more groups than there are") }

        let paddedBits: Int = bits.count - Self.headerBits - Self.checksumBits
        let padding: Int = paddedBits % 16
        guard padding <= 8, bits.number(at: Self.headerBits, width: padding) == 0 else {
            throw Self.bad("has wrong padding")
        }
        value = try bits.bytes(at: Self.headerBits + padding, count: (paddedBits - padding) / 8)
    }

    func text() throws -> Secret {
        let padding: Int = (10 - 8 * value.count % 10) % 10
        let bits = try SecretBits(capacity: Self.headerBits + padding + 8 * value.count + Self.checksumBits)
        try bits.append(encryption.identifier, width: 15)
        try bits.append(encryption.isExtendable ? 1 : 0, width: 1)
        for field in [
            encryption.workExponent, groupIndex, groupThreshold - 1, groupCount - 1, memberIndex, memberThreshold - 1,
        ] {
            try bits.append(field, width: 4)
        }
        try bits.append(0, width: padding)
        try bits.append(value)
        let checksum: Int = [0, 0, 0].reduce(Self.remainder(of: bits), Self.absorb) ^ 1
        try bits.append(checksum, width: Self.checksumBits)
        return try WordList.slip39.phrase(for: bits)
    }

    /// The RS1024 code over the words, which starts from a name that depends on the extendable flag.
    private static func remainder(of bits: SecretBits) -> Int {
        let name: String = bits.number(at: 15, width: 1) == 1 ? "shamir_extendable" : "shamir"
        return stride(from: 0, to: bits.count, by: 10).lazy.map { bits.number(at: $0, width: 10) }
            .reduce(name.utf8.map(Int.init).reduce(1, absorb), absorb)
    }

    private static func absorb(_ remainder: Int, _ word: Int) -> Int {
        generator.indices.reduce((remainder & 0xfffff) << 10 ^ word) {
            $0 ^ generator[$1] & -(remainder >> (20 + $1) & 1)
        }
    }

    private static let generator: [Int] = [
        0xe0_e040, 0x1c1_c080, 0x383_8100, 0x707_0200, 0xe0e_0009,
        0x1c0c_2412, 0x3808_6c24, 0x3090_fc48, 0x21b1_f890, 0x3f3_f120,
    ]

    private static func bad(_ problem: String) -> Failure {
        Failure(.badMnemonic, "the share \(problem)", next: "Check each word, and their order, against the backup")
    }
}
