import Failures
import Node
import Watcher

// The errors of EIP-1193, EIP-1474 and JSON-RPC.
extension Refusal {
    static let rejected = Refusal(code: 4001, message: "The user rejected the request.")
    static let notACall = Refusal(code: -32600, message: "A call is an object with a method.")

    static func notAllowed(_ origin: Origin) -> Refusal {
        Refusal(
            code: 4100,
            message: "\(origin) is not allowed. Connect it on the bridge's page, or run "
                + "`coldpair-watch site allow \(origin) --wallet NAME`.")
    }

    static func unsupported(_ method: String) -> Refusal {
        Refusal(code: 4200, message: "coldpair does not support the method \(method.quoted).")
    }

    static func overLimit(_ message: String) -> Refusal { Refusal(code: -32005, message: message) }

    init(_ failure: Failure) {
        let code: Int =
            switch failure.code {
            case .noNetwork, .nodeUnreachable: 4900
            case .wrongChain: 4901
            case .limit: -32005
            case _ where failure.code.exitStatus == 2: -32602
            case _ where failure.code.exitStatus == 3: -32000
            default: -32603
            }
        // Advice that names an option is meant for the command line.
        let isForCommands: Bool = failure.nextStep.contains(" --") && failure.code != .noNetwork
        self.init(code: code, message: isForCommands || failure.code == .malformed ? failure.cause : failure.message)
    }
}
