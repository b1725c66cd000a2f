import Codecs
import Failures
import Review

extension Trust {
    /// A descriptor that is there already is skipped. Where two cover the same call, the later one is used.
    package func adding(_ new: [ContractDescriptor]) -> TrustChange {
        var change = TrustChange(.descriptor, to: self)
        for descriptor in new where !change.trust.descriptors.contains(descriptor) {
            change.step("Add the descriptor \(descriptor.shortID):", details: descriptor.details) {
                $0.descriptors.append(descriptor)
            }
        }
        return change
    }

    /// `reference` is the start of an id, or an owner's name.
    package func removingDescriptor(_ reference: String) throws -> TrustChange {
        let wanted: String = reference.lowercased()
        let matches: [ContractDescriptor] = descriptors.filter {
            $0.name.lowercased() == wanted || (wanted.count >= 4 && $0.id.bytes.hex.hasPrefix(wanted))
        }
        let next: Remedy = "Give an id from \(signer: "descriptor list")"
        guard let descriptor = matches.first else {
            throw Failure(.notFound, "there is no descriptor \(reference.quoted)", next: next)
        }
        guard matches.count == 1 else {
            throw Failure(.ambiguous, "\(reference.quoted) names several descriptors", next: next)
        }
        var change = TrustChange(.descriptor, to: self)
        change.step("Remove the descriptor \(descriptor.shortID):", details: descriptor.details) {
            $0.descriptors.removeAll { $0 == descriptor }
        }
        return change
    }
}

extension ContractDescriptor {
    package var shortID: String { Bytes(id.bytes.prefix(6)).hex }
    fileprivate var details: [String] { fields.map { "\($0): \($1)." } }
}
