import CLinux
import Glibc

package enum Heap {
    private static let hugePageSize: Int = 2 << 20

    /// The memory freed after reading a large request would otherwise stay with the process, on top of scrypt's.
    package static func giveBackFreeMemory() { malloc_trim(0) }

    /// Freeing a large batch piece by piece takes a while, and the process is about to end. Never give this a secret,
    /// since it would not be wiped.
    package static func keepUntilExit<Value>(_ value: Value) {
        UnsafeMutablePointer<Value>.allocate(capacity: 1).initialize(to: value)
    }

    /// Filling a large buffer takes less time than the faults on its small pages. A kernel may ignore the advice.
    static func preferHugePages(for buffer: UnsafeMutableRawBufferPointer) {
        guard buffer.count > 2 * hugePageSize, let base = buffer.baseAddress else { return }
        let skipped: Int = hugePageSize - Int(bitPattern: base) % hugePageSize
        madvise(base + skipped, (buffer.count - skipped) / hugePageSize * hugePageSize, MADV_HUGEPAGE)
    }
}
