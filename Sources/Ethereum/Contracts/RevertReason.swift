import Codecs
import Failures

public enum RevertReason {
    private static let error = ABIFunction(constant: "Error(string)")
    private static let panic = ABIFunction(constant: "Panic(uint256)")

    /// Returns a contract's revert message, safe to print, or nil if it gave none.
    public static func describe(_ data: Bytes) -> String? {
        // Some contracts leave out the zeros that fill a string's last word.
        let padded: Bytes = data + Bytes(repeating: 0, count: 31)
        if let text = error.decode(calldata: padded)?.values[0].bytes {
            return String(decoding: text, as: UTF8.self).quoted
        }
        if let code = panic.decode(calldata: data)?.values[0].uint { return "Solidity panic \(code.quantity)" }
        return data.isEmpty ? nil : "the contract's own error \(data.prefixedHex.quoted)"
    }
}
