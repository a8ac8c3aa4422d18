/*
 * Finds the HQC key in a user's file. The file is a series of DER objects, bare or in PEM blocks,
 * and each goes to OpenSSL's parser for its structure. OpenSSL's store would open the same files,
 * but it forgets why it passed over an object, and that is what a user needs to know.
 */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <openssl/decoder.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>

#include "age/keys.h"
#include "exchange.h"
#include "module.h"
#include "report.h"

/* OpenSSL takes milliseconds to give up on an object, and a file has room for thousands. */
enum {
    MAX_UNREADABLE_BLOCKS = 100
};

typedef struct {
    key_file *found;
    const char *name, *passin;
    bool wants_private;       /* or else public keys and certificates */
    bool failed;              /* and reported */
    char other_algorithm[96]; /* the first of each that was seen, for the message */
    char other_data[128];
} search;

#define FAIL(s, ...) ((s)->failed = !REPORT_FAILURE(__VA_ARGS__))

/* Keeps the first description of several. */
#define NOTE(text, ...) ((text)[0] != '\0' ? 0 : snprintf(text, sizeof(text), __VA_ARGS__))

/* Drops errors from the queue up to the first that `matches`. False if none does. */
static bool skip_to_error(bool (*matches)(unsigned long error))
{
    while (ERR_peek_error() != 0 && !matches(ERR_peek_error()))
        ERR_get_error();
    return ERR_peek_error() != 0;
}

/* Keys */

/* Frees the key, or keeps it. */
static void take_key(search *s, EVP_PKEY *key)
{
    const char *algorithm = EVP_PKEY_get0_type_name(key);
    EVP_KEM *ours = algorithm != NULL ? EVP_KEM_fetch(NULL, algorithm, MODULE_QUERY) : NULL;

    if (ours == NULL)
        NOTE(s->other_algorithm, "%s", algorithm != NULL ? algorithm : "unknown");
    else if (s->found->key == NULL)
        s->found->key = key;
    else if (EVP_PKEY_eq(s->found->key, key) != 1)
        FAIL(s, "%s holds more than one HQC key; put the one you mean in a file by itself",
             s->name);
    if (s->found->key != key)
        EVP_PKEY_free(key);
    EVP_KEM_free(ours);
}

/* `algorithm` is the one that the key names, or NULL. False if the bytes are no key. */
static bool decode_key(search *s, const uint8_t *der, long size, const ASN1_OBJECT *algorithm)
{
    EVP_PKEY *key = NULL;
    OSSL_DECODER_CTX *decoder = OSSL_DECODER_CTX_new_for_pkey(
        &key, "DER", NULL, NULL, s->wants_private ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY, NULL,
        "?" MODULE_QUERY);

    ERR_clear_error();
    const bool decoded =
        decoder != NULL && OSSL_DECODER_from_data(decoder, &der, &(size_t){(size_t)size}) == 1;
    if (decoded)
        take_key(s, key);
    else if (skip_to_error(report_is_from_module))
        FAIL(s, "%s holds a damaged key: %s", s->name, report_openssl_reason());
    else if (algorithm != NULL && s->other_algorithm[0] == '\0')
        OBJ_obj2txt(s->other_algorithm, sizeof(s->other_algorithm), algorithm, 0);
    OSSL_DECODER_CTX_free(decoder);
    return decoded || s->failed || algorithm != NULL;
}

static void take_public(search *s, const X509_PUBKEY *public)
{
    ASN1_OBJECT *algorithm;
    uint8_t *der = NULL;
    const int size = s->wants_private ? 0 : i2d_X509_PUBKEY(public, &der);

    if (size > 0 && X509_PUBKEY_get0_param(&algorithm, NULL, NULL, NULL, public) == 1)
        decode_key(s, der, size, algorithm);
    OPENSSL_free(der);
}

static void take_certificate(search *s, X509 *certificate)
{
    take_public(s, X509_get_X509_PUBKEY(certificate));
    if (sk_X509_push(s->found->certificates, certificate) <= 0)
        X509_free(certificate);
}

