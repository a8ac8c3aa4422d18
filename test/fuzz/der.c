/*
 * The module's own DER against libcrypto's. The first byte picks a public key, a private key or the
 * text of an OID. We take a key exactly if libcrypto takes it and would write the same bytes.
 */
#include <string.h>

#include <openssl/asn1t.h>
#include <openssl/x509.h>

#include "host/der.h"
#include "host/oid.h"
#include "keys.h"

enum {
    PUBLIC_KEY,
    PRIVATE_KEY,
    OID_TEXT,
    KINDS,
};

/* X509_PUBKEY would call the decoders, and OpenSSL 3.0's PKCS#8 type has no public key. */
typedef struct {
    int32_t version;
    X509_ALGOR *identifier;
    ASN1_OCTET_STRING *private_key;
    STACK_OF(X509_ATTRIBUTE) * attributes;
    ASN1_BIT_STRING *public_key;
} key_fields;

typedef key_fields public_fields, private_fields;

/* clang-format off */
ASN1_SEQUENCE(public_fields) = {
    ASN1_SIMPLE(public_fields, identifier, X509_ALGOR),
    ASN1_SIMPLE(public_fields, public_key, ASN1_BIT_STRING),
} static_ASN1_SEQUENCE_END(public_fields)

ASN1_SEQUENCE(private_fields) = {
    ASN1_EMBED(private_fields, version, INT32),
    ASN1_SIMPLE(private_fields, identifier, X509_ALGOR),
    ASN1_SIMPLE(private_fields, private_key, ASN1_OCTET_STRING),
    ASN1_IMP_SET_OF_OPT(private_fields, attributes, X509_ATTRIBUTE, 0),
    ASN1_IMP_OPT(private_fields, public_key, ASN1_BIT_STRING, 1),
} static_ASN1_SEQUENCE_END(private_fields)

static void add_hex_seed(size_t kind, const char *hex)
/* clang-format on */
{
    long size = 0;
    uint8_t *der = OPENSSL_hexstr2buf(hex, &size);
    add_tagged_seed(kind, der, (size_t)size);
    OPENSSL_free(der);
}

void fuzz_make_seeds(void)
{
    static const char *const oids[] = {"1.2.840.113549.1.5.13", "0.39.0", "2.999.128",
                                       "2.25.6283213052233010503376171837110850950.1.1"};
    uint8_t *der = NULL;
    const int size = i2d_PUBKEY(sample_key(0), &der);

    CHECK(size > 0);
    add_tagged_seed(PUBLIC_KEY, der, (size_t)size);
    OPENSSL_free(der);
    add_hex_seed(PUBLIC_KEY, "300b300406022a030303000102");
    add_hex_seed(PRIVATE_KEY, "300f020100300406022a03040480020102");
    add_hex_seed(PRIVATE_KEY, "3023020101300406022a03040480020102"
                              "a00d300b0603551d0f3104030200808103000102");
    for (size_t i = 0; i < sizeof oids / sizeof *oids; i++)
        add_tagged_seed(OID_TEXT, oids[i], strlen(oids[i]));
}

static bool same(byte_span ours, const void *theirs, size_t size)
{
    return ours.size == size && (size == 0 || memcmp(ours.data, theirs, size) == 0);
}

static bool same_string(byte_span ours, const ASN1_STRING *theirs)
{
    if (theirs == NULL || ours.data == NULL)
        return theirs == NULL && ours.data == NULL;
    return same(ours, ASN1_STRING_get0_data(theirs), (size_t)ASN1_STRING_length(theirs));
}

/* Whether libcrypto writes these very bytes again, and they keep our rules for key files. */
static bool is_strict(const key_fields *fields, const ASN1_ITEM *item, fuzz_input file)
{
    uint8_t *der = NULL;
    const int size = ASN1_item_i2d((const ASN1_VALUE *)fields, &der, item);
    const bool is_der = size > 0 && same((byte_span){file.data, file.size}, der, (size_t)size);
    const ASN1_BIT_STRING *bits = fields->public_key;

    OPENSSL_free(der);
    /* A public key comes last, after its count of unused bits. */
    return is_der && file.size <= 4 + DER_MAX_CONTENTS && fields->identifier->parameter == NULL &&
           (fields->version == 0 || fields->version == 1) &&
           (bits == NULL || file.data[file.size - 1 - (size_t)ASN1_STRING_length(bits)] == 0);
}

static void check_fields(const der_key *ours, const key_fields *theirs, bool is_private)
{
    const ASN1_OBJECT *oid = theirs->identifier->algorithm;

    CHECK(same(ours->oid, OBJ_get0_data(oid), OBJ_length(oid)));
    CHECK(same_string(ours->private_key, is_private ? theirs->private_key : NULL));
    CHECK(same_string(ours->public_key, theirs->public_key));
}

/* We compare an OID with our own and skip attributes, so neither is checked within. */
static bool has_unchecked_part(const der_key *key, fuzz_input file)
{
    const byte_span before = key->private_key;
    const uint8_t *after = before.data != NULL ? before.data + before.size : NULL;
    uint8_t element[4 + DER_MAX_CONTENTS], *const end = element + sizeof element, *start = end;

    der_prepend_element(&start, DER_OID, key->oid.data, key->oid.size);
    ASN1_OBJECT *oid = d2i_ASN1_OBJECT(NULL, &(const uint8_t *){start}, end - start);
    const bool is_valid = oid != NULL;
    ASN1_OBJECT_free(oid);
    return !is_valid || (after != NULL && after < file.data + key->size && *after == 0xa0);
}

static void check_key(fuzz_input file, bool is_private)
{
    const ASN1_ITEM *item =
        is_private ? ASN1_ITEM_rptr(private_fields) : ASN1_ITEM_rptr(public_fields);
    const der_key ours = der_read_key((byte_span){file.data, file.size}, is_private);
    const uint8_t *end = file.data;
    key_fields *theirs = (key_fields *)ASN1_item_d2i(NULL, &end, (long)file.size, item);

    if (theirs != NULL &&
        is_strict(theirs, item, (fuzz_input){file.data, (size_t)(end - file.data)})) {
        CHECK(ours.fault == NULL && ours.size == (size_t)(end - file.data));
        check_fields(&ours, theirs, is_private);
    } else {
        CHECK(ours.fault != NULL || has_unchecked_part(&ours, file));
    }
    ASN1_item_free((ASN1_VALUE *)theirs, item);
}

/* We take an OID exactly if libcrypto would print it so. */
static void check_oid(fuzz_input input)
{
    char *text = text_of(input), printed[OID_TEXT_CAPACITY] = "";
    const encoded_oid ours = oid_encode(text, strlen(text));
    ASN1_OBJECT *theirs = strlen(text) < sizeof printed ? OBJ_txt2obj(text, 1) : NULL;

    if (theirs != NULL && OBJ_obj2txt(printed, sizeof printed, theirs, 1) > 0 &&
        strcmp(printed, text) == 0)
        CHECK(same((byte_span){ours.bytes, ours.size}, OBJ_get0_data(theirs), OBJ_length(theirs)));
    else
        CHECK(ours.size == 0);
    ASN1_OBJECT_free(theirs);
    free(text);
}

void fuzz_one(fuzz_input input)
{
    const int kind = take_byte(&input) % KINDS;

    if (kind == OID_TEXT)
        check_oid(input);
    else
        check_key(input, kind == PRIVATE_KEY);
}
