#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>

// A configuration file can name a provider, which is code that OpenSSL would load beside the keys.
static inline int coldpair_openssl_start_without_config(void) {
    return OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, NULL);
}

// EVP_Digest runs the same code, but first builds its table of algorithms, and then allocates for each hash.
static inline int coldpair_sha256(const void *message, size_t size, unsigned char *digest) {
    SHA256_CTX context;
    const int succeeded =
        SHA256_Init(&context) && SHA256_Update(&context, message, size) && SHA256_Final(digest, &context);
    OPENSSL_cleanse(&context, sizeof context);
    return succeeded;
}
