import Failures
import Platform

/// SLIP-39 shares of one secret, gathered one by one until there are enough.
package struct ShareSet {
    private var shares: [Share] = []

    package init() {}

    /// Takes one share or several, laid out in any way. A share that is there already changes nothing.
    package mutating func add(typed text: Secret) throws {
        let words = try TypedWords(text)
        let length: Int = Self.shareLength(in: words)
        guard length < words.count else { return try add(Share(words)) }
        for start in stride(from: 0, to: words.count, by: length) {
            try withContext("share \(start / length + 1)") {
                try add(Share(words[start..<min(start + length, words.count)]))
            }
        }
    }

    package var isComplete: Bool { shares.first.map { completeGroups.count >= $0.groupThreshold } ?? false }

    /// Counts the shares that `masterSecret` checks against each other, spare ones too. An incomplete group cannot be
    /// checked.
    package var checkedCount: Int { completeGroups.joined().count }

    /// The progress reads like "2 of 3 shares".
    package var progress: String {
        guard let first = shares.first else { return "no shares" }
        guard first.groupCount > 1 else {
            let needed: Int = first.memberThreshold
            return shares.count > needed
                ? "\(shares.count) shares" : "\(shares.count) of \(pluralized(needed, "share"))"
        }
        let members: [String] = groups.map {
            "group \($0[0].groupIndex + 1) has \($0.count) of \($0[0].memberThreshold)"
        }
        return
            "\(completeGroups.count) of \(pluralized(first.groupThreshold, "group")) (\(members.joined(separator: ", ")))"
    }

    package func masterSecret(passphrase: Secret?) throws -> MasterSecret {
        guard let first = shares.first, isComplete else {
            throw Failure(.incomplete, "there are too few shares: \(progress)", next: "Add more shares of the same set")
        }
        let groupPoints: [Shamir.Point] = try completeGroups.map { members in
            let points: [Shamir.Point] = members.map { Shamir.Point(x: UInt8($0.memberIndex), y: $0.value) }
            let value: Secret = try Self.recover(from: points, threshold: members[0].memberThreshold)
            return Shamir.Point(x: UInt8(members[0].groupIndex), y: value)
        }
        let encrypted: Secret = try Self.recover(from: groupPoints, threshold: first.groupThreshold)
        return try MasterSecret(first.encryption.decrypt(encrypted, passphrase: passphrase))
    }

    /// No group is empty.
    private var groups: [[Share]] {
        Dictionary(grouping: shares, by: \.groupIndex).sorted { $0.key < $1.key }.map(\.value)
    }

    private var completeGroups: [[Share]] { groups.filter { $0.count >= $0[0].memberThreshold } }

    private mutating func add(_ share: Share) throws {
        guard shares.allSatisfy(share.isOfOneSet(with:)) else { throw Self.strangers }
        if let twin = shares.first(where: { ($0.groupIndex, $0.memberIndex) == (share.groupIndex, share.memberIndex) })
        {
            guard twin.value.matches(share.value) else { throw Self.strangers }
        } else {
            shares.append(share)
        }
    }

    private static func recover(from points: [Shamir.Point], threshold: Int) throws -> Secret {
        guard let secret = try Shamir.recover(from: points, threshold: threshold) else { throw strangers }
        return secret
    }

    /// Line breaks cannot be trusted to end a share. Most shares have 20 or 33 words, and all of a set start with the
    /// same two.
    private static func shareLength(in words: TypedWords) -> Int {
        if case let usual = [20, 33].filter(words.count.isMultiple(of:)), usual.count == 1 { return usual[0] }
        let numbers: (Int) -> [Int?] = { start in (start..<start + 2).map { words.number(at: $0, in: .slip39) } }
        let second: Int? = (Share.wordCounts.lowerBound - 1...Share.wordCounts.upperBound).first {
            $0 + Share.wordCounts.lowerBound - 1 <= words.count && numbers($0) == numbers(0)
        }
        return second ?? words.count
    }

    private static let strangers = Failure(
        .badMnemonic, "the shares are not of one set", next: "Use only shares that were made together")
}

extension Share {
    fileprivate func isOfOneSet(with other: Share) -> Bool {
        encryption == other.encryption && groupThreshold == other.groupThreshold && groupCount == other.groupCount
            && value.count == other.value.count
            && (groupIndex != other.groupIndex || memberThreshold == other.memberThreshold)
    }
}
