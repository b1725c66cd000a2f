// Preloaded into a program, this counts each step that changes the disk. At step FAULT_STEP the
// process is killed (FAULT=kill), or the disk becomes full and stays so (FAULT=full). A write that
// is hit puts down half of its bytes first. With FAULT=random, the kernel's random bytes are stuck.
// With NO_TMPFILE set, no file can be made without a name, as on FAT. With FAULT=list, no step is
// hit, and each is named on standard error.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int steps;

static int is_hit(const char *call, int file) {
    if (strcmp(getenv("FAULT"), "list") != 0) return ++steps >= atoi(getenv("FAULT_STEP"));
    fprintf(stderr, "[step %s %d]\n", call, file);
    return 0;
}

static int strike(void) {
    static const char mark[] = "[fault]\n";
    REAL(write)(2, mark, sizeof mark - 1);
    if (strcmp(getenv("FAULT"), "kill") == 0) raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

ssize_t write(int file, const void *bytes, size_t count) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || !is_hit("write", file)) {
        return REAL(write)(file, bytes, count);
    }
    REAL(write)(file, bytes, count / 2);
    return strike();
}

// Each rename and removal is followed by a flush of its folder, so this also stops just after them.
int fsync(int file) { return is_hit("flush", file) ? strike() : 0; }

// SQLite writes and flushes by these two.
ssize_t pwrite64(int file, const void *bytes, size_t count, off64_t offset) {
    if (!is_hit("write", file)) return REAL(pwrite64)(file, bytes, count, offset);
    REAL(pwrite64)(file, bytes, count / 2, offset);
    return strike();
}

int fdatasync(int file) { return fsync(file); }

ssize_t getrandom(void *bytes, size_t count, unsigned flags) {
    if (strcmp(getenv("FAULT"), "random") != 0) return REAL(getrandom)(bytes, count, flags);
    memset(bytes, 7, count);
    return count;
}

int mkdir(const char *path, mode_t mode) {
    return is_hit("mkdir", -1) ? strike() : REAL(mkdir)(path, mode);
}

int open(const char *path, int flags, ...) {
    int is_unnamed = (flags & O_TMPFILE) == O_TMPFILE;
    if (is_unnamed && getenv("NO_TMPFILE")) {
        errno = EOPNOTSUPP;
        return -1;
    }
    va_list rest;
    va_start(rest, flags);
    mode_t mode = is_unnamed || flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return REAL(open)(path, flags, mode);
}
