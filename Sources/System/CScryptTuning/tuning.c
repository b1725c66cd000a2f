// Two settings for libsodium's scrypt, which has no arguments for them. They change its speed and never its result.
#include <sys/mman.h>

// libsodium leaves this function weak so that a program can replace it. Its SSE2 scrypt is one chain of dependent
// vector instructions, and on some processors its plain code is much quicker.
int sodium_runtime_has_sse2(void) { return 0; }

void *__real_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset);

// The linker's --wrap=mmap leads here. scrypt reads its large table at random, so small pages miss the TLB on nearly
// every read. The advice must come before the pages are filled, and a kernel may ignore it.
void *__wrap_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) {
    const size_t large = 16 << 20;
    if (size < large || !(flags & MAP_ANONYMOUS)) return __real_mmap(address, size, protection, flags, file, offset);
    void *table = __real_mmap(address, size, protection, flags & ~MAP_POPULATE, file, offset);
    if (table != MAP_FAILED) madvise(table, size, MADV_HUGEPAGE);
    return table;
}
