// swift-tools-version: 6.2
import PackageDescription

let strict: [SwiftSetting] = [.treatAllWarnings(as: .error)]

func module(_ name: String, imports: [Target.Dependency] = []) -> Target {
    .target(name: name, dependencies: imports, swiftSettings: strict)
}

// Every request passes through these modules' small and generic functions, so their callers may inline and specialise
// them. The compiler does that only for `public` declarations, so these modules use it where others use `package`.
func specialised(_ name: String, imports: [Target.Dependency] = []) -> Target {
    let optimisation = SwiftSetting.unsafeFlags(["-cross-module-optimization"], .when(configuration: .release))
    return .target(name: name, dependencies: imports, swiftSettings: strict + [optimisation])
}

func cLibrary(_ name: String) -> Target {
    .systemLibrary(name: name, path: "Sources/System/\(name)")
}

// Optimising the tests themselves takes far longer than it saves. What they test is optimised as ever.
func tests(_ module: String, with others: [Target.Dependency] = []) -> Target {
    .testTarget(
        name: "\(module)Tests", dependencies: [.target(name: module), "TestSupport"] + others,
        swiftSettings: strict + [.unsafeFlags(["-Onone"])])
}

func linked(statically archives: [String] = [], dynamically libraries: [String] = []) -> [LinkerSetting] {
    archives.map { .linkedLibrary(":lib\($0).a") } + libraries.map { .linkedLibrary($0) }
}

// libzbar.so would bring D-Bus and X11 with it, so both programs take the scanner from the archive.
let scanner: [String] = ["zbar"]
let common: [String] = ["secp256k1", "crypto", "sodium", "seccomp", "png16", "jpeg", "gif", "z", "utf8proc"]
let online: [String] = ["curl", "sqlite3"]
// Debian 13's libcrypto.a calls zstd. Where it does not, the linker takes nothing from this archive.
let neededByStaticCrypto: [String] = ["zstd"]
let staticCXX = LinkerSetting.unsafeFlags([
    "-L", "\(Context.packageDirectory)/Sources/System/StaticCXX", "-Xclang-linker", "-static-libgcc",
])

// `make fuzz` builds Tests/Fuzz around libFuzzer. In any other build it is a test that runs the kept cases.
let fuzzed: [Target.Dependency] = ["Screens", "Vault", "Bridge"]
let fuzzing: Target =
    Context.environment["COLDPAIR_FUZZ"] == nil
    ? .testTarget(
        name: "FuzzTests", dependencies: fuzzed + ["TestSupport"], path: "Tests/Fuzz",
        exclude: ["Cases", "LibFuzzer.swift"], swiftSettings: strict)
    : .executableTarget(
        name: "fuzzer", dependencies: fuzzed, path: "Tests/Fuzz", exclude: ["Cases", "KeptCaseTests.swift"],
        swiftSettings: strict,
        linkerSettings: linked(statically: scanner, dynamically: online + common + ["qrencode"]))

