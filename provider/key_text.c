#include "key_text.h"

#include <openssl/asn1.h>

#include "allocate.h"

static bool print_bytes(BIO *out, const char *label, const uint8_t *bytes, size_t size)
{
    return BIO_printf(out, "%s:\n", label) > 0 && ASN1_buf_print(out, bytes, size, 4);
}

static bool print_dk(const kem_key *key, BIO *out)
{
    const size_t size = key->alg->params->dk_bytes;
    uint8_t *dk = allocate(key->alg->provider, size);

    if (dk == NULL)
        return false;
    hqc_key_write_dk(key->hqc, dk);
    const bool ok = print_bytes(out, "dk", dk, size);
    OPENSSL_clear_free(dk, size);
    return ok;
}

static bool print_private(const kem_key *key, BIO *out)
{
    return print_bytes(out, "seed", hqc_key_seed(key->hqc), HQC_SEED_BYTES) &&
           (key->alg->params->revision->dk_is_seed || print_dk(key, out));
}

bool key_print(const kem_key *key, int selection, BIO *out)
{
    const hqc_params *params = key->alg->params;
    const bool is_private =
        (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && hqc_key_is_private(key->hqc);

    return BIO_printf(out, "%s %s-Key:\nrevision: %s\n", key->alg->name,
                      is_private ? "Private" : "Public", params->revision->name) > 0 &&
           (!is_private || print_private(key, out)) &&
           print_bytes(out, "ek", hqc_key_ek(key->hqc), params->ek_bytes);
}
