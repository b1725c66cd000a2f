import CSQLite
import Codecs
import Ethereum
import Failures

/// What one cell of the database holds.
package enum Cell {
    case null
    case integer(Int64)
    case text(String)

    func bind(to statement: OpaquePointer, at index: Int32) -> Int32 {
        switch self {
        case .null: sqlite3_bind_null(statement, index)
        case .integer(let number): sqlite3_bind_int64(statement, index, number)
        case .text(let text): coldpair_bind_text(statement, index, text, Int32(clamping: text.utf8.count))
        }
    }

    package func integer() throws -> Int64 {
        guard case .integer(let number) = self else { throw Failure.malformed("a number was expected") }
        return number
    }

    package func text() throws -> String {
        guard case .text(let text) = self else { throw Failure.malformed("text was expected") }
        return text
    }
}

package protocol Storable {
    var stored: Cell { get }
    init(stored: Cell) throws
}

extension Optional: Storable where Wrapped: Storable {
    package var stored: Cell { self?.stored ?? .null }
    package init(stored: Cell) throws { self = if case .null = stored { nil } else { try Wrapped(stored: stored) } }
}

extension String: Storable {
    package var stored: Cell { .text(self) }
    package init(stored: Cell) throws { self = try stored.text() }
}

extension Bool: Storable {
    package var stored: Cell { .integer(self ? 1 : 0) }
    package init(stored: Cell) throws { self = try stored.integer() != 0 }
}

// SQLite's integers are signed, so a number from 2^63 up is stored by its bits.
extension Storable where Self: FixedWidthInteger {
    package var stored: Cell { .integer(Int64(truncatingIfNeeded: self)) }
    package init(stored: Cell) throws { self.init(truncatingIfNeeded: try stored.integer()) }
}

extension Int: Storable {}
extension UInt8: Storable {}
extension UInt32: Storable {}
extension UInt64: Storable {}

extension Storable where Self: TextValue {
    package var stored: Cell { .text(description) }
    package init(stored: Cell) throws { try self.init(parsing: stored.text()) }
}

extension ChainID: Storable {
    package var stored: Cell { value.stored }
    package init(stored: Cell) throws { self.init(try UInt64(stored: stored)) }
}

extension AssetID: Storable {
    package var stored: Cell { contract.stored }
    package init(stored: Cell) throws { self.init(contract: try Address?(stored: stored)) }
}

extension UUID: Storable {}
extension Hash: Storable {}
extension UInt256: Storable {}
extension Signature: Storable {}
extension Fingerprint: Storable {}
extension DerivationPath: Storable {}

extension Address: Storable {
    /// An address is stored in lower case, which needs no checksum to write or to read.
    package var stored: Cell { .text(bytes.prefixedHex) }
}

extension JSON: Storable {
    package var stored: Cell { .text(String(decoding: compact, as: UTF8.self)) }
    package init(stored: Cell) throws { try self.init(parsing: Bytes(stored.text().utf8)) }
}

extension Transaction: Storable {
    package var stored: Cell { .text(unsignedBytes.prefixedHex) }
    package init(stored: Cell) throws { try self.init(unsignedBytes: JSON.string(stored.text()).data()) }
}

extension Storable where Self: RawRepresentable<String> & CaseIterable & JSONReadable {
    package var stored: Cell { .text(rawValue) }
    package init(stored: Cell) throws { try self.init(json: .string(stored.text())) }
}
