// One scrypt derivation at geth's standard cost. It prints the seconds that this took.
#include <sodium.h>
#include <stdio.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(void) {
    const uint8_t password[] = "password", salt[32] = {0};
    uint8_t key[32];
    if (sodium_init() < 0) return 1;
    const double start = now();
    if (crypto_pwhash_scryptsalsa208sha256_ll(password, sizeof password, salt, sizeof salt, 262144, 8, 1, key,
                                              sizeof key) != 0)
        return 1;
    printf("%f\n", now() - start);
    return 0;
}
