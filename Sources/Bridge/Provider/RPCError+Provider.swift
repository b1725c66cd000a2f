import Ethereum
import Failures
import Node

// The errors of EIP-1193, EIP-1474 and JSON-RPC.
extension RPCError {
    static let unknownChainCode: Int = 4902
    static let rejected = RPCError(code: 4001, message: "The user rejected the request.")
    static let notACall = RPCError(code: -32600, message: "A call is an object with a method.")

    static func notAllowed(_ origin: Origin) -> RPCError {
        RPCError(
            code: 4100,
            message: "\(origin) is not allowed. Connect it on the bridge's page, or run "
                + "`coldpair-watch site allow \(origin) --wallet NAME`.")
    }

    /// viem tries these beside `eth_sendTransaction`. It goes back to that method, or to the error that it gave, on
    /// JSON-RPC's "method not found", and not on 4200.
    private static let otherWaysToSend: Set<String> = [
        "wallet_sendTransaction", "wallet_sendCalls", "wallet_getCallsStatus", "wallet_showCallsStatus",
        "wallet_getCapabilities",
    ]

    static func unsupported(_ method: String) -> RPCError {
        RPCError(
            code: otherWaysToSend.contains(method) ? -32601 : 4200,
            message: "coldpair does not support the method \(method.quoted).")
    }

    static func unknownChain(_ id: ChainID) -> RPCError {
        RPCError(
            code: unknownChainCode, message: "No network has chain id \(id). Add one with `coldpair-watch network add`."
        )
    }

    static func overLimit(_ message: String) -> RPCError { RPCError(code: -32005, message: message) }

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
        self.init(code: code, message: failure.hasRemedyForDapps ? failure.message : failure.cause)
    }
}

extension Failure {
    /// A dapp cannot add an option to its call, nor fetch a fresh copy of it. But its user can add a network.
    fileprivate var hasRemedyForDapps: Bool {
        switch code {
        case .noNetwork: true
        case .malformed: false
        default: !remedy.namesOption
        }
    }
}
