#include <secp256k1.h>
#include <secp256k1_recovery.h>

// Swift takes the library's variable for shared mutable state.
static inline const secp256k1_context *_Nonnull coldpair_secp256k1_public_context(void) {
    return secp256k1_context_static;
}
