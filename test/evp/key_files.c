/* Key files: the samples, each form written and read, and other algorithms' keys. */
#include <stdio.h>

#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/pem.h>

#include "certificate.h"

static bytes sample_seed;

static const struct {
    const char *name, *form;
    const char *output_format; /* that writes these very bytes, or NULL if none does */
} samples[] = {
    {"HQC-128", "seed-only.pem", "seed-only"},
    {"HQC-192", "seed-only.pem", "seed-only"},
    {"HQC-256", "seed-only.pem", "oqskeypair"}, /* which leaves revision 5.1 alone */
    {"HQC-128-2025", "seed-only.pem", "seed-only"},
    {"HQC-192-2025", "seed-only.pem", "seed-only"},
    {"HQC-256-2025", "seed-only.pem", "seed-only"},
    {"HQC-128", "seed-only.der", "seed-only"},
    {"HQC-128", "bare-octets.pem", "bare-octets"},
    {"HQC-128-2025", "oqskeypair.pem", "oqskeypair"},
    {"HQC-128-2025", "expanded.pem", NULL},
    {"HQC-128", "with-public.pem", NULL},
    {"HQC-128", "encrypted.pem", NULL},
    {"HQC-128", "encrypted.der", NULL},
    {"HQC-128", "public.pem", "seed-only"},
    {"HQC-128-2025", "public.der", "seed-only"},
    {"HQC-128", "seed-and-public.pem", NULL},
    {"HQC192-X25519", "seed-only.pem", "seed-only"},
    {"HQC192-X25519", "bare-octets.pem", "bare-octets"},
    {"HQC192-X25519", "encrypted.pem", NULL},
    {"HQC192-X25519", "with-public.pem", NULL},
    {"HQC192-X25519", "public.pem", "seed-only"},
    {"HQC256-X448", "seed-only.pem", "oqskeypair"},
    {"HQC256-X448", "public.der", "seed-only"},
};

static bytes read_sample(const char *name, const char *form)
{
    char file[64];

    snprintf(file, sizeof file, "%s.%s", name, form);
    return read_file("keys", file);
}

/* Takes `key`, which must be the sample key of this algorithm. */
static void assert_sample_key(OSSL_LIB_CTX *ctx, EVP_PKEY *key, const char *name, bool is_private)
{
    EVP_PKEY *expected = generate(ctx, name, &sample_seed);
    bytes seed;

    assert_no_error();
    assert_non_null(key);
    assert_string_equal(EVP_PKEY_get0_type_name(key), name);
    assert_int_equal(EVP_PKEY_eq(key, expected), 1);
    assert_int_equal(get_bytes(key, "seed", &seed), is_private);
    assert_true(round_trip(ctx, key, is_private ? key : expected));
    EVP_PKEY_free(expected);
    EVP_PKEY_free(key);
}

static void every_sample_opens(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const bytes file = read_sample(samples[i].name, samples[i].form);

        assert_sample_key(libctx, decode(libctx, &file), samples[i].name,
                          strncmp(samples[i].form, "public", 6) != 0);
    }
}

static void each_output_format_writes_its_sample(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (samples[i].output_format == NULL)
            continue;
        const char *form = samples[i].form;
        const bytes expected = read_sample(samples[i].name, form);
        const int selection = strncmp(form, "public", 6) ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY;
        char line[64];
        bytes file;

        snprintf(line, sizeof line, "output_format = %s", samples[i].output_format);
        OSSL_LIB_CTX *ctx = configured_context(line);
        EVP_PKEY *key = generate(ctx, samples[i].name, &sample_seed);
        assert_true(encode(key, selection, strchr(form, '.') + 1, NULL, NULL, &file));
        assert_same_bytes(&file, &expected);
        EVP_PKEY_free(key);
        OSSL_LIB_CTX_free(ctx);
    }
}

static void every_form_round_trips_at_every_level(void **state)
{
    static const struct {
        int selection;
        const char *structure, *cipher;
    } forms[] = {
        {EVP_PKEY_PUBLIC_KEY, "SubjectPublicKeyInfo", NULL},
        {EVP_PKEY_KEYPAIR, "PrivateKeyInfo", NULL},
        {EVP_PKEY_KEYPAIR, "PrivateKeyInfo", "AES-256-CBC"},
        {EVP_PKEY_KEYPAIR, "EncryptedPrivateKeyInfo", "AES-128-CBC"},
    };
    OSSL_LIB_CTX *ctx = configured_context("output_format = oqskeypair");

    (void)state;
    for (size_t set = 0; set < STORABLE_OFFERINGS; set++) {
        const char *name = offerings[set].name;
        EVP_PKEY *key = generate(ctx, name, &sample_seed);

        for (size_t i = 0; i < 2 * COUNT_OF(forms); i++) {
            const int selection = forms[i / 2].selection;
            const char *cipher = forms[i / 2].cipher;
            bytes file;

            assert_true(encode(key, selection, i % 2 ? "PEM" : "DER", forms[i / 2].structure,
                               cipher, &file));
            if (i % 2)
                assert_int_equal(strstr((char *)file.data, "ENCRYPTED") != NULL, cipher != NULL);
            else
                assert_int_equal(memmem(file.data, file.size, sample_seed.data, 32) != NULL,
                                 selection == EVP_PKEY_KEYPAIR && cipher == NULL);
            assert_sample_key(ctx, decode(ctx, &file), name, selection == EVP_PKEY_KEYPAIR);
        }
        EVP_PKEY_free(key);
    }
    OSSL_LIB_CTX_free(ctx);
}

