/* The provider's GF2N algorithm. */
#include <openssl/kdf.h>

#include "evp_harness.h"

static EVP_KDF_CTX *new_calculator(void)
{
    EVP_KDF *kdf = EVP_KDF_fetch(libctx, "GF2N", "provider=hqc");
    assert_non_null(kdf);
    assert_non_null(strstr(EVP_KDF_get0_description(kdf), "derives no keys"));
    EVP_KDF_CTX *ctx = EVP_KDF_CTX_new(kdf);
    EVP_KDF_free(kdf);
    assert_non_null(ctx);
    return ctx;
}

/* Sets "name:value name:value …" one at a time, as `openssl kdf` spells them. */
static bool set(EVP_KDF_CTX *ctx, const char *options)
{
    char copy[300], *rest;
    bool accepted = true;
    snprintf(copy, sizeof copy, "%s", options);
    for (char *name = strtok_r(copy, " ", &rest); accepted && name != NULL;
         name = strtok_r(NULL, " ", &rest)) {
        OSSL_PARAM params[2] = {OSSL_PARAM_END, OSSL_PARAM_END};
        char *text = strchr(name, ':');
        *text++ = '\0';
        assert_true(OSSL_PARAM_allocate_from_text(params, EVP_KDF_CTX_settable_params(ctx), name,
                                                  text, strlen(text), NULL));
        accepted = EVP_KDF_CTX_set_params(ctx, params) == 1;
        OPENSSL_free(params[0].data);
    }
    return accepted;
}

static void assert_gives(EVP_KDF_CTX *ctx, const char *options, const char *hex)
{
    const bytes expected = from_hex(hex);
    uint8_t result[32];
    assert_true(set(ctx, options));
    assert_int_equal(EVP_KDF_CTX_get_kdf_size(ctx), expected.size);
    assert_int_equal(EVP_KDF_derive(ctx, result, expected.size, NULL), 1);
    assert_memory_equal(result, expected.data, expected.size);
}

static void every_operation_works_on_one_context(void **state)
{
    EVP_KDF_CTX *ctx = new_calculator();
    (void)state;
    assert_gives(ctx, "hexb:83 op:mul hexa:57 field:aes", "c1");
    assert_gives(ctx, "op:add", "d4");
    assert_gives(ctx, "op:div hexa:c1", "57");
    assert_gives(ctx, "op:inv hexa:53", "ca");
    assert_gives(ctx, "op:sqr hexa:10", "1b");
    assert_gives(ctx, "op:sqrt hexa:1b", "10");
    assert_gives(ctx, "op:pow hexa:53 hexe:0000000000000000000000fe", "ca");
    assert_gives(ctx, "hexe:", "01");
    assert_gives(ctx, "op:solve hexa:06", "02");
    assert_gives(ctx, "op:trace", "00");
    assert_gives(ctx, "hexa:20", "01");
    assert_gives(ctx, "field:normal(aes,{20}) hexa:01", "ff");
    assert_gives(ctx,
                 "field:ghash order:gcm op:mul hexa:0388dace60b6a392f328c2b971b2fe78 "
                 "hexb:66e94bd4ef8a2c3b884cfa59ca342b2e",
                 "5e2ec746917062882c85b0685353deb7");
    assert_gives(ctx, "field:binius16 order:le hexa:a848 hexb:a4f8", "5636");
    EVP_KDF_CTX_free(ctx);
}

static void a_map_follows_its_parameters(void **state)
{
    EVP_KDF_CTX *ctx = new_calculator();
    (void)state;
    assert_gives(ctx, "to:binius8 op:map field:aes hexa:02", "30");
    assert_gives(ctx, "twist:4", "3c");
    assert_gives(ctx, "to:binius16", "003c");
    assert_gives(ctx, "op:unmap hexa:008c", "04");
    assert_gives(ctx, "field:binius8 twist:0", "8c");
    EVP_KDF_CTX_free(ctx);
}

static void some_operations_take_no_element(void **state)
{
    EVP_KDF_CTX *ctx = new_calculator();
    (void)state;
    assert_gives(ctx, "field:aes op:generator", "03");
    assert_gives(ctx, "field:conway(16)", "0002");
    assert_gives(ctx, "field:0x11B op:reduce hexa:2b79", "c1"); /* 57·83, unreduced */
    assert_gives(ctx, "order:le hexa:792b0000", "c1");
    assert_gives(ctx, "hexa:", "00");
    assert_gives(ctx, "order:be op:eval expression:0x53^254", "ca");
    assert_gives(ctx, "expression:{57}*(x^7+x+1)+1", "c0");
    assert_gives(ctx, "field:binius16 expression:0x48a8*0xf8a4", "3656");
    EVP_KDF_CTX_free(ctx);
}

/* Modulo y² + y + {20} the conjugate of y is y + 1, so y has the trace 01 and the norm 20. */
static void a_subfield_follows_its_parameters(void **state)
{
    EVP_KDF_CTX *ctx = new_calculator();
    (void)state;
    assert_gives(ctx, "field:aes/x^2+x+{20} op:frobenius hexa:0100", "0120");
    assert_gives(ctx, "count:8", "0101");
    assert_gives(ctx, "subfield:aes", "0100");
    assert_gives(ctx, "count:3", "0101");
    assert_gives(ctx, "op:trace", "01");
    assert_gives(ctx, "op:norm", "20");
    assert_gives(ctx, "field:aes/x^2+x+{21}", "21");
    assert_gives(ctx, "subfield:x+1", "01");
    assert_gives(ctx, "subfield:aes", "21");

    EVP_KDF_CTX *copy = EVP_KDF_CTX_dup(ctx);
    EVP_KDF_CTX_reset(ctx);
    assert_gives(ctx, "field:aes op:frobenius hexa:10", "1b");
    EVP_KDF_CTX_free(ctx);
    assert_gives(copy, "", "21");
    assert_gives(copy, "op:eval expression:0x0203", "0203");
    EVP_KDF_CTX_free(copy);
}

