import Codecs
import Failures
import Keys
import Platform

/// Any `threshold` of `count` SLIP-39 shares give the secret back.
package struct ShareThreshold {
    package static let usual = ShareThreshold(threshold: 2, count: 3)

    package let threshold: Int
    package let count: Int
}

extension ShareThreshold {
    package init(parsing text: String) throws {
        let (before, after) = text[...].cut(at: "/")
        guard let threshold = UInt8(decimal: before), let count = after.flatMap({ UInt8(decimal: $0) }),
            (1...16).contains(count), (min(2, count)...count).contains(threshold)
        else {
            throw Failure(
                .usage, "\(text.quoted) is not K/N, with K from 2 to N and N at most 16", next: "Write it as 2/3")
        }
        self.init(threshold: Int(threshold), count: Int(count))
    }
}

extension WalletSecret {
    /// Returns what a person writes down: the words, the key, or each share.
    package func texts(sharing: ShareThreshold) throws -> [Secret] {
        switch self {
        case .key(let key): [try key.text()]
        case .mnemonic(let mnemonic): [mnemonic.phrase]
        case .masterSecret(let secret): try secret.split(threshold: sharing.threshold, count: sharing.count)
        }
    }
}
