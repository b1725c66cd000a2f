import Failures

/// An outline is a JSON object with one long array of objects left unread, so that threads can share those out and no
/// tree of the whole is ever held. Skimming only suggests where an element ends. The strict parser must agree, so text
/// whose outline and elements can all be read is text that `JSON(parsing:)` reads to the same values.
public struct JSONOutline: Sendable {
    /// This is the object, with the array empty.
    public let rest: JSON
    private let bytes: Bytes
    private let places: [Range<Int>]

    public init(parsing bytes: Bytes, arrayAt key: String) throws {
        var parser = JSONParser(bytes: bytes, outlining: key)
        rest = try parser.document()
        places = parser.outlined
        self.bytes = bytes
    }

    public var indices: Range<Int> { places.indices }

    public func element(at index: Int) throws -> JSON {
        var parser = JSONParser(bytes: bytes)
        parser.position = places[index].lowerBound
        let element: JSON = try parser.value(depth: 2)
        guard parser.position == places[index].upperBound else { throw JSON.notAnObject }
        return element
    }

    /// Finds the brace that closes the one at `start`, and how many values can stand between the two.
    static func skimObject(at start: Int, in bytes: Bytes) -> (end: Int, mostValues: Int) {
        var (position, depth, mostValues) = (start, 0, 0)
        while position < bytes.count {
            switch bytes[position] {
            case "{":
                depth += 1
                mostValues += 1
            case "}": depth -= 1
            case "[", ",": mostValues += 1
            case "\"": position = closingQuote(after: position, in: bytes)
            default: break
            }
            position += 1
            if depth <= 0 { break }
        }
        return (min(position, bytes.count), mostValues)
    }

    private static func closingQuote(after opening: Int, in bytes: Bytes) -> Int {
        var position: Int = opening + 1
        while position < bytes.count, bytes[position] != UInt8(ascii: "\"") {
            if bytes[position] == UInt8(ascii: "\\") { position += 1 }
            position += 1
        }
        return position
    }
}
