import Codecs
import Failures
import Platform

// The files that a person names on the command line.
extension Files {
    /// The path `-` means standard input.
    package static func readArgument(_ path: String) throws -> Bytes {
        try path == "-" ? Descriptor.standardInput.readToEnd() : read(path)
    }

    /// Reads JSON in any encoding that editors save.
    package static func readJSON(_ path: String) throws -> JSON { try readJSON(path) { $0 } }

    package static func readJSON<Value>(_ path: String, _ read: (JSON) throws -> Value) throws -> Value {
        let content: Bytes = try readArgument(path)
        return try withContext(path.escaped) { try read(JSON(parsing: TextFile.utf8(from: content))) }
    }

    /// Returns the text itself, or for `@FILE` the file's content.
    package static func textOrFile(_ text: String) throws -> String {
        guard text.hasPrefix("@") else { return text }
        let path = String(text.dropFirst())
        let content: String = try TextFile.text(from: readArgument(path)).trimmed
        guard !content.isEmpty else { throw Failure(.malformed, "\(path.escaped) is empty", next: "Save it again") }
        return content
    }
}
