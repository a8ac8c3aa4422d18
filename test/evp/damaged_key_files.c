/* Key files with our OID and a fault: each is refused, with an error that names the fault. */
#include "evp_harness.h"

#define ARC_DER "6989ba8d94c5d69a9f83ba8185bff7b1eeab06"
#define HQC_128_ID "30170615" ARC_DER "0101"
#define HQC_128_2025_ID "30170615" ARC_DER "0201"
#define HQC192_X25519_ID "30170615" ARC_DER "0303"

static const bytes any_seed = {HQC_SEED_BYTES, {0}};

static bytes tagged(uint8_t tag, bytes body)
{
    const uint8_t long_form[] = {tag, 0x82, (uint8_t)(body.size >> 8), (uint8_t)body.size};
    bytes out = {0};

    assert_true(body.size < 128 || body.size > 255);
    if (body.size < 128)
        append(&out, (uint8_t[]){tag, (uint8_t)body.size}, 2);
    else
        append(&out, long_form, sizeof long_form);
    append(&out, body.data, body.size);
    return out;
}

static bytes joined(bytes first, bytes second)
{
    append(&first, second.data, second.size);
    return first;
}

static void assert_refused(bytes fields, const char *message)
{
    const bytes file = tagged(0x30, fields);

    assert_null(decode(libctx, &file));
    assert_error("%s", message);
}

static bytes private_fields(const char *version_and_id, bytes contents)
{
    return joined(from_hex(version_and_id), tagged(0x04, contents));
}

static void faulty_private_keys_name_the_fault(void **state)
{
    const char *const head = "020100" HQC_128_ID;
    const bytes seed = tagged(0x80, any_seed);

    (void)state;
    assert_refused(private_fields(head, tagged(0x80, filled(1, 31))),
                   "seed is 31 bytes; HQC-128 needs 32");
    assert_refused(private_fields(head, tagged(0x04, filled(1, 2321))),
                   "seed is 2321 bytes; HQC-128 needs 32");
    assert_refused(private_fields("020100" HQC_128_2025_ID, tagged(0x04, filled(1, 2305))),
                   "private key is 2305 bytes; HQC-128-2025 needs 2321");
    assert_refused(private_fields(head, any_seed), "holds neither a tagged seed nor an OCTET");
    assert_refused(private_fields(head, filled(0, 0)), "holds neither");
    assert_refused(private_fields(head, joined(seed, filled(0, 1))), "holds neither");
    assert_refused(private_fields("020102" HQC_128_ID, seed), "PKCS#8 version other than 0 or 1");
    assert_refused(private_fields("02010030190615" ARC_DER "01010500", seed),
                   "has algorithm parameters");
}

static void redundant_parts_are_checked(void **state)
{
    const char *const head = "020101" HQC_128_2025_ID;
    EVP_PKEY *key = generate(libctx, "HQC-128-2025", &any_seed);
    const bytes wrong_ek = tagged(0x81, filled(0, 1 + 2241));
    bytes dk = {0}, ek = {0};

    (void)state;
    assert_true(get_bytes(key, "priv", &dk) && get_bytes(key, "pub", &ek));
    assert_refused(joined(private_fields(head, tagged(0x80, any_seed)), wrong_ek),
                   "public key does not match the private key");
    assert_refused(joined(private_fields(head, tagged(0x04, joined(dk, ek))), wrong_ek),
                   "holds two different public keys");
    assert_refused(private_fields(head, tagged(0x04, joined(dk, filled(0, 2241)))),
                   "public key does not match the private key");
    dk.data[2241] ^= 1;
    assert_refused(private_fields(head, tagged(0x04, dk)), "private key does not match its seed");
    EVP_PKEY_free(key);
}

static void a_seed_is_checked_against_the_public_key_after_it(void **state)
{
    static const char *const cases[][2] = {{"HQC-128", "020100" HQC_128_ID},
                                           {"HQC192-X25519", "020100" HQC192_X25519_ID}};

    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        EVP_PKEY *key = generate(libctx, cases[i / 2][0], &any_seed);
        bytes ek = {0};

        assert_true(get_bytes(key, "pub", &ek));
        ek.data[i % 2 ? ek.size - 1 : 0] ^= 1;
        assert_refused(private_fields(cases[i / 2][1], tagged(0x04, joined(any_seed, ek))),
                       "public key does not match the private key");
        EVP_PKEY_free(key);
    }
}

static void faulty_public_keys_name_the_fault(void **state)
{
    const bytes head = from_hex(HQC_128_ID);
    bytes bits = filled(0, 1 + 2241);

    (void)state;
    assert_refused(joined(head, tagged(0x03, filled(0, 1 + 4514))),
                   "public key is 4514 bytes; HQC-128 needs 2241");
    bits.data[2241] = 0x80;
    assert_refused(joined(head, tagged(0x03, bits)), "public key has a padding bit set");
    bits.data[2241] = 0x00;
    bits.data[0] = 3;
    assert_refused(joined(head, tagged(0x03, bits)), "is not whole bytes");
}

static void a_cut_file_gives_no_key(void **state)
{
    bytes file = read_file("keys", "HQC-128.seed-only.der");
    const size_t through_oid = 2 + 3 + strlen(HQC_128_ID) / 2;

    (void)state;
    while (--file.size > 0) {
        assert_null(decode(libctx, &file));
        if (file.size >= through_oid)
            assert_error("this HQC-128 key is cut short");
    }
    ERR_clear_error();
}

#define SEED_FIELD \
    "04228020"     \
    "0000000000000000000000000000000000000000000000000000000000000000"

static void only_der_is_read(void **state)
{
    static const char *const cases[][2] = {
        {"308140020100" HQC_128_ID SEED_FIELD, "has a length in more bytes than DER allows"},
        {"3080020100" HQC_128_ID SEED_FIELD "0000", "has a length that is indefinite"},
        {"3083010000020100" HQC_128_ID SEED_FIELD, "padded, or over 65535"},
        {"304102020000" HQC_128_ID SEED_FIELD, "PKCS#8 version other than 0 or 1"},
        {"3042020100" HQC_128_ID SEED_FIELD "0500", "has more fields than its structure allows"},
        {"301e020100" HQC_128_ID "0500", "lacks the string that holds the key"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const bytes file = from_hex(cases[i][0]);

        assert_null(decode(libctx, &file));
        assert_error("%s", cases[i][1]);
    }
}

/* Here with a key usage, as PKCS#12 files from Windows have. */
static void attributes_are_skipped(void **state)
{
    const bytes file =
        from_hex("304f020100" HQC_128_ID SEED_FIELD "a00d300b0603551d0f310403020080");
    EVP_PKEY *key = decode(libctx, &file), *expected = generate(libctx, "HQC-128", &any_seed);

    (void)state;
    assert_int_equal(EVP_PKEY_eq(key, expected), 1);
    EVP_PKEY_free(expected);
    EVP_PKEY_free(key);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faulty_private_keys_name_the_fault),
        cmocka_unit_test(redundant_parts_are_checked),
        cmocka_unit_test(a_seed_is_checked_against_the_public_key_after_it),
        cmocka_unit_test(faulty_public_keys_name_the_fault),
        cmocka_unit_test(a_cut_file_gives_no_key),
        cmocka_unit_test(only_der_is_read),
        cmocka_unit_test(attributes_are_skipped),
    };

    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
