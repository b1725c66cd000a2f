import Failures
import Glibc

/// An exposure is a way for secrets to leave this machine that the signer cannot close by itself.
package enum Exposure: Equatable {
    case networkRoute(interface: String)
    case unencryptedSwap(path: String)
    case unlockedMemory

    /// Reads only the kernel's own tables, so it never waits on a network. Without /proc it finds nothing.
    package static func current(root: String = "") throws -> [Exposure] {
        let tables = KernelTables(root: root)
        return try tables.routedInterfaces().map(networkRoute) + tables.unencryptedSwap().map(unencryptedSwap)
    }

    package static func ofMemory() -> [Exposure] { canLockMemory() ? [] : [unlockedMemory] }

    /// libsodium goes on in silence when it cannot lock a secret, so we try locking as much as a command holds at once.
    private static func canLockMemory() -> Bool {
        let room = UnsafeMutableRawBufferPointer.allocate(byteCount: 512 << 10, alignment: 1 << 16)
        defer { room.deallocate() }
        return mlock(room.baseAddress, room.count) == 0 && munlock(room.baseAddress, room.count) == 0
    }

    package var message: String {
        switch self {
        case .networkRoute(let interface):
            "this machine has a network route through \(interface.escaped). Keep the signer on one that has none."
        case .unencryptedSwap(let path):
            "the swap space \(path.escaped) is not encrypted, so a secret could reach the disk. Run swapoff -a."
        case .unlockedMemory:
            "memory cannot be locked, so a secret could be swapped out. Raise `ulimit -l` to 8192."
        }
    }
}