static void a_key_never_goes_out_in_the_clear_by_mistake(void **state)
{
    EVP_PKEY *key = generate(libctx, "HQC-128", NULL);
    OSSL_ENCODER_CTX *op =
        OSSL_ENCODER_CTX_new_for_pkey(key, EVP_PKEY_KEYPAIR, "PEM", "PrivateKeyInfo", NULL);
    BIO *out = BIO_new(BIO_s_mem());
    bytes file;

    (void)state;
    assert_false(OSSL_ENCODER_CTX_set_cipher(op, "ROT13", NULL));
    assert_error("no cipher is named ROT13");
    assert_false(OSSL_ENCODER_to_bio(op, out));
    assert_true(OSSL_ENCODER_CTX_set_cipher(op, "AES-256-CBC", NULL));
    assert_false(OSSL_ENCODER_to_bio(op, out));
    assert_error("an encrypted key needs a passphrase");
    assert_int_equal(BIO_pending(out), 0);
    assert_false(encode(key, EVP_PKEY_KEYPAIR, "DER", "EncryptedPrivateKeyInfo", NULL, &file));
    assert_error("an encrypted key needs a cipher");
    BIO_free(out);
    OSSL_ENCODER_CTX_free(op);
    EVP_PKEY_free(key);
}

static void check_cipher(EVP_CIPHER *cipher, void *key)
{
    const char *name = EVP_CIPHER_get0_name(cipher);
    const int mode = EVP_CIPHER_get_mode(cipher);
    bytes file;

    if (encode(key, EVP_PKEY_KEYPAIR, "PEM", NULL, name, &file)) {
        assert_sample_key(libctx, decode(libctx, &file), "HQC-128", true);
        return;
    }
    assert_error("key files cannot be encrypted with %s", name);
    if (mode == EVP_CIPH_CBC_MODE && EVP_CIPHER_get_type(cipher) != NID_undef &&
        !(EVP_CIPHER_get_flags(cipher) & (EVP_CIPH_FLAG_CUSTOM_ASN1 | EVP_CIPH_FLAG_AEAD_CIPHER)))
        fail_msg("%s was refused", name);
}

/* OpenSSL decrypts, so it is the oracle. The legacy ciphers join in where this OpenSSL has them. */
static void every_cipher_gives_a_file_that_opens_or_is_refused(void **state)
{
    EVP_PKEY *key = generate(libctx, "HQC-128", &sample_seed);

    (void)state;
    OSSL_PROVIDER_set_default_search_path(libctx, NULL);
    OSSL_PROVIDER *legacy = OSSL_PROVIDER_load(libctx, "legacy");
    ERR_clear_error();
    EVP_CIPHER_do_all_provided(libctx, check_cipher, key);
    if (legacy != NULL)
        OSSL_PROVIDER_unload(legacy);
    EVP_PKEY_free(key);
}

static void hex_is_laid_out_as_openssl_does(void **state)
{
    EVP_PKEY *key = generate(libctx, "HQC-192", NULL);
    BIO *out = BIO_new(BIO_s_mem());
    bytes ek, text, expected = {0};

    (void)state;
    assert_true(get_bytes(key, "pub", &ek) && ASN1_buf_print(out, ek.data, ek.size, 4) &&
                BIO_read_ex(out, expected.data, sizeof expected.data - 1, &expected.size));
    assert_true(encode(key, EVP_PKEY_PUBLIC_KEY, "TEXT", NULL, NULL, &text));
    assert_string_equal(strstr((char *)text.data, "ek:\n") + 4, (char *)expected.data);
    BIO_free(out);
    EVP_PKEY_free(key);
}

