import Codecs
import Platform
import Review
import Terminal
import Vault

extension Command {
    static let descriptorAdd = Command(
        "descriptor add", ["FILE..."], summary: "Trust ERC-7730 files, which give a contract's calls a readable form",
        example: "calldata-lpv3.json"
    ) { invocation in
        let new: [ContractDescriptor] = try invocation.arguments.map { path in
            try Files.readJSON(path) { json in
                try ContractDescriptor(json: json) { included in
                    try Files.readJSON("\(Files.folder(of: path))/\(included)")
                }
            }
        }
        try invocation.reportChange(invocation.changeTrust { $0.adding(new) }.trust.descriptors.listing)
    }

    static let descriptorList = Command("descriptor list", summary: "List the descriptors") { invocation in
        let all: [ContractDescriptor] = try invocation.snapshotToShow()?.manifest.trust.descriptors ?? []
        try invocation.console.result(
            all.listing, all.isEmpty ? ["There are no descriptors."] : all.lines(in: invocation.console.layout))
    }

    static let descriptorRemove = Command(
        "descriptor remove", ["ID"], summary: "Stop trusting a descriptor, named by its id or its owner",
        example: "3fa85f64"
    ) { invocation in
        let manifest: Manifest = try invocation.changeTrust { try $0.removingDescriptor(invocation.arguments[0]) }
        try invocation.reportChange(manifest.trust.descriptors.listing)
    }
}

extension [ContractDescriptor] {
    func lines(in layout: Layout) -> [Line] {
        flatMap { [Line($0.shortID, style: .strong)] + layout.fields($0.fields) }
    }

    fileprivate var listing: JSON {
        let entries: [JSON] = map { descriptor in
            let lines: [JSON] = descriptor.fields.map { ["label": $0, "value": $1] }
            return ["id": descriptor.shortID, "name": descriptor.name, "lines": lines]
        }
        return ["descriptors": entries]
    }
}
