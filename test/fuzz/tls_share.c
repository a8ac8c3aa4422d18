/* A group, then a peer's key share, handled with the calls that libssl makes on either side. */
#include <string.h>

#include "keys.h"

void fuzz_make_seeds(void)
{
    for (size_t i = 0; i < algorithm_count(); i++) {
        uint8_t *share = NULL;
        const size_t size = EVP_PKEY_get1_encoded_public_key(sample_key(i), &share);
        add_tagged_seed(i, share, size);
        OPENSSL_free(share);

        capsule answer;
        CHECK(encapsulate(sample_key(i), &answer));
        add_tagged_seed(i, answer.ciphertext, answer.ciphertext_size);
    }
}

/* A share has one encoding, so one that is taken must come back the same. */
static void check_canonical(EVP_PKEY *key, fuzz_input share)
{
    uint8_t *again = NULL;
    CHECK(EVP_PKEY_get1_encoded_public_key(key, &again) == share.size);
    CHECK(memcmp(again, share.data, share.size) == 0);
    OPENSSL_free(again);
}

static void as_server(size_t group, fuzz_input share)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, algorithm_name(group), NULL);
    EVP_PKEY *key = NULL;
    capsule answer;
    CHECK(EVP_PKEY_paramgen_init(ctx) == 1 && EVP_PKEY_paramgen(ctx, &key) == 1);
    if (EVP_PKEY_set1_encoded_public_key(key, share.data, share.size) == 1) {
        check_canonical(key, share);
        encapsulate(key, &answer);
    } else {
        CHECK(has_error());
        CHECK(!encapsulate(key, &answer));
    }
    EVP_PKEY_free(key);
    EVP_PKEY_CTX_free(ctx);
}

static void as_client(size_t group, fuzz_input share)
{
    capsule opened;
    if (decapsulate(sample_key(group), share, &opened))
        CHECK(share.size == (size_t)EVP_PKEY_get_size(sample_key(group)));
}

void fuzz_one(fuzz_input input)
{
    const size_t group = take_byte(&input);
    as_server(group, input);
    as_client(group, input);
}
