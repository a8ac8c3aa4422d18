#include "codec/key_file.h"

#include <string.h>

#include "base/compiler.h"
#include "base/wipe.h"
#include "config.h"
#include "host/der.h"
#include "host/errors.h"
#include "host/memory.h"

enum {
    /* Enough for the headers and any of our OIDs, and no more than the shortest key has. */
    HEAD_BYTES = 46,
    MAX_FRAMING_BYTES = 64,
};

size_t key_file_capacity(const algorithm *alg)
{
    return alg->private_key_bytes + alg->sizes.public_key + MAX_FRAMING_BYTES;
}

static void prepend_identifier(const algorithm *alg, uint8_t **start)
{
    const uint8_t *const end = *start;

    der_prepend_element(start, DER_OID, alg->encoded_oids[1].bytes, alg->encoded_oids[1].size);
    der_wrap(start, DER_SEQUENCE, end);
}

bool key_file_write_public(const kem_key *key, uint8_t **start)
{
    const uint8_t *const end = *start;
    const bool ok = key_write_public(key, der_prepend(start, NULL, key->alg->sizes.public_key));

    der_prepend(start, "", 1); /* no unused bits */
    der_wrap(start, DER_BIT_STRING, end);
    prepend_identifier(key->alg, start);
    der_wrap(start, DER_SEQUENCE, end);
    return ok;
}

bool key_file_write_private(const kem_key *key, uint8_t **start)
{
    const hqc_params *params = key->alg->params;
    const uint8_t *const end = *start;
    private_format format;

    if (!config_output_format(key->alg->provider, &format))
        return false;
    if (format == FORMAT_OQS_KEYPAIR && !params->revision->dk_is_seed) {
        der_prepend(start, key->hqc.ek, params->ek_bytes);
        hqc_key_write_dk(&key->hqc, der_prepend(start, NULL, params->dk_bytes));
        der_wrap(start, DER_OCTET_STRING, end);
    } else {
        der_prepend_element(start, format == FORMAT_BARE_OCTETS ? DER_OCTET_STRING : DER_TAGGED,
                            key->secrets->seed, HQC_SEED_BYTES);
    }
    der_wrap(start, DER_OCTET_STRING, end);
    prepend_identifier(key->alg, start);
    der_prepend_element(start, DER_INTEGER, "", 1); /* version 0 */
    der_wrap(start, DER_SEQUENCE, end);
    return true;
}

static bool malformed(const algorithm *alg, const char *fault)
{
    return FAIL(alg->host, REASON_MALFORMED_KEY_FILE, "this %s key %s", alg->name, fault);
}

static bool find_private_key(const algorithm *alg, byte_span wrapped, key_material *material)
{
    const size_t dk_bytes = alg->private_key_bytes, ek_bytes = alg->sizes.public_key;
    const byte_span octets = der_unwrap(wrapped, DER_OCTET_STRING);

    if (octets.data == NULL) {
        material->seed = der_unwrap(wrapped, DER_TAGGED);
    } else if (octets.size == dk_bytes + ek_bytes) {
        material->private_key = (byte_span){octets.data, dk_bytes};
        material->public_key = (byte_span){octets.data + dk_bytes, ek_bytes};
    } else if (octets.size == HQC_SEED_BYTES || dk_bytes == HQC_SEED_BYTES) {
        material->seed = octets;
    } else {
        material->private_key = octets;
    }
    return octets.data != NULL || material->seed.data != NULL ||
           malformed(alg, "holds neither a tagged seed nor an OCTET STRING");
}

static bool same_bytes(byte_span span, const uint8_t *data, size_t size)
{
    return span.data != NULL && span.size == size && memcmp(span.data, data, size) == 0;
}

static bool load_fields(kem_key *key, const der_key *fields)
{
    key_material material = {0};

    if (fields->fault != NULL)
        return malformed(key->alg, fields->fault);
    if (fields->private_key.data != NULL &&
        !find_private_key(key->alg, fields->private_key, &material))
        return false;
    if (material.public_key.data == NULL)
        material.public_key = fields->public_key;
    else if (fields->public_key.data != NULL &&
             !same_bytes(material.public_key, fields->public_key.data, fields->public_key.size))
        return malformed(key->alg, "holds two different public keys");
    return key_load(key, &material);
}

/* Returns how many bytes the buffer has in the end: `wanted`, unless the input ends first. */
static size_t read_on(const host_library *host, OSSL_CORE_BIO *in, uint8_t *buffer, size_t size,
                      size_t wanted)
{
    size_t count = 0;

    while (size < wanted && host->BIO_read_ex(in, buffer + size, wanted - size, &count) &&
           count > 0)
        size += count;
    return size;
}

/* Reads the rest of an object of `size` bytes that starts with `head`, and no further. */
static kem_key *read_whole(const algorithm *alg, bool is_private, OSSL_CORE_BIO *in, byte_span head,
                           size_t size)
{
    uint8_t *file = memory_allocate(alg->host, head.size + size);
    kem_key *key = file != NULL ? key_new(alg) : NULL;

    if (key != NULL) {
        memcpy(file, head.data, head.size);
        const byte_span whole = {file, read_on(alg->host, in, file, head.size, size)};
        const der_key fields = der_read_key(whole, is_private);

        if (!load_fields(key, &fields)) {
            key_free(key);
            key = NULL;
        }
    }
    memory_free(alg->host, file, head.size + size);
    return key;
}

/* Each decoder is shown every key that the program loads, so it looks only as far as the OID. */
bool key_file_read(const algorithm *alg, bool is_private, OSSL_CORE_BIO *in, kem_key **key)
{
    uint8_t bytes[HEAD_BYTES];
    const byte_span head = {bytes, read_on(alg->host, in, bytes, 0, sizeof bytes)};
    const der_key start = der_read_key(head, is_private);
    bool is_ours = false;

    for (size_t i = 0; i < COUNT_OF(alg->encoded_oids); i++)
        is_ours |= same_bytes(start.oid, alg->encoded_oids[i].bytes, alg->encoded_oids[i].size);
    *key = is_ours ? read_whole(alg, is_private, in, head, start.size) : NULL;
    wipe(bytes, sizeof bytes);
    return !is_ours || *key != NULL;
}
