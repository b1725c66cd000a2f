import Codecs
import Failures
import Platform

extension Home {
    /// Copies the present state aside, then commits a state that does not follow from it. Returns the path of the copy,
    /// which is a home in its own right. The caller holds the lock.
    ///
    /// Renaming the folder instead would leave a moment with no vault at all.
    func replace(with pending: PendingChange, reason: JournalEntry.Action) throws -> String? {
        var aside: String?
        if try !isEmpty() {
            // The manifest is read first, so that a vault from a newer coldpair is refused before anything is copied.
            let whole: Manifest? = try manifestUnlessDamaged()
            aside = try copyAside(reason: reason)
            // The staging folder must be emptied, and may hold the only good copy of a committed file.
            if let whole { try settle(whole) }
        }
        _ = try pending.commit(whole: true)
        return aside
    }

    /// Returns nil for a damaged vault: it has no whole state to keep, and the copy has all of its files.
    private func manifestUnlessDamaged() throws -> Manifest? {
        do {
            return try read().manifest
        } catch let failure as Failure where failure.code == .vaultDamaged {
            return nil
        }
    }

    /// Returns the path where `replace` would put its copy now.
    func nextCopyPath(reason: JournalEntry.Action) -> String {
        let stem: String = "\(Files.folder(of: folder))/before-\(reason.rawValue)-"
        var number: Int = 1
        while Files.kind(of: stem + String(number)) != nil { number += 1 }
        return stem + String(number)
    }

    private func copyAside(reason: JournalEntry.Action) throws -> String {
        let aside: String = nextCopyPath(reason: reason)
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
