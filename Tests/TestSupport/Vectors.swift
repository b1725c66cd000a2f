import Codecs
import Platform
import Testing

/// The repository that these tests were built from.
package enum Repository {
    package static let root: String = Files.folder(of: Files.folder(of: Files.folder(of: #filePath)))

    package static func read(_ path: String) throws -> Bytes { try Files.read("\(root)/\(path)") }
}

/// Public test vectors. They lie beside the repository, not in it, and may be absent.
package enum Vectors {
    private static let folder: String = Files.folder(of: Repository.root) + "/shared/vectors"

    package static var arePresent: Bool { Files.kind(of: folder) == .folder }

    package static func path(_ name: String) -> String { "\(folder)/\(name)" }
    package static func bytes(_ name: String) throws -> Bytes { try Files.read(path(name)) }
    package static func json(_ name: String) throws -> JSON { try JSON(parsing: bytes(name)) }

    /// The array at the top of a file, or under `keys`. It must not be empty, or a loop over it would prove nothing.
    package static func cases(_ name: String, under keys: String...) throws -> [JSON] {
        let cases: [JSON] = try keys.reduce(json(name)) { try $0.required($1) }.elements { $0 }
        try #require(!cases.isEmpty)
        return cases
    }
}

extension Trait where Self == ConditionTrait {
    /// Reports a test or suite as skipped where the public vectors are absent.
    package static var needsVectors: Self { .enabled(if: Vectors.arePresent, "the public vectors are absent") }
}
