// Nothing calls this target. It is linked into the signer, where it answers two of libsodium's own calls.
