import Codecs
import Failures

/// A parser to fuzz. Whatever the input, it must give a value with the stated properties, or a `Failure`.
enum Target: String, CaseIterable {
    case json, cbor, ur, rlp, abi, descriptor, sheet, workbook, keystore, node, proof
    case typedData = "typed-data"
    case watcherExport = "watcher-export"

    /// Throws only for a fault.
    func run(_ input: Bytes) throws {
        try refusable {
            switch self {
            case .json: try fuzzJSON(input)
            case .cbor: try fuzzCBOR(input)
            case .ur: try fuzzUR(input)
            case .rlp: try fuzzRLP(input)
            case .abi: try fuzzABI(input)
            case .typedData: try fuzzTypedData(input)
            case .descriptor: try fuzzDescriptor(input)
            case .sheet: try fuzzSheet(input)
            case .workbook: try fuzzWorkbook(input)
            case .keystore: try fuzzKeystore(input)
            case .proof: try fuzzProof(input)
            case .watcherExport: try fuzzWatcherExport(input)
            case .node: try fuzzNode(input)
            }
        }
    }
}

struct BrokenProperty: Error {
    let property: String
}

/// Runs a step that may refuse its input, as long as the refusal is safe to print.
func refusable(_ step: () throws -> Any) throws {
    do {
        _ = try step()
    } catch let failure as Failure {
        try require("the refusal \(failure.message.quoted) is safe to print") {
            failure.message.unicodeScalars.allSatisfy { $0.isSafeToShow || $0 == "\n" }
        }
    }
}

/// Here a refusal is a fault too.
func require(_ property: @autoclosure () -> String, _ holds: () throws -> Bool) throws {
    do {
        guard try holds() else { throw BrokenProperty(property: property()) }
    } catch let failure as Failure {
        throw BrokenProperty(property: "\(property()), but: \(failure.message)")
    }
}
