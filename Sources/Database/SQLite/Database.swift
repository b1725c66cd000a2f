import CSQLite
import Failures

/// A thin wrapper over SQLite: plain SQL with bound values.
package final class Database {
    package let path: String
    let handle: OpaquePointer
    private var idleStatements: [String: OpaquePointer] = [:]

    package init(at path: String) throws {
        var opened: OpaquePointer?
        // SQLite would read a name that starts with "file:" as a URI.
        let name: String = path.hasPrefix("/") ? path : "./" + path
        let status: Int32 = sqlite3_open_v2(name, &opened, SQLITE_OPEN_READWRITE, nil)
        guard status == SQLITE_OK, let opened else {
            sqlite3_close(opened)
            throw Self.failure(status, String(cString: sqlite3_errstr(status)), at: path)
        }
        self.path = path
        handle = opened
        try check(sqlite3_busy_timeout(handle, 60_000))
    }

    deinit {
        for statement in idleStatements.values { sqlite3_finalize(statement) }
        sqlite3_close(handle)
    }

    /// Runs any number of statements that have no bound values.
    package func execute(script: String) throws { try check(sqlite3_exec(handle, script, nil, nil, nil)) }

    /// Returns how many rows changed.
    @discardableResult
    package func run(_ sql: String, _ values: any Storable...) throws -> Int {
        try forEach(sql, values) { _ in }
        return Int(sqlite3_changes(handle))
    }

    package func rows<Value>(_ sql: String, _ values: any Storable..., read: (Row) throws -> Value) throws -> [Value] {
        try rows(sql, values, read: read)
    }

    package func rows<Value>(_ sql: String, _ values: [any Storable], read: (Row) throws -> Value) throws -> [Value] {
        var rows: [Value] = []
        try forEach(sql, values) { rows.append(try read($0)) }
        return rows
    }

    /// The first column of the first row, if there is one.
    package func value<Value: Storable>(_ sql: String, _ values: any Storable...) throws -> Value? {
        try rows(sql, values) { try $0.next() as Value? }.first ?? nil
    }

    package func forEach(_ sql: String, _ values: [any Storable], _ visit: (Row) throws -> Void) throws {
        let statement: OpaquePointer = try idleStatements.removeValue(forKey: sql) ?? prepare(sql)
        defer {
            sqlite3_reset(statement)
            sqlite3_finalize(idleStatements.updateValue(statement, forKey: sql))
        }
        for (index, value) in values.enumerated() { try check(value.stored.bind(to: statement, at: Int32(index + 1))) }
        while case let status = sqlite3_step(statement), status != SQLITE_DONE {
            if status != SQLITE_ROW { try check(status) }
            try visit(Row(statement, of: path))
        }
    }

    /// All of `body` is stored, or none of it. Inside another transaction it is part of that one.
    package func transaction<Result>(_ body: () throws -> Result) throws -> Result {
        guard sqlite3_get_autocommit(handle) != 0 else { return try body() }
        try execute(script: "BEGIN IMMEDIATE")
        do {
            let result: Result = try body()
            try execute(script: "COMMIT")
            return result
        } catch {
            // After a full disk SQLite has rolled back by itself.
            if sqlite3_get_autocommit(handle) == 0 { try execute(script: "ROLLBACK") }
            throw error
        }
    }

    private func prepare(_ sql: String) throws -> OpaquePointer {
        var statement: OpaquePointer?
        let status: Int32 = sqlite3_prepare_v2(handle, sql, -1, &statement, nil)
        guard let statement else { throw Self.failure(status, String(cString: sqlite3_errmsg(handle)), at: path) }
        return statement
    }

    func check(_ status: Int32) throws {
        guard status == SQLITE_OK else { throw Self.failure(status, String(cString: sqlite3_errmsg(handle)), at: path) }
    }

    private static func failure(_ status: Int32, _ reason: String, at path: String) -> Failure {
        let cause: String = "\(path.escaped): \(reason.escaped)"
        return switch status {
        case SQLITE_NOMEM: Failure(.system, cause, next: "Free some memory and try again")
        case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL:
            Failure(.locked, cause, next: "Let the other program finish, then try again")
        case SQLITE_FULL, SQLITE_IOERR, SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM:
            Failure(.disk, cause, next: "Check its permissions and the free space")
        default: Failure.damagedDatabase(cause)
        }
    }
}

extension Failure {
    package static func damagedDatabase(_ cause: String) -> Failure {
        Failure(
            .database, cause, next: "Restore a backup of the watcher, or move the file aside and add the wallets again")
    }
}
