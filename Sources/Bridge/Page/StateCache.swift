import Codecs
import Database
import Synchronization

/// Keeps what the page last read from the store. The page asks every second, and nearly always nothing has changed.
final class StateCache: Sendable {
    private struct Entry {
        let changes: ChangeDetector
        var state: JSON?
    }

    private let entry: Mutex<Entry>

    init(home: String) { entry = Mutex(Entry(changes: ChangeDetector(home: home))) }

    func state(orRead read: () throws -> JSON) throws -> JSON {
        try entry.withLock { entry in
            // The check comes first, so a change that is made during the reading brings another reading.
            if try entry.changes.hasChanged() { entry.state = nil }
            let state: JSON = try entry.state ?? read()
            entry.state = state
            return state
        }
    }
}
