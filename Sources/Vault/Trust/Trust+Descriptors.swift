import Codecs
import Ethereum
import Failures
import Review

extension Trust {
    /// A descriptor that is there already is skipped. Where two cover the same call, the later one is used, and a file
    /// goes before a folder. A folder replaces the one of the same name, so that a newer registry leaves nothing stale.
    package func adding(_ files: [ContractDescriptor], _ folders: [DescriptorFolder]) throws -> TrustChange {
        guard folders.map(\.name).distinct.count == folders.count else {
            throw Failure(.ambiguous, "two of the folders have the same name", next: "Rename one")
        }
        var change = TrustChange(.descriptor, to: self)
        for descriptor in files where !change.trust.descriptors.contains(descriptor) {
            change.step("Add the descriptor \(descriptor.shortID):", details: descriptor.details) {
                $0.descriptors.append(descriptor)
            }
        }
        for folder in folders {
            let old: DescriptorFolder? = descriptorFolders.first { $0.name == folder.name }
            guard old?.digest != folder.digest else { continue }
            if let old { change.remove(old) }
            let details: [String] = [
                "Whoever wrote them decides what a review says of the contracts that they name.",
                "Digest: \(folder.digest).",
            ]
            change.step("Add \(folder.summary):", details: details) { $0.descriptorFolders.append(folder) }
        }
        return change
    }

    /// `reference` is a folder's name, the start of an id, or an owner's name.
    package func removingDescriptor(_ reference: String) throws -> TrustChange {
        var change = TrustChange(.descriptor, to: self)
        if let folder = descriptorFolders.first(where: { $0.name == reference }) {
            change.remove(folder)
            return change
        }
        let wanted: String = reference.lowercased()
        let matches: [ContractDescriptor] = try (descriptors + descriptorFolders.flatMap { try $0.descriptors() })
            .filter { $0.name.lowercased() == wanted || (wanted.count >= 4 && $0.id.bytes.hex.hasPrefix(wanted)) }
        let next: Remedy = "Give an id from \(signer: "descriptor list")"
        guard let descriptor = matches.first else {
            throw Failure(.notFound, "there is no descriptor \(reference.quoted)", next: next)
        }
        guard matches.allSatisfy({ $0 == descriptor }) else {
            throw Failure(.ambiguous, "\(reference.quoted) names several descriptors", next: next)
        }
        change.step("Remove the descriptor \(descriptor.shortID):", details: descriptor.details) { trust in
            trust.descriptors.removeAll { $0 == descriptor }
            for index in trust.descriptorFolders.indices {
                trust.descriptorFolders[index].packed.removeAll { $0.id == descriptor.id }
            }
            trust.descriptorFolders.removeAll(where: \.packed.isEmpty)
        }
        return change
    }
}

extension TrustChange {
    fileprivate mutating func remove(_ folder: DescriptorFolder) {
        step("Remove \(folder.summary)") { $0.descriptorFolders.removeAll { $0.name == folder.name } }
    }
}

extension ContractDescriptor {
    package var shortID: String { Bytes(id.bytes.prefix(6)).hex }
    fileprivate var details: [String] { fields.map { "\($0): \($1)." } }
}
