#include "host/oid.h"

#include "host/der.h"
#include "host/params.h"
#include "host/providers.h"
#include "host/threads.h"

#define OID_RSA "1.2.840.113549.1.1.1"
#define NAME_RSA "rsaEncryption"

/* Sets an arc to factor·arc + addend. Its digits are in base 128, the least significant first. */
static void multiply_add(encoded_oid *arc, unsigned factor, unsigned addend)
{
    for (size_t i = 0; i < arc->size || addend > 0; i++, addend >>= 7) {
        addend += factor * arc->bytes[i];
        arc->bytes[i] = addend & 0x7f;
        arc->size += i == arc->size;
    }
}

encoded_oid oid_encode(const char *text, size_t length)
{
    encoded_oid oid = {0};

    if (length < 3 || length >= OID_TEXT_CAPACITY || text[0] < '0' || text[0] > '2')
        return oid;
    for (size_t at = 1, digits; at < length; at += 1 + digits) {
        encoded_oid arc = {.size = 1};

        digits = strspn(text + at + 1, "0123456789");
        if (text[at] != '.' || digits == 0 || (digits > 1 && text[at + 1] == '0'))
            return (encoded_oid){0};
        for (size_t i = 1; i <= digits; i++)
            multiply_add(&arc, 10, (unsigned)(text[at + i] - '0'));
        if (at == 1 && text[0] != '2' && (arc.size > 1 || arc.bytes[0] >= 40))
            return (encoded_oid){0};
        if (at == 1) /* the first two arcs, a.b, are one: 40a + b */
            multiply_add(&arc, 1, 40 * (unsigned)(text[0] - '0'));
        for (size_t i = arc.size; i-- > 0;)
            oid.bytes[oid.size++] = (uint8_t)(arc.bytes[i] | (i > 0 ? 0x80 : 0));
    }
    return oid;
}

/* True if the OID is in the host's table afterwards. */
static bool create(const host_library *host, const char *oid, const char *name)
{
    /* The table belongs to the whole process, and OpenSSL 3.0 does not lock it. */
    static mutex table_lock = MUTEX_INITIALIZER;

    /*
     * The host's first look-up of an OID reads its default config, which may load this module again
     * or wait for another thread that is doing so. That must not happen under the lock, so it is
     * brought on here, by asking for an OID that exists.
     */
    host->core_set_error_mark(host->handle);
    host->core_obj_create(host->handle, OID_RSA, NAME_RSA, NAME_RSA);
    mutex_lock(&table_lock);
    const bool exists = host->core_obj_create(host->handle, oid, name, name);
    mutex_unlock(&table_lock);
    host->core_pop_error_to_mark(host->handle);
    return exists;
}

/* Nothing can be created under a name that is taken. */
bool oid_is_known(const host_library *host, const char *oid)
{
    return create(host, oid, NAME_RSA);
}

void oid_register(const host_library *host, const char *oid, const char *name)
{
    (void)create(host, oid, name);
}

static int keep_type(const OSSL_PARAM params[], void *name)
{
    const OSSL_PARAM *type = param_find(params, OSSL_OBJECT_PARAM_DATA_TYPE);

    if (type != NULL && type->data_type == OSSL_PARAM_UTF8_STRING)
        text_append(name, OID_TEXT_CAPACITY, "%.*s", (int)type->data_size, (char *)type->data);
    return true;
}

/*
 * No upcall tells an OID's name. But the host's decoder from DER to DER, whose job is to label a
 * public key with the name of its OID, tells it for a key with no bytes.
 */
bool oid_find_name(const host_library *host, const encoded_oid *oid, char name[OID_TEXT_CAPACITY])
{
    method_query query = {OSSL_OP_DECODER, "DER", "input=der,structure=SubjectPublicKeyInfo",
                          "default",
                          HAS(DECODER_NEWCTX) | HAS(DECODER_DECODE) | HAS(DECODER_FREECTX)};
    uint8_t key[sizeof oid->bytes + 9], *const end = key + sizeof key, *start = end;
    method decoder;

    der_prepend_element(&start, DER_BIT_STRING, "", 1);
    der_prepend_element(&start, DER_OID, oid->bytes, oid->size);
    der_wrap(&start, DER_SEQUENCE, end - 3);
    der_wrap(&start, DER_SEQUENCE, end);

    name[0] = '\0';
    host->core_set_error_mark(host->handle);
    if (method_fetch(host, &query, &decoder) ||
        (query.provider = "base", method_fetch(host, &query, &decoder))) {
        OSSL_CORE_BIO *in = host->BIO_new_membuf(start, (int)(end - start));
        void *ctx = in ? METHOD(&decoder, DECODER_NEWCTX, decoder_newctx)(decoder.context) : NULL;

        if (ctx != NULL) {
            METHOD(&decoder, DECODER_DECODE, decoder_decode)
            (ctx, in, 0, keep_type, name, NULL, NULL);
            METHOD(&decoder, DECODER_FREECTX, decoder_freectx)(ctx);
        }
        if (in != NULL)
            host->BIO_free(in);
        method_free(host, &decoder);
    }
    host->core_pop_error_to_mark(host->handle);
    return name[0] != '\0';
}
