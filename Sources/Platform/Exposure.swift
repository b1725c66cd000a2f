import Failures

/// A way for secrets to leave this machine that the signer cannot close by itself.
package enum Exposure: Equatable {
    case networkRoute(interface: String)
    case unencryptedSwap(path: String)

    /// Reads only the kernel's own tables, so it never waits on a network. Without /proc it finds nothing.
    package static func current(root: String = "") throws -> [Exposure] {
        let tables = KernelTables(root: root)
        return try tables.routedInterfaces().map(networkRoute) + tables.unencryptedSwap().map(unencryptedSwap)
    }

    package var message: String {
        switch self {
        case .networkRoute(let interface):
            "this machine has a network route through \(interface.escaped). Keep the signer on one that has none."
        case .unencryptedSwap(let path):
            "the swap space \(path.escaped) is not encrypted, so a secret could reach the disk. Run swapoff -a."
        }
    }
}
