import CExpat
import Codecs
import Failures
import Glibc

/// One step through an XML document. Elements and attributes go by their local names.
enum XMLEvent {
    case start(String, attributes: [String: String])
    case text(String)
    case end(String)
}

extension ZipArchive {
    /// Walks through a member that is XML.
    func readXML(_ name: String, _ handle: (XMLEvent) throws -> Void) throws {
        let reader = try XMLReader()
        try read(name) { try reader.events(in: $0, isLast: false).forEach(handle) }
        try reader.events(in: [], isLast: true).forEach(handle)
    }
}

/// Reads XML by expat. A document type is refused, so no entity is ever expanded or fetched.
private final class XMLReader {
    private let parser: XML_Parser
    private var events: [XMLEvent] = []
    private var depth: Int = 0
    private var failure: Failure?

    init() throws {
        // With namespaces, expat would copy a namespace's whole URI into every name that uses it.
        guard let parser = XML_ParserCreate(nil) else { throw ZipArchive.damaged }
        self.parser = parser
        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetStartElementHandler(parser) { XMLReader.at($0)?.start($1, attributes: $2) }
        XML_SetEndElementHandler(parser) { XMLReader.at($0)?.end($1) }
        XML_SetCharacterDataHandler(parser) { reader, text, count in
            let bytes = UnsafeRawBufferPointer(start: text, count: Int(count))
            XMLReader.at(reader)?.events.append(.text(String(decoding: bytes, as: UTF8.self)))
        }
        XML_SetStartDoctypeDeclHandler(parser) { reader, _, _, _, _ in XMLReader.at(reader)?.stop(ZipArchive.damaged) }
    }

    deinit { XML_ParserFree(parser) }

    /// The events that the next piece of the document completes.
    func events(in piece: ArraySlice<UInt8>, isLast: Bool) throws -> [XMLEvent] {
        let status: XML_Status = piece.withUnsafeBytes { bytes in
            XML_Parse(parser, bytes.bindMemory(to: CChar.self).baseAddress, Int32(bytes.count), isLast ? 1 : 0)
        }
        guard status == XML_STATUS_OK else { throw failure ?? ZipArchive.damaged }
        defer { events = [] }
        return events
    }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> XMLReader? {
        pointer.map { Unmanaged<XMLReader>.fromOpaque($0).takeUnretainedValue() }
    }

    private func start(_ name: UnsafePointer<XML_Char>?, attributes: UnsafeMutablePointer<UnsafePointer<XML_Char>?>?) {
        depth += 1
        guard depth <= Limit.nesting.maximum else { return stop(Limit.nesting.failure) }
        var named: [String: String] = [:]
        var pair: UnsafeMutablePointer<UnsafePointer<XML_Char>?>? = attributes
        while let key = pair?[0], let value = pair?[1] {
            // LibreOffice repeats `value-type` in a namespace of its own, where alone it can say "error".
            let (local, text): (String, String) = (Self.localName(key), String(cString: value))
            let isDeclaration: Bool = strncmp(key, "xmlns:", 6) == 0
            if !isDeclaration, named[local] == nil || text == "error" { named[local] = text }
            pair = pair?.advanced(by: 2)
        }
        events.append(.start(Self.localName(name), attributes: named))
    }

    private func end(_ name: UnsafePointer<XML_Char>?) {
        depth -= 1
        events.append(.end(Self.localName(name)))
    }

    private func stop(_ failure: Failure) {
        self.failure = failure
        XML_StopParser(parser, 0)
    }

    /// The name without its prefix.
    private static func localName(_ name: UnsafePointer<XML_Char>?) -> String {
        guard let name else { return "" }
        return strrchr(name, Int32(UInt8(ascii: ":"))).map { String(cString: $0 + 1) } ?? String(cString: name)
    }
}
