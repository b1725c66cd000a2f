import Failures

extension Files {
    /// Refuses a place for output among either program's own files, where it would be swept away or replace one.
    package static func checkOutside(stateOf home: String, _ path: String) throws {
        let own: [String] = ["sign", "sign/keystore", "sign/staging", "watch"].map { resolved("\(home)/\($0)") }
        // Writing replaces a symbolic link, and a person expects it to be followed, so both the link and its target are
        // checked.
        let places: [String] = lineage(of: path) + lineage(of: folder(of: path))
        guard let state = places.first(where: { own.contains($0) || holdsState($0) }) else { return }
        throw Failure(
            .usage, "\(path.escaped) lies in \(state.escaped), which is for coldpair's own files",
            next: "Write it somewhere else")
    }

    /// Recognises another home's `sign/` or `watch/`, or that of a home which was put aside.
    private static func holdsState(_ folder: String) -> Bool {
        ["manifest.json", "journal", "staging"].allSatisfy { kind(of: "\(folder)/\($0)") != nil }
            || (folder.hasSuffix("/watch") && kind(of: "\(folder)/watch.sqlite") != nil)
    }
}