/* PKCS#8, or an algorithm's own older form. False if the bytes are neither. */
static bool read_private(search *s, const uint8_t *der, long size)
{
    PKCS8_PRIV_KEY_INFO *info = d2i_PKCS8_PRIV_KEY_INFO(NULL, &(const uint8_t *){der}, size);
    const ASN1_OBJECT *algorithm = NULL;

    if (info != NULL)
        PKCS8_pkey_get0(&algorithm, NULL, NULL, NULL, info);
    const bool is_key = decode_key(s, der, size, algorithm);
    PKCS8_PRIV_KEY_INFO_free(info);
    return is_key;
}

/* Encryption */

/* The user is asked at most once, and only in a search for a private key. */
static bool get_passphrase(search *s)
{
    key_file *found = s->found;

    if (s->wants_private && !found->has_passphrase) {
        found->has_passphrase = passphrase_get(found->passphrase, s->passin, s->name);
        s->failed = !found->has_passphrase;
    }
    ERR_clear_error();
    return s->wants_private && found->has_passphrase;
}

static bool is_missing_algorithm(unsigned long error)
{
    return ERR_GET_LIB(error) == ERR_LIB_EVP && ERR_GET_REASON(error) == ERR_R_UNSUPPORTED;
}

/* Reports the error that decryption has left on the queue. */
static void refuse_passphrase(search *s)
{
    if (skip_to_error(is_missing_algorithm))
        FAIL(s, "%s uses a cipher that OpenSSL lacks: %s", s->name, report_openssl_reason());
    else
        FAIL(s, "the passphrase for %s is wrong%s", s->name,
             passphrase_likely_fault(s->found->passphrase));
}

static void open_pkcs8(search *s, const X509_SIG *sealed)
{
    const X509_ALGOR *cipher;
    const ASN1_OCTET_STRING *data;
    uint8_t *der = NULL;
    int size = 0;

    X509_SIG_get0(sealed, &cipher, &data);
    if (get_passphrase(s) &&
        (PKCS12_pbe_crypt(cipher, s->found->passphrase, -1, ASN1_STRING_get0_data(data),
                          ASN1_STRING_length(data), &der, &size, 0) == NULL ||
         !read_private(s, der, size)))
        refuse_passphrase(s);
    OPENSSL_clear_free(der, (size_t)size);
}

/* PEM's older encryption, which a block's headers describe. */
static void open_block(search *s, EVP_CIPHER_INFO *cipher, uint8_t *data, long size)
{
    if (get_passphrase(s) && (PEM_do_header(cipher, data, &size, NULL, s->found->passphrase) != 1 ||
                              !read_private(s, data, size)))
        refuse_passphrase(s);
}

/* After PKCS12_parse has failed: whether another passphrase could open the bundle. */
static bool is_locked(const PKCS12 *bundle)
{
    return ERR_GET_REASON(ERR_peek_last_error()) == PKCS12_R_MAC_VERIFY_FAILURE ||
           !PKCS12_mac_present(bundle);
}

static void open_pkcs12(search *s, PKCS12 *bundle)
{
    EVP_PKEY *key = NULL, **wanted = s->wants_private ? &key : NULL;
    STACK_OF(X509) *certificates = NULL;
    const bool is_open = PKCS12_parse(bundle, "", wanted, NULL, &certificates) == 1 ||
                         (is_locked(bundle) && get_passphrase(s) &&
                          PKCS12_parse(bundle, s->found->passphrase, wanted, NULL, &certificates));

    if (!is_open && s->wants_private && !s->failed &&
        (is_locked(bundle) || skip_to_error(is_missing_algorithm)))
        refuse_passphrase(s);
    if (key != NULL)
        take_key(s, key);
    for (int i = 0; i < sk_X509_num(certificates); i++)
        take_certificate(s, sk_X509_value(certificates, i));
    sk_X509_free(certificates);
    NOTE(s->other_data, "a PKCS#12 file with no key that OpenSSL can read");
}

/* The file */

