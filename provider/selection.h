/* Which selections an encoder or decoder serves. No selection asks for whatever is there. */
#ifndef PROVIDER_SELECTION_H
#define PROVIDER_SELECTION_H

#include <openssl/core_dispatch.h>

static inline int selects_private(void *provider, int selection)
{
    (void)provider;
    return selection == 0 || (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
}

static inline int selects_public(void *provider, int selection)
{
    (void)provider;
    return selection == 0 ||
           (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
}

static inline int selects_either(void *provider, int selection)
{
    (void)provider;
    return selection == 0 || (selection & OSSL_KEYMGMT_SELECT_KEYPAIR);
}

#endif