static void each_encryption_has_its_own_salt_and_iv(void **state)
{
    EVP_PKEY *key = generate(libctx, "HQC-128", NULL);
    bytes first, second;

    (void)state;
    assert_true(encode(key, EVP_PKEY_KEYPAIR, "DER", NULL, "AES-256-CBC", &first));
    assert_true(encode(key, EVP_PKEY_KEYPAIR, "DER", NULL, "AES-256-CBC", &second));
    const uint8_t *salt = memmem(first.data, first.size, "\x04\x10", 2);
    const uint8_t *iv = first.data + first.size - 80 - 2 - 16; /* before the five cipher blocks */
    assert_true(salt != NULL && salt + 18 < iv);
    assert_memory_equal(iv - 2, "\x04\x10", 2);
    assert_null(memmem(second.data, second.size, salt + 2, 16));
    assert_null(memmem(second.data, second.size, iv, 16));
    EVP_PKEY_free(key);
}

static void text_names_the_revision_and_the_parts(void **state)
{
    static const char start[] = "HQC-128 Private-Key:\nrevision: 5.1\nseed:\n    00:01:02:03:";
    static const char public_start[] = "HQC-128-2025 Public-Key:\nrevision: 2025\nek:\n";
    EVP_PKEY *key = generate(libctx, "HQC-128", &sample_seed);
    EVP_PKEY *old = generate(libctx, "HQC-128-2025", &sample_seed);
    bytes text;

    (void)state;
    assert_true(encode(key, EVP_PKEY_KEYPAIR, "TEXT", NULL, NULL, &text));
    assert_memory_equal(text.data, start, sizeof start - 1);
    assert_non_null(strstr((char *)text.data, "1e:1f\nek:\n"));
    assert_true(encode(old, EVP_PKEY_KEYPAIR, "TEXT", NULL, NULL, &text));
    assert_non_null(strstr((char *)text.data, "\ndk:\n"));
    assert_true(encode(old, EVP_PKEY_PUBLIC_KEY, "TEXT", NULL, NULL, &text));
    assert_memory_equal(text.data, public_start, sizeof public_start - 1);
    EVP_PKEY_free(key);
    EVP_PKEY_free(old);
}

static void append_text(bytes *to, const char *text)
{
    append(to, text, strlen(text));
}

static bytes as_saved(const bytes *pem, const char *before, const char *newline, const char *after)
{
    bytes out = {0};

    append_text(&out, before);
    for (size_t i = 0; i + 1 < pem->size; i++)
        append_text(&out, pem->data[i] == '\n' ? newline : (char[]){(char)pem->data[i], 0});
    append_text(&out, after);
    return out;
}

static EVP_PKEY *read_pem(const bytes *file, bool is_private)
{
    BIO *in = BIO_new_mem_buf(file->data, (int)file->size);
    EVP_PKEY *key = is_private
                        ? PEM_read_bio_PrivateKey_ex(in, NULL, NULL, PASSPHRASE, libctx, NULL)
                        : PEM_read_bio_PUBKEY_ex(in, NULL, NULL, NULL, libctx, NULL);

    BIO_free(in);
    return key;
}

static bytes certificate_pem(EVP_PKEY *subject)
{
    EVP_PKEY *issuer = EVP_PKEY_Q_keygen(libctx, NULL, "EC", "P-256");
    X509 *cert = certify(libctx, subject, issuer);
    BIO *out = BIO_new(BIO_s_mem());
    bytes pem = {0};

    assert_true(PEM_write_bio_X509(out, cert) &&
                BIO_read_ex(out, pem.data, sizeof pem.data - 1, &pem.size));
    BIO_free(out);
    X509_free(cert);
    EVP_PKEY_free(issuer);
    return pem;
}

static void files_open_as_people_save_them(void **state)
{
    static const char *const forms[] = {"public.pem", "seed-only.pem", "encrypted.pem"};
    EVP_PKEY *key = generate(libctx, "HQC-128", &sample_seed);
    bytes cert = certificate_pem(key);
    const bytes then_cert = as_saved(&cert, "\n", "\n", "\n");
    const char *const ways[][3] = {
        {"", "\r\n", "\r\n"},
        {"\xef\xbb\xbf", "\r\n", "\r\n"},
        {"", "\n", ""},
        {"", " \n", "\n\n\n"},
        {"Bag Attributes\n    friendlyName: caf\xc3\xa9\n\n", "\n", "\nMade on Tuesday.\n"},
        {(const char *)cert.data, "\n", "\n"},
        {"", "\n", (const char *)then_cert.data},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const bytes pem = read_sample("HQC-128", forms[i]);

        for (size_t j = 0; j < COUNT_OF(ways); j++) {
            const bytes file = as_saved(&pem, ways[j][0], ways[j][1], ways[j][2]);

            assert_sample_key(libctx, read_pem(&file, i > 0), "HQC-128", i > 0);
        }
    }
    EVP_PKEY_free(key);
}