/* Reads the object at the start of the bytes. False if this search knows nothing of its kind. */
static bool read_object(search *s, const uint8_t *der, long size)
{
    X509 *certificate = d2i_X509(NULL, &(const uint8_t *){der}, size);
    X509_PUBKEY *public = d2i_X509_PUBKEY(NULL, &(const uint8_t *){der}, size);
    X509_SIG *sealed = d2i_X509_SIG(NULL, &(const uint8_t *){der}, size);
    PKCS12 *bundle = d2i_PKCS12(NULL, &(const uint8_t *){der}, size);
    bool known = true;

    if (certificate != NULL)
        take_certificate(s, certificate);
    else if (public != NULL)
        take_public(s, public);
    else if (sealed != NULL)
        open_pkcs8(s, sealed);
    else if (bundle != NULL)
        open_pkcs12(s, bundle);
    else
        known = s->wants_private && read_private(s, der, size);
    X509_PUBKEY_free(public);
    X509_SIG_free(sealed);
    PKCS12_free(bundle);
    return known;
}

/* The size of the SEQUENCE at the start of the bytes, or 0. One in BER may run to their end. */
static long sequence_size(const uint8_t *der, long available)
{
    const uint8_t *contents = der;
    long length;
    int tag, tag_class;
    const int form = ASN1_get_object(&contents, &length, &tag, &tag_class, available);

    if ((form & ~1) != V_ASN1_CONSTRUCTED || tag != V_ASN1_SEQUENCE)
        return 0;
    return form == V_ASN1_CONSTRUCTED ? (long)(contents - der) + length : available;
}

static void search_der(search *s, const uint8_t *der, long available)
{
    for (int unreadable = 0; !s->failed && unreadable <= MAX_UNREADABLE_BLOCKS;) {
        const long size = sequence_size(der, available);

        if (size == 0)
            return;
        unreadable += !read_object(s, der, size);
        der += size;
        available -= size;
    }
}

static void search_pem(search *s, const char *text)
{
    BIO *lines = pem_normalize(text);
    char *label, *headers;
    EVP_CIPHER_INFO cipher;
    uint8_t *der;
    long size;

    if (lines == NULL)
        FAIL(s, "out of memory");
    for (int unreadable = 0; !s->failed && !BIO_eof(lines);) {
        if (PEM_read_bio_ex(lines, &label, &headers, &der, &size, PEM_FLAG_SECURE) != 1) {
            NOTE(s->other_data, "a PEM block that is cut short or is not base64");
            continue;
        }
        if (PEM_get_EVP_CIPHER_INFO(headers, &cipher) == 1 && cipher.cipher != NULL) {
            open_block(s, &cipher, der, size);
        } else if (!read_object(s, der, size) && s->wants_private) {
            NOTE(s->other_data, "a damaged or foreign PEM block, labelled %s", label);
            if (++unreadable > MAX_UNREADABLE_BLOCKS)
                FAIL(s, "%s has over %d PEM blocks that are neither keys nor certificates", s->name,
                     MAX_UNREADABLE_BLOCKS);
        }
        OPENSSL_secure_free(label);
        OPENSSL_secure_free(headers);
        OPENSSL_secure_clear_free(der, (size_t)size);
    }
    BIO_free(lines);
}

static void search_age_lines(search *s, const char *text)
{
    const char *prefix = s->wants_private ? AGE_IDENTITY_PREFIX : AGE_RECIPIENT_PREFIX;

    for (; !s->failed && *text != '\0'; text += strcspn(text, "\r\n")) {
        text += strspn(text, " \t\r\n");
        if (strncasecmp(text, prefix, strlen(prefix)) != 0)
            continue;
        EVP_PKEY *key = age_key_parse(text, strcspn(text, " \t\r\n"), s->wants_private, s->name);
        s->failed = key == NULL;
        if (key != NULL)
            take_key(s, key);
    }
}

