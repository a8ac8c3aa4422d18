/* What the static provider has in place of the module's exported symbol. */
#include "hqc_provider.h"

/* The build makes OSSL_provider_init local, so that a program may have one of its own. */
int hqc_provider_init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in,
                      const OSSL_DISPATCH **out, void **provctx)
{
    return OSSL_provider_init(handle, in, out, provctx);
}
