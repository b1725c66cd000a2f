import Codecs
import Ethereum
import Failures
import Platform
import Review

/// The descriptors of one folder, such as a whole registry. They are confirmed, stored and replaced together.
package struct DescriptorFolder: Sendable {
    package let name: String
    package internal(set) var packed: [PackedDescriptor]

    package init(name: String, descriptors: [ContractDescriptor]) throws {
        var seen: Set<Hash> = []
        self.name = name
        packed = try Parallel.map(descriptors.filter { seen.insert($0.id).inserted }, PackedDescriptor.init)
    }

    /// The digest is the same wherever the same descriptors are added, so two machines can compare it.
    package var digest: Hash {
        Hash(keccak: Bytes(packed.map(\.id.bytes).sorted { $0.lexicographicallyPrecedes($1) }.joined()))
    }

    package var summary: String { "the folder \(name.quoted), with \(pluralized(packed.count, "descriptor"))" }

    package func descriptors() throws -> [ContractDescriptor] { try Parallel.map(packed) { try $0.unpacked() } }
}

extension DescriptorFolder: JSONConvertible, JSONReadable {
    package var json: JSON { ["name": name, "descriptors": packed] }

    package init(json: JSON) throws {
        name = try json.required("name")
        packed = try json.required("descriptors")
    }
}
