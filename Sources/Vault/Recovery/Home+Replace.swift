import Codecs
import Failures
import Platform

extension Home {
    /// Commits a state that does not follow from the present one, after putting a copy of that aside. Returns the
    /// copy's place, which is a home in its own right. The caller holds the lock.
    ///
    /// Renaming the folder instead would leave a moment with no vault at all.
    func replace(with draft: Draft, reason: JournalEntry.Action) throws -> String? {
        var aside: String?
        if try !isEmpty() {
            // Read first, so that a newer vault is refused before anything is copied.
            let whole: Manifest? = try manifestUnlessDamaged()
            aside = try copyAside(reason: reason)
            // Staging must be free, and may hold the only good copy of a committed file.
            if let whole { try settle(whole) }
        }
        _ = try draft.commit(whole: true)
        return aside
    }

    /// A damaged vault has no whole state to keep, and the copy has all of its files.
    private func manifestUnlessDamaged() throws -> Manifest? {
        do {
            return try read().manifest
        } catch let failure as Failure where failure.code == .vaultDamaged {
            return nil
        }
    }

    /// Where `replace` would put the copy now.
    func nextAside(reason: JournalEntry.Action) -> String {
        let stem: String = "\(Files.folder(of: folder))/before-\(reason.rawValue)-"
        var number: Int = 1
        while Files.kind(of: stem + String(number)) != nil { number += 1 }
        return stem + String(number)
    }

    private func copyAside(reason: JournalEntry.Action) throws -> String {
        let aside: String = nextAside(reason: reason)
        try Self.copy(folder, to: "\(aside).unfinished/sign")
        try Files.move("\(aside).unfinished", to: aside, replacing: false)
        return aside
    }

    private static func copy(_ source: String, to target: String) throws {
        try Files.createFolder(target)
        for name in try Files.names(in: source) {
            if let content = try Files.content(of: "\(source)/\(name)") {
                try Files.write(content, to: "\(target)/\(name)", access: .owner, replacing: true)
            } else if Files.kind(of: "\(source)/\(name)") == .folder {
                try copy("\(source)/\(name)", to: "\(target)/\(name)")
            }
        }
    }
}
