import Codecs
import Failures
import Platform

/// The Manifest V3 extension, as a folder for a browser to load unpacked.
package enum BrowserExtension {
    private static let files: [(name: String, content: Bytes)] = [
        ("manifest.json", PackageResources.manifest_json), ("provider.js", PackageResources.provider_js),
        ("relay.js", PackageResources.relay_js), ("worker.js", PackageResources.worker_js),
    ]

    /// An earlier copy is written over, which updates the extension. A folder with other content needs `replacing`.
    package static func write(to folder: String, port: UInt16, key: String, replacing: Bool) throws {
        let settingsName: String = "coldpair.json"
        try Files.createFolder(folder)
        let present: [String] = try Files.names(in: folder)
        guard replacing || present.isEmpty || present.contains(settingsName) else {
            throw Failure(
                .exists, "\(folder.escaped) holds other files", next: "Name a new folder, or add \(option: "force")")
        }
        let settings: JSON = ["url": "http://127.0.0.1:\(port)/", "key": key]
        for (name, content) in [(settingsName, settings.pretty)] + files {
            try Files.write(content, to: "\(folder)/\(name)", access: .owner, replacing: true)
        }
    }
}
