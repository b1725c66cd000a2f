import Failures

extension Failure {
    /// Whether the database could not be written just now, and may be later.
    package var isAboutStorage: Bool { code == .disk || code == .locked }
}

/// Runs writes that must not stop what follows them, such as an alarm. Returns their failure, if they fail.
@discardableResult
package func unlessStorageFails(_ write: () throws -> Void) throws -> Failure? {
    do {
        try write()
        return nil
    } catch let failure as Failure where failure.isAboutStorage {
        return failure
    }
}
