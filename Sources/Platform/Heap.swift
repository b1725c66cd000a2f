import CLinux
import Glibc

package enum Heap {
    private static let hugePageSize: Int = 2 << 20

    /// The memory freed after reading a large request would otherwise stay with the process, on top of scrypt's.
    package static func giveBackFreeMemory() { malloc_trim(0) }

    /// Filling a large buffer takes less time than the faults on its small pages. A kernel may ignore the advice.
    static func preferHugePages(for buffer: UnsafeMutableRawBufferPointer) {
        guard buffer.count > 2 * hugePageSize, let base = buffer.baseAddress else { return }
        let skipped: Int = hugePageSize - Int(bitPattern: base) % hugePageSize
        madvise(base + skipped, (buffer.count - skipped) / hugePageSize * hugePageSize, MADV_HUGEPAGE)
    }
}
