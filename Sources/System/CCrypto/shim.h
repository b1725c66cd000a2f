#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

// A configuration file can name a provider, which is code that OpenSSL would load beside the keys.
static inline int coldpair_openssl_start_without_config(void) {
    return OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, NULL);
}