/* Whether the search has ended, with a key or with a failure. */
static bool search_file(search *s, const input *text, bool wants_private)
{
    const input *file = &s->found->contents;

    s->wants_private = wants_private;
    /* One DER object is no PEM file, whatever text its fields hold. */
    if (sequence_size(file->data, (long)file->size) != (long)file->size) {
        search_pem(s, (const char *)text->data);
        search_age_lines(s, (const char *)text->data);
    }
    if (s->found->key == NULL)
        search_der(s, file->data, (long)file->size);
    ERR_clear_error();
    return s->found->key != NULL || s->failed;
}

/* Bouncy Castle's arc for HQC. Its levels end in 1, 2 and 3. */
#define BOUNCY_CASTLE_ARC "1.3.6.1.4.1.22554.5.9."

static bool refuse_algorithm(const char *name, const char *found)
{
    const size_t arc = strlen(BOUNCY_CASTLE_ARC);

    if (strncmp(found, BOUNCY_CASTLE_ARC, arc) == 0 && strlen(found) == arc + 1 &&
        strchr("123", found[arc]) != NULL) {
        const int bits = 64 + 64 * (found[arc] - '0');

        report_error("%s holds an HQC-%d key under Bouncy Castle's OID, %s", name, bits, found);
        report_error("to open it, put 'oid.HQC-%d = %s' in the provider's section of the config, "
                     "and to write keys for it, 'output_format = bare-octets' too",
                     bits, found);
        return REPORT_FAILURE("first make sure that it is of revision 5.1: Bouncy Castle's source "
                              "of August 2026 speaks v5.0.0 under the same OIDs, and such a key "
                              "gives the wrong secret and no error");
    }
    /* The module registers the names of its OIDs, even of those that it does not offer. */
    if (strncmp(found, "HQC", 3) == 0)
        return REPORT_FAILURE("%s holds a key of %s, which is not on offer; see whether "
                              "'revisions' in the config leaves it out",
                              name, found);
    return REPORT_FAILURE("%s holds no HQC key, but a key of the algorithm %s", name, found);
}

static bool find_key(search *s, const input *text, const char *algorithm, bool need_private)
{
    key_file *found = s->found;

    if (search_file(s, text, need_private))
        return !s->failed;
    /* A private key has the public one in it, and a public key tells its user what went wrong. */
    if ((!need_private || s->other_algorithm[0] == '\0') && search_file(s, text, !need_private))
        return !s->failed &&
               (!need_private ||
                REPORT_FAILURE("%s holds only a public key, and this needs the private one",
                               s->name));
    if (s->other_algorithm[0] != '\0')
        return refuse_algorithm(s->name, s->other_algorithm);
    if (s->other_data[0] != '\0')
        return REPORT_FAILURE("%s holds no HQC key, but %s", s->name, s->other_data);

    if (algorithm != NULL)
        found->key = raw_key_load(&found->contents, algorithm, need_private);
    else if (!raw_key_report_candidates(&found->contents, need_private))
        report_error("%s holds no HQC key, but data that is neither PEM nor a whole key or "
                     "certificate in DER",
                     s->name);
    return found->key != NULL;
}

bool key_file_open(key_file *file, const key_source *source, bool need_private)
{
    const char *algorithm = source->algorithm;
    input text = {0};

    *file = (key_file){.certificates = sk_X509_new_null()};
    bool ok = (algorithm == NULL || raw_key_check_algorithm(algorithm)) &&
              input_read(&file->contents, source->path) && input_copy_ascii(&text, &file->contents);

    search s = {.found = file, .name = file->contents.name, .passin = source->passin};
    ok = ok && find_key(&s, &text, algorithm, need_private);
    input_free(&text);
    return ok && (algorithm == NULL || EVP_PKEY_is_a(file->key, algorithm) ||
                  REPORT_FAILURE("%s holds a key of %s, but -algorithm says %s", s.name,
                                 EVP_PKEY_get0_type_name(file->key), algorithm));
}

void key_file_close(key_file *file)
{
    EVP_PKEY_free(file->key);
    sk_X509_pop_free(file->certificates, X509_free);
    input_free(&file->contents);
    OPENSSL_cleanse(file, sizeof(*file));
}