let package = Package(
    name: "coldpair",
    products: [
        .executable(name: "coldpair-sign", targets: ["coldpair-sign"]),
        .executable(name: "coldpair-watch", targets: ["coldpair-watch"]),
    ],
    targets: [
        specialised("Failures"),
        specialised("Codecs", imports: ["Failures", "CZlib"]),
        specialised("Ethereum", imports: ["Codecs", "CCrypto", "CSecp256k1", "CSodium"]),
        // Platform lends it threads for large batches, and nothing else.
        module("Envelope", imports: ["Ethereum", "Platform"]),
        module("AddressBook", imports: ["Ethereum"]),
        module("Review", imports: ["AddressBook", "Envelope"]),
        module("Exports", imports: ["Review"]),
        module("Platform", imports: ["Failures", "CLinux", "CSodium"]),
        module("Terminal", imports: ["Platform", "Codecs", "CUTF8Proc"]),
        module("Transport", imports: ["Envelope", "Terminal", "CPictures"]),
        module("Screens", imports: ["Review", "Terminal"]),
        module("Keys", imports: ["Ethereum", "Platform", "CUTF8Proc"]),
        module("Vault", imports: ["Keys", "Exports"]),
        module("Node", imports: ["Ethereum", "Platform", "CCurl"]),
        module("Spreadsheets", imports: ["Codecs", "CZip", "CExpat"]),

        // The watcher's layers. Each may import only those above it here.
        module("Database", imports: ["Envelope", "CSQLite"]),
        module("Accounts", imports: ["Database", "AddressBook", "Node", "Spreadsheets"]),
        module("Prices", imports: ["Accounts"]),
        module("Payments", imports: ["Prices", "Exports"]),
        module("Books", imports: ["Payments"]),
        module("Alarms", imports: ["Books"]),
        module("Watcher", imports: ["Alarms"]),
        module("Reports", imports: ["Watcher", "Screens"]),
        .target(
            name: "Bridge", dependencies: ["Reports", "Transport", "CMicroHTTPD"], exclude: ["Web/Types"],
            resources: [.embedInCode("Web/Page"), .embedInCode("Web/Extension")], swiftSettings: strict),

        // The signer is carried to a machine with no packages, so it holds every library that has an archive.
        .executableTarget(
            name: "coldpair-sign", dependencies: ["Vault", "Screens", "Transport", "CScryptTuning"],
            swiftSettings: strict,
            linkerSettings: linked(statically: scanner + common + neededByStaticCrypto, dynamically: ["qrencode"])
                + [staticCXX]),
        .executableTarget(
            name: "coldpair-watch", dependencies: ["Bridge"], swiftSettings: strict,
            linkerSettings: linked(statically: scanner, dynamically: online + common + ["qrencode"])),

        .target(name: "CPictures", path: "Sources/System/CPictures"),
        .target(
            name: "CScryptTuning", path: "Sources/System/CScryptTuning",
            linkerSettings: [.unsafeFlags(["-Xlinker", "--wrap=mmap"])]),
        cLibrary("CCrypto"), cLibrary("CCurl"), cLibrary("CLinux"), cLibrary("CSecp256k1"), cLibrary("CSodium"),
        cLibrary("CSQLite"), cLibrary("CUTF8Proc"), cLibrary("CZlib"), cLibrary("CMicroHTTPD"), cLibrary("CZip"),
        cLibrary("CExpat"),

        .target(
            name: "TestSupport", dependencies: ["Ethereum", "Platform"], path: "Tests/TestSupport",
            swiftSettings: strict,
            linkerSettings: linked(statically: scanner, dynamically: online + common + ["qrencode"])),
        tests("Codecs"), tests("Ethereum"), tests("Envelope"), tests("Review"), tests("Platform"), tests("Terminal"),
        tests("Screens"), tests("Transport"), tests("Keys"), tests("Vault"), tests("Node"), tests("AddressBook"),
        tests("Accounts"), tests("Payments", with: ["Books"]), tests("Books"), tests("Alarms"), tests("Bridge"),
        tests("Spreadsheets"), tests("Prices"), fuzzing,
    ]
)

@MainActor func modules(under target: Target) -> Set<String> {
    let named: [String] = target.dependencies.compactMap { dependency in
        switch dependency {
        case .byNameItem(let name, _), .targetItem(let name, _): name
        default: nil
        }
    }
    return package.targets.filter { named.contains($0.name) }.reduce(Set(named)) { $0.union(modules(under: $1)) }
}

// SwiftPM recompiles a module only if one that it names has changed. Yet it holds the layouts and inlined code of all
// under it, so a build after an update could give a signer that corrupts its memory. Each therefore names them all.
for (target, names) in package.targets.map({ ($0, modules(under: $0)) }) where !names.isEmpty {
    target.dependencies = names.sorted().map { .target(name: $0) }
}
