#include "base/digest.h"

#include <nettle/base16.h>

digest digest_finish(struct sha256_ctx *context) {
    uint8_t bytes[SHA256_DIGEST_SIZE];
    sha256_digest(context, sizeof bytes, bytes);
    digest result = {""};
    base16_encode_update(result.hex, sizeof bytes, bytes);
    return result;
}

digest digest_of(const void *bytes, size_t size) {
    struct sha256_ctx context;
    sha256_init(&context);
    sha256_update(&context, size, bytes);
    return digest_finish(&context);
}
