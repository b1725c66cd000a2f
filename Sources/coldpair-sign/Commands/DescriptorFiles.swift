import Codecs
import Failures
import Platform
import Review
import Terminal
import Vault

/// Reads ERC-7730 files, alone or as a folder with all that lies under it.
struct DescriptorFiles {
    private static let maxDepth: Int = 8
    private static let maxWarnings: Int = 5

    /// These files were included by another, so they need not stand alone.
    private var included: Set<String> = []
    private var visited: Set<String> = []

    static func descriptor(at path: String) throws -> ContractDescriptor {
        var files = DescriptorFiles()
        return try Files.readJSON(path) { try files.descriptor($0, at: path) }
    }

    /// A file that cannot be used raises a warning, so that one does not keep a whole registry out.
    static func folder(at path: String, _ console: Console) throws -> DescriptorFolder {
        var files = DescriptorFiles()
        var descriptors: [ContractDescriptor] = []
        var failures: [(path: String, failure: Failure)] = []
        for file in try files.jsonFiles(under: path, depth: 0) {
            do {
                try Files.readJSON(file) { json in
                    if mayBeDescriptor(json) { descriptors.append(try files.descriptor(json, at: file)) }
                }
            } catch let failure as Failure where failure.code.exitStatus == 2 {
                failures.append((file, failure))
            }
        }
        failures.removeAll { files.included.contains(Files.resolved($0.path)) }
        for (_, failure) in failures.prefix(maxWarnings) { console.warn("passed over \(failure.cause).") }
        if failures.count > maxWarnings {
            console.warn("passed over \(failures.count - maxWarnings) more. To see why, add one alone.")
        }
        guard !descriptors.isEmpty else {
            throw Failure(.notFound, "\(path.escaped) holds no descriptor that can be used", next: "Check the folder")
        }
        let name: String = Files.resolved(path).split(separator: "/").last.map(String.init) ?? path
        return try DescriptorFolder(name: name, descriptors: descriptors)
    }

    /// A registry also holds tests, schemas, and templates that name no contract.
    private static func mayBeDescriptor(_ json: JSON) -> Bool {
        let context: JSON? = json["context"]
        return json["includes"] != nil || context?["eip712"] != nil || context?["contract"]?["deployments"] != nil
    }

    private mutating func descriptor(_ json: JSON, at path: String) throws -> ContractDescriptor {
        try ContractDescriptor(json: json) { reference in
            let file: String = "\(Files.folder(of: path))/\(reference)"
            included.insert(Files.resolved(file))
            return try Files.readJSON(file)
        }
    }

    private mutating func jsonFiles(under folder: String, depth: Int) throws -> [String] {
        guard depth <= Self.maxDepth, visited.insert(Files.resolved(folder)).inserted else { return [] }
        return try Files.names(in: folder).filter { !$0.hasPrefix(".") }.flatMap { name -> [String] in
            let path: String = "\(folder)/\(name)"
            return switch Files.kind(of: path) {
            case .folder: try jsonFiles(under: path, depth: depth + 1)
            case .file where name.lowercased().hasSuffix(".json"): [path]
            default: []
            }
        }
    }
}
