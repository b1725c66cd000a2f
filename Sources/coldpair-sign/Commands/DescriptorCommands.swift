import Codecs
import Platform
import Review
import Terminal
import Vault

extension Command {
    static let descriptorAdd = Command(
        "descriptor add", ["FILE..."],
        summary: "Trust ERC-7730 files or folders, which make a contract's calls readable",
        example: "calldata-lpv3.json"
    ) { invocation in
        let isFolder: (String) -> Bool = { Files.kind(of: $0) == .folder }
        let files = try invocation.arguments.filter { !isFolder($0) }.map(DescriptorFiles.descriptor)
        let folders = try invocation.arguments.filter(isFolder).map {
            try DescriptorFiles.folder(at: $0, invocation.console)
        }
        try invocation.reportChange(invocation.changeTrust { try $0.adding(files, folders) }.trust.descriptorListing())
    }

    static let descriptorList = Command("descriptor list", summary: "List the descriptors") { invocation in
        let trust: Trust = try invocation.snapshotToShow()?.manifest.trust ?? Trust()
        let lines: [Line] = trust.descriptorLines(in: invocation.console.layout)
        try invocation.console.result(trust.descriptorListing(), lines.isEmpty ? ["There are no descriptors."] : lines)
    }

    static let descriptorRemove = Command(
        "descriptor remove", ["ID"], summary: "Stop trusting a descriptor, named by its id or its owner, or a folder",
        example: "3fa85f64"
    ) { invocation in
        let manifest: Manifest = try invocation.changeTrust { try $0.removingDescriptor(invocation.arguments[0]) }
        try invocation.reportChange(manifest.trust.descriptorListing())
    }
}

extension Trust {
    /// A folder takes one entry, however many descriptors it holds.
    func descriptorLines(in layout: Layout) -> [Line] {
        descriptors.flatMap { [Line($0.shortID, style: .strong)] + layout.fields($0.fields) }
            + descriptorFolders.flatMap { folder in
                layout.paragraph(folder.name, style: .strong)
                    + layout.fields([("Descriptors", "\(folder.packed.count)"), ("Digest", "\(folder.digest)")])
            }
    }

    fileprivate func descriptorListing() throws -> JSON {
        let inFolders: [JSON] = try descriptorFolders.flatMap { folder in
            try folder.descriptors().map { $0.listing.merging(["folder": folder.name]) }
        }
        return ["descriptors": descriptors.map(\.listing) + inFolders]
    }
}

extension ContractDescriptor {
    fileprivate var listing: JSON {
        let lines: [JSON] = fields.map { ["label": $0, "value": $1] }
        return ["id": shortID, "name": name, "lines": lines]
    }
}
