/// Names the wallets of a folder import STEM-1, STEM-2 and so on, and leaves out each secret that is held already.
package struct ImportPlan {
    package enum Outcome: Equatable {
        case added
        case alreadyInVault(name: String)
        case alreadyInPlan(name: String)
    }

    package private(set) var newWallets: [(name: String, keyring: Keyring)] = []
    private let stem: String
    private var duplicates: DuplicateWalletIndex
    private var lowercasedNames: Set<String>

    package init(stem: String, beside existing: [Wallet]) {
        self.stem = stem
        duplicates = DuplicateWalletIndex(existing)
        lowercasedNames = Set(existing.map { $0.name.lowercased() })
    }

    package mutating func add(_ keyring: Keyring) throws -> Outcome {
        let name = nextFreeName
        let holder = try duplicates.admit(keyring, as: name)
        if let holder {
            let isInPlan = newWallets.contains { $0.name == holder }
            return isInPlan ? .alreadyInPlan(name: holder) : .alreadyInVault(name: holder)
        }
        lowercasedNames.insert(name.lowercased())
        newWallets.append((name, keyring))
        return .added
    }

    private var nextFreeName: String {
        var number = 1
        while lowercasedNames.contains("\(stem)-\(number)".lowercased()) { number += 1 }
        return "\(stem)-\(number)"
    }
}
