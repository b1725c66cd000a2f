import CSQLite
import Failures

/// A row of a result, read from left to right. It is valid only while its query is at it.
package final class Row {
    private let statement: OpaquePointer
    private let path: String
    private var column: Int32 = 0

    init(_ statement: OpaquePointer, of path: String) {
        self.statement = statement
        self.path = path
    }

    package func next<Value: Storable>() throws -> Value { try next { (value: Value) in value } }

    /// Reads the next cell through `convert`. A value that it refuses is reported as damage to the database.
    package func next<Value: Storable, Converted>(_ convert: (Value) throws -> Converted) throws -> Converted {
        defer { column += 1 }
        return try recasting(as: { Failure.damagedDatabase("\(path.escaped) holds a damaged value: \($0)") }) {
            try convert(Value(stored: cell))
        }
    }

    private var cell: Cell {
        if sqlite3_column_type(statement, column) == SQLITE_INTEGER {
            return .integer(sqlite3_column_int64(statement, column))
        }
        guard let start = sqlite3_column_text(statement, column) else { return .null }
        let bytes = UnsafeBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
        return .text(String(decoding: bytes, as: UTF8.self))
    }
}
