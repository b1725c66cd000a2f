#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <seccomp.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

// Wrappers for what Swift cannot import: variadic functions, function-like macros and fork.
static inline int coldpair_rename_without_replacing(const char *from, const char *to) {
    const unsigned no_replace = 1;
    return (int)syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, no_replace);
}
static inline int coldpair_close_range(unsigned first, unsigned last) {
    return (int)syscall(SYS_close_range, first, last, 0);
}
static inline int coldpair_forbid_dumps(void) { return prctl(PR_SET_DUMPABLE, 0, 0, 0, 0); }
static inline pid_t coldpair_fork(void) { return fork(); }
static inline uint32_t coldpair_seccomp_deny(void) { return SCMP_ACT_ERRNO(EPERM); }
static inline int coldpair_usable_cores(void) {
    unsigned long mask[16] = {0};
    int count = 0;
    if (syscall(SYS_sched_getaffinity, 0, sizeof mask, mask) < 0) return 1;
    for (unsigned word = 0; word < sizeof mask / sizeof *mask; word++) count += __builtin_popcountl(mask[word]);
    return count;
}
static inline int coldpair_open_unnamed(const char *folder, mode_t mode) {
    return open(folder, __O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
}
static inline unsigned coldpair_major(dev_t device) { return major(device); }
static inline unsigned coldpair_minor(dev_t device) { return minor(device); }
