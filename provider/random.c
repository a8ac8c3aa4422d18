#include "random.h"

#include <openssl/rand.h>

#include "errors.h"

bool draw_random(const algorithm *alg, uint8_t *out, size_t size)
{
    if (RAND_priv_bytes_ex(alg->provider->libctx, out, size, alg->params->level) > 0)
        return true;
    return FAIL(alg->provider, REASON_NO_RANDOMNESS,
                "OpenSSL's random generator gave %s no bytes%s", alg->name,
                default_provider_hint(alg->provider));
}