static void degree_and_spec_can_be_read(void **state)
{
    EVP_KDF_CTX *ctx = new_calculator();
    char spec[32];
    unsigned degree;
    OSSL_PARAM params[] = {OSSL_PARAM_uint("degree", &degree),
                           OSSL_PARAM_utf8_string("spec", spec, sizeof spec), OSSL_PARAM_END};
    (void)state;
    assert_int_equal(EVP_KDF_CTX_get_params(ctx, params), 0);
    assert_error("set field before getting degree");
    assert_true(set(ctx, "field:sparse(163)"));
    assert_int_equal(EVP_KDF_CTX_get_params(ctx, params), 1);
    assert_int_equal(degree, 163);
    assert_string_equal(spec, "x^163+x^7+x^6+x^3+1");
    params[1].data_size = 4;
    assert_int_equal(EVP_KDF_CTX_get_params(ctx, params), 0);
    assert_error("20 bytes");
    EVP_KDF_CTX_free(ctx);
}

static void copies_stand_alone_and_resets_forget(void **state)
{
    EVP_KDF_CTX *ctx = new_calculator();
    uint8_t result;
    (void)state;
    assert_gives(ctx, "field:aes to:binius8 twist:4 op:map hexa:02", "3c");
    EVP_KDF_CTX *copy = EVP_KDF_CTX_dup(ctx);
    assert_non_null(copy);
    EVP_KDF_CTX_reset(ctx);
    assert_int_equal(EVP_KDF_derive(ctx, &result, 1, NULL), 0);
    assert_error("field is not set");
    EVP_KDF_CTX_free(ctx);

    assert_gives(copy, "", "3c");
    assert_gives(copy, "op:mul hexb:03", "06");
    assert_false(set(copy, "field:x^8+1"));
    assert_error("reducible");
    assert_gives(copy, "op:pow hexe:03", "08");
    EVP_KDF_CTX_free(copy);
}

static void faults_give_their_figures_and_write_nothing(void **state)
{
    static const char *const faults[][2] = {
        {"field:aes/x^2+", "field: at position 9: expected a term"},
        {"to:x^9000+1", "to: at position 3: the total degree would be 9000"},
        {"op:times", "op is \"times\"; it must be add, mul"},
        {"order:middle", "it must be be, le or gcm"},
        {"field:aes", "op is not set"},
        {"field:aes op:mul hexa:01", "b is not set"},
        {"field:aes op:pow hexa:01", "e is not set"},
        {"field:aes op:map hexa:01", "to is not set"},
        {"field:aes op:mul hexa:01 hexb:0102",
         "b: the length is 2, but an element of GF(2^8) has 1"},
        {"field:binius16 op:sqr hexa:0102", "(keylen): the length is 1"},
        {"field:sparse(5) op:sqr hexa:40", "a: bit 6 is set"},
        {"field:sparse(5) op:sqr hexa:01 order:gcm", "8 divides, not 5"},
        {"field:aes op:inv hexa:00", "division by zero"},
        {"field:aes op:div hexa:01 hexb:00", "division by zero"},
        {"field:aes op:solve hexa:20", "has no root"},
        {"field:aes op:map to:nist163 hexa:01", "8 does not divide 163"},
        {"field:aes op:unmap to:binius16 hexa:0100", "outside the image"},
        {"field:aes op:norm hexa:01", "subfield is not set"},
        {"field:aes op:trace subfield:sparse(3) hexa:01", "trace: GF(2^3) is not a subfield"},
        {"subfield:x^2+1", "subfield: at position 1"},
        {"field:aes op:reduce", "a is not set"},
        {"field:normal(aes) op:reduce hexa:0102", "reduce: the bits of a normal basis"},
        {"field:nist163 op:generator", "up to degree 128, not 163"},
        {"field:aes op:eval", "expression is not set"},
        {"field:aes op:eval expression:a^2 hexa:57",
         "a is set, but the operation eval does not use"},
        {"field:aes op:sqr hexa:57 hexb:01", "b is set, but the operation sqr does not use"},
        {"field:aes op:eval expression:order(2)", "must give an element"},
        {"field:aes op:eval expression:factor(x)", "must give an element"},
        {"field:aes op:eval expression:1+", "eval: at position 3"},
        {"field:aes op:eval expression:1/0", "division by zero"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        EVP_KDF_CTX *ctx = new_calculator();
        uint8_t result = 77;
        assert_false(set(ctx, faults[i][0]) && EVP_KDF_derive(ctx, &result, 1, NULL) == 1);
        assert_error("%s", faults[i][1]);
        assert_int_equal(result, 77);
        EVP_KDF_CTX_free(ctx);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_works_on_one_context),
        cmocka_unit_test(a_map_follows_its_parameters),
        cmocka_unit_test(some_operations_take_no_element),
        cmocka_unit_test(a_subfield_follows_its_parameters),
        cmocka_unit_test(degree_and_spec_can_be_read),
        cmocka_unit_test(copies_stand_alone_and_resets_forget),
        cmocka_unit_test(faults_give_their_figures_and_write_nothing),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
