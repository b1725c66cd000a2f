import CLinux

package enum Heap {
    /// What reading a large request has freed would otherwise stay with the process, on top of scrypt's memory.
    package static func giveBackFreeMemory() { malloc_trim(0) }
}
