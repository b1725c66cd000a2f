import CLinux

package enum Heap {
    /// The memory freed after reading a large request would otherwise stay with the process, on top of scrypt's.
    package static func giveBackFreeMemory() { malloc_trim(0) }
}
