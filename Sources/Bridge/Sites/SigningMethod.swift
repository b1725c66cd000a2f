import Codecs
import Database

/// The JSON-RPC methods that ask for a signature.
enum SigningMethod: String, CaseIterable, Sendable, JSONReadable, Storable {
    case sendTransaction = "eth_sendTransaction"
    case signTransaction = "eth_signTransaction"
    case personalSign = "personal_sign"
    case sign = "eth_sign"
    case typedData = "eth_signTypedData"
    case typedDataV1 = "eth_signTypedData_v1"
    case typedDataV3 = "eth_signTypedData_v3"
    case typedDataV4 = "eth_signTypedData_v4"
}