static void a_decoder_takes_only_its_own_level(void **state)
{
    const bytes file = read_sample("HQC-192", "seed-only.pem");

    (void)state;
    for (size_t set = 0; set < STORABLE_OFFERINGS; set++) {
        EVP_PKEY *key = NULL;
        OSSL_DECODER_CTX *op =
            OSSL_DECODER_CTX_new_for_pkey(&key, "PEM", NULL, offerings[set].name, 0, libctx, NULL);
        const uint8_t *data = file.data;
        size_t size = file.size;

        assert_int_equal(OSSL_DECODER_from_data(op, &data, &size), set == HQC_192);
        OSSL_DECODER_CTX_free(op);
        EVP_PKEY_free(key);
    }
    ERR_clear_error();
}

static void files_open_under_either_oid(void **state)
{
    OSSL_LIB_CTX *ctx = configured_context("oid.HQC-128 = 2.999.7");
    const bytes under_our_oid = read_sample("HQC-128", "public.pem");
    EVP_PKEY *key = generate(ctx, "HQC-128", &sample_seed);
    bytes file;

    (void)state;
    assert_sample_key(ctx, decode(ctx, &under_our_oid), "HQC-128", false);
    assert_true(encode(key, EVP_PKEY_PUBLIC_KEY, "PEM", NULL, NULL, &file));
    assert_sample_key(ctx, decode(ctx, &file), "HQC-128", false);
    assert_true(encode(key, EVP_PKEY_KEYPAIR, "PEM", NULL, "AES-256-CBC", &file));
    assert_sample_key(ctx, decode(ctx, &file), "HQC-128", true);
    assert_true(encode(key, EVP_PKEY_KEYPAIR, "DER", NULL, NULL, &file));
    assert_non_null(memmem(file.data, file.size, "\x06\x03\x88\x37\x07", 5));
    assert_sample_key(ctx, decode(ctx, &file), "HQC-128", true);
    assert_null(decode(libctx, &file));
    ERR_clear_error();
    EVP_PKEY_free(key);
    OSSL_LIB_CTX_free(ctx);
}

/* Takes `key`. */
static void assert_loads_cleanly(EVP_PKEY *key)
{
    assert_non_null(key);
    for (int form = 0; form < 4; form++) {
        const bool is_private = form & 1, is_pem = form & 2;
        bytes file;

        assert_true(encode(key, is_private ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY,
                           is_pem ? "PEM" : "DER",
                           is_private ? "PrivateKeyInfo" : "SubjectPublicKeyInfo", NULL, &file));
        EVP_PKEY *loaded = is_pem ? read_pem(&file, is_private) : decode(libctx, &file);
        assert_no_error();
        assert_int_equal(EVP_PKEY_eq(loaded, key), 1);
        EVP_PKEY_free(loaded);
    }
    EVP_PKEY_free(key);
}

static void classical_keys_still_load(void **state)
{
    (void)state;
    assert_loads_cleanly(EVP_PKEY_Q_keygen(libctx, NULL, "RSA", (size_t)1024));
    assert_loads_cleanly(EVP_PKEY_Q_keygen(libctx, NULL, "EC", "P-256"));
    assert_loads_cleanly(generate(libctx, "ED25519", NULL));
}

static void ml_kem_keys_still_load(void **state)
{
    (void)state;
    assert_loads_cleanly(generate(libctx, "ML-KEM-768", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_opens),
        cmocka_unit_test(each_output_format_writes_its_sample),
        cmocka_unit_test(every_form_round_trips_at_every_level),
        cmocka_unit_test(a_key_never_goes_out_in_the_clear_by_mistake),
        cmocka_unit_test(every_cipher_gives_a_file_that_opens_or_is_refused),
        cmocka_unit_test(hex_is_laid_out_as_openssl_does),
        cmocka_unit_test(each_encryption_has_its_own_salt_and_iv),
        cmocka_unit_test(text_names_the_revision_and_the_parts),
        cmocka_unit_test(files_open_as_people_save_them),
        cmocka_unit_test(a_decoder_takes_only_its_own_level),
        cmocka_unit_test(files_open_under_either_oid),
        cmocka_unit_test(classical_keys_still_load),
    };
    const struct CMUnitTest ml_kem[] = {cmocka_unit_test(ml_kem_keys_still_load)};

    if (is_test_part("ml_kem")) {
        skip_unless(OpenSSL_version_num() >= 0x30500000, "OpenSSL 3.5");
        return cmocka_run_group_tests(ml_kem, harness_setup, harness_teardown);
    }
    for (; sample_seed.size < HQC_SEED_BYTES; sample_seed.size++)
        sample_seed.data[sample_seed.size] = (uint8_t)sample_seed.size;
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
