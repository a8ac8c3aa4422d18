/* Specs, bytes and hex: what is accepted, what is printed, and what each fault is told. */
#include "check_text.h"

/* Reading the spelled-out form also shows that each named modulus is irreducible. */
static void names_are_spelled_out(void **state)
{
    (void)state;
    check_spelling("aes", "x^8+x^4+x^3+x+1");
    check_spelling("ghash", "x^128+x^7+x^2+x+1");
    check_spelling("polyval", "x^128+x^127+x^126+x^121+1");
    check_spelling("nist163", "x^163+x^7+x^6+x^3+1");
    check_spelling("nist233", "x^233+x^74+1");
    check_spelling("nist283", "x^283+x^12+x^7+x^5+1");
    check_spelling("nist409", "x^409+x^87+1");
    check_spelling("nist571", "x^571+x^10+x^5+x^2+1");
    check_spelling("binius2", "x^2+x+1");
    check_spelling("binius128", "x^2+x+1/x^2+{2}x+1/x^2+{4}x+1/x^2+{10}x+1/x^2+{100}x+1/"
                                "x^2+{10000}x+1/x^2+{100000000}x+1");
    check_spelling("sparse(3)/binius4", "x^3+x+1/x^2+x+1/x^2+{8}x+1");
}

static void named_fields_take_nothing_from_the_budget(void **state)
{
    static const char *const names[] = {"aes", "polyval", "nist571", "binius128"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        gf2n_field *field = gf2n_parse_with_vartime(names[i], current_backend(), 0, NULL);
        assert_non_null(field);
        gf2n_free(field);
    }
}

static void case_spaces_and_order_do_not_matter(void **state)
{
    (void)state;
    check_spelling(" Table ( A E S ) / X^2 + { 0X20 }\t+ x\r\n",
                   "table(x^8+x^4+x^3+x+1)/x^2+x+{20}");
    check_spelling("x^0+{1}*x^1+{0}x^2+{01}x^3", "x^3+x+1");
    check_spelling("x/x+1/binius4/x+{F}", "x/x+1/x^2+x+1/x^2+{2}x+1/x+{f}");
    check_spelling("normal(x^4+x+1,{08})/{f}x^2+x+{1}", "normal(x^4+x+1,{8})/x^2+x+{1}");
}

static void syntax_errors_give_their_position(void **state)
{
    static const struct {
        const char *spec;
        size_t position;
        const char *text;
    } faults[] = {
        {"", 1, "at position 1: expected a modulus"},
        {"rijndael", 1, "'rijndael' is not a known name"},
        {"x^8+x^4+", 9, "expected a term such as x^3, {1f}x or 1, found the end"},
        {"x^8 + ?", 7, "found '?'"},
        {"x^8 x^4", 5, "expected '+', '/' or the end, found 'x'"},
        {"aes)", 4, "expected '/' or the end, found ')'"},
        {"x^", 3, "expected a whole number"},
        {"x\xb2+x+1", 2, "found the byte 0xb2"},
        {"x^2+x+x+1", 7, "already a term of degree 1"},
        {"aes/", 5, "expected a modulus"},
        {"aes/table(aes)", 5, "expected a modulus"},
        {"aes/x^2+x+{}", 12, "expected a hex digit"},
        {"aes/x^2+x+{2g}", 13, "expected '}'"},
        {"aes/x^2+{2}*+1", 13, "expected a term"},
        {"sparse 8", 8, "expected '('"},
        {"random(8)", 9, "expected ','"},
        {"random(8,-1)", 10, "expected a decimal seed"},
        {"table(aes", 10, "expected ')'"},
        {"normal(aes,20)", 12, "expected '{'"},
        {"random(8192,1)%s%n", 15, "found '%'"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        check_refusal(faults[i].spec, GF2N_ERROR_SYNTAX, faults[i].position, faults[i].text);
    check_refusal(NULL, GF2N_ERROR_SYNTAX, 0, "no spec");
}

static void bad_moduli_and_generators_are_named(void **state)
{
    (void)state;
    check_refusal("x^8+1", GF2N_ERROR_REDUCIBLE, 1, "degree 8 is reducible over GF(2)");
    check_refusal("x^8192", GF2N_ERROR_REDUCIBLE, 1, "degree 8192 is reducible");
    check_refusal("aes/x^2+x+1", GF2N_ERROR_REDUCIBLE, 5, "reducible over GF(2^8)");
    check_refusal("aes/aes", GF2N_ERROR_REDUCIBLE, 5, "degree 8 is reducible over GF(2^8)");
    check_refusal("aes/binius2", GF2N_ERROR_REDUCIBLE, 5, "reducible");
    check_refusal("aes/x+{2}x^2+1", GF2N_ERROR_NOT_MONIC, 7, "not monic");
    check_refusal("{0}x^3+x^2+x+1", GF2N_ERROR_NOT_MONIC, 1, "not monic");
    check_refusal("normal(aes)/{1}x^2+x+1", GF2N_ERROR_NOT_MONIC, 13, "not monic");
    check_refusal("aes/x^2+x+{100}", GF2N_ERROR_RANGE, 11,
                  "9 bits, too large for its base, GF(2^8)");
    check_refusal("x^8 + 2x", GF2N_ERROR_RANGE, 7, "the coefficient '2' is too large");
    check_refusal("12x^2+1", GF2N_ERROR_RANGE, 1, "the coefficient '12' is too large");
    check_refusal("x^2+{2}x+1", GF2N_ERROR_RANGE, 5, "too large");
    check_refusal("normal(aes,{1ff})", GF2N_ERROR_RANGE, 12, "too large");
    check_refusal("normal(aes,{2})", GF2N_ERROR_NOT_NORMAL, 1, "not normal");
    check_refusal("normal(x^3+x+1,{1})", GF2N_ERROR_NOT_NORMAL, 1, "not normal");
    check_refusal("random(8,18446744073709551616)", GF2N_ERROR_RANGE, 10, "below 2^64");
}

static void limits_are_stated(void **state)
{
    static char spec[GF2N_MAX_SPEC_LENGTH + 2];
    (void)state;
    check_refusal("x^8193+x+1", GF2N_ERROR_LIMIT, 3, "would be 8193, over the limit of 8192");
    check_refusal("aes/sparse(1025)", GF2N_ERROR_LIMIT, 12, "would be 8200");
    check_refusal("nist571/nist163", GF2N_ERROR_LIMIT, 9, "would be 93073");
    check_refusal("sparse(18446744073709551624)", GF2N_ERROR_LIMIT, 8, "over the limit of 8192");
    check_refusal("sparse(0)", GF2N_ERROR_LIMIT, 1, "at least 1");
    check_refusal("1", GF2N_ERROR_LIMIT, 1, "at least 1");
    check_refusal("table(sparse(17))", GF2N_ERROR_LIMIT, 1, "at most 16 bits, not 17");

    memset(spec, ' ', GF2N_MAX_SPEC_LENGTH);
    for (size_t i = 0; i < 2 * GF2N_MAX_SPEC_DEPTH - 1; i++)
        spec[i] = "x/"[i % 2];
    gf2n_free(open_field("%s", spec));
    spec[2 * GF2N_MAX_SPEC_DEPTH - 1] = '/';
    spec[2 * GF2N_MAX_SPEC_DEPTH] = 'x';
    check_refusal(spec, GF2N_ERROR_LIMIT, 2 * GF2N_MAX_SPEC_DEPTH + 1,
                  "deeper than the limit of 32");
    for (size_t i = 0; i < GF2N_MAX_SPEC_LENGTH; i++)
        spec[i] = "table("[i % 6];
    check_refusal(spec, GF2N_ERROR_LIMIT, 6 * GF2N_MAX_SPEC_DEPTH + 1, "deeper");
    spec[GF2N_MAX_SPEC_LENGTH] = ' ';
    check_refusal(spec, GF2N_ERROR_LIMIT, 0, "longer than the limit of 131072 bytes");
}

static void budgets_and_back_ends_are_checked(void **state)
{
    gf2n_error error;
    (void)state;
    check_refusal("sparse(17)/random(480,1)", GF2N_ERROR_BUDGET, 12, "budget of 6000000000 steps");
    assert_null(gf2n_parse_with_vartime("random(1024,1)", current_backend(), 100000, &error));
    assert_contains(error.message, "budget of 100000 steps");
    assert_null(gf2n_parse_with_vartime("aes", "sparc", GF2N_DEFAULT_BUDGET, &error));
    assert_int_equal(error.status, GF2N_ERROR_BACKEND);
    assert_contains(error.message, "\"sparc\" does not exist");
}

/* Bytes and hex */

static void bytes_come_in_three_orders(void **state)
{
    static const uint8_t expected[3][9] = {
        [GF2N_BIG_ENDIAN] = {9, 8, 7, 6, 5, 4, 3, 2, 1},
        [GF2N_LITTLE_ENDIAN] = {1, 2, 3, 4, 5, 6, 7, 8, 9},
        [GF2N_GCM] = {0x80, 0x40, 0xc0, 0x20, 0xa0, 0x60, 0xe0, 0x10, 0x90},
    };
    const value a = {0x0807060504030201, 9};
    (void)state;
    gf2n_field *field = open_field("sparse(72)");
    for (unsigned order = 0; order < 3; order++) {
        uint8_t bytes[9];
        value back;
        assert_true(gf2n_to_bytes(field, bytes, 9, a, (gf2n_order)order, NULL));
        assert_memory_equal(bytes, expected[order], 9);
        assert_true(gf2n_from_bytes(field, back, bytes, 9, (gf2n_order)order, NULL));
        assert_same(field, back, a);
    }
    gf2n_free(field);
}

static void bad_bytes_leave_the_output_alone(void **state)
{
    uint8_t bytes[3] = {0x20, 0x01, 0};
    uint64_t a = 77;
    char hex[5] = "keep";
    gf2n_error error;
    (void)state;
    gf2n_field *field = open_field("sparse(13)");

    assert_false(gf2n_from_bytes(field, &a, bytes, 2, GF2N_BIG_ENDIAN, &error));
    assert_contains(error.message,
                    "bit 13 is set, but an element of GF(2^13) has only bits 0 to 12");
    assert_false(gf2n_from_bytes(field, &a, bytes, 3, GF2N_LITTLE_ENDIAN, &error));
    assert_contains(error.message, "the length is 3, but an element of GF(2^13) has 2 bytes");
    assert_false(gf2n_to_bytes(field, bytes, 2, &a, GF2N_GCM, &error));
    assert_contains(error.message, "8 divides, not 13");
    assert_false(gf2n_to_bytes(field, bytes, 2, &a, (gf2n_order)3, &error));
    assert_false(gf2n_to_hex(field, hex, 4, &a, GF2N_BIG_ENDIAN, &error));
    assert_contains(error.message, "needs 5 bytes");
    assert_true(a == 77 && bytes[0] == 0x20 && strcmp(hex, "keep") == 0);
    gf2n_free(field);
}

static void hex_is_read_as_people_type_it(void **state)
{
    static const char *const same[] = {
        "1a0b",       "0x1A0B",        "0X1a0b", "1A:0B", "1a:b", "00000000000000000001a0b",
        " 1a 0b\r\n", "0:1a:\n    0b",
    };
    static const char *const bad[][2] = {
        {"", "position 1: expected a hex digit, found the end"},
        {"0x", "position 3"},
        {"1a:", "position 4"},
        {"1::a", "position 3"},
        {"1g", "position 2: expected a hex digit, found 'g'"},
        {"-1", "found '-'"},
        {"2000", "bit 13 is set"},
        {"1000000", "bit 24 is set"},
    };
    char hex[5];
    gf2n_error error;
    (void)state;
    gf2n_field *field = open_field("sparse(13)");

    for (size_t i = 0; i < COUNT_OF(same); i++) {
        value a;
        from_hex(field, a, same[i]);
        assert_true(gf2n_to_hex(field, hex, sizeof hex, a, GF2N_BIG_ENDIAN, NULL));
        assert_string_equal(hex, "1a0b");
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        uint64_t a = 77;
        assert_false(gf2n_from_hex_vartime(field, &a, bad[i][0], GF2N_BIG_ENDIAN, &error));
        assert_contains(error.message, bad[i][1]);
        assert_int_equal(a, 77);
    }
    assert_false(gf2n_number_from_hex_vartime((uint8_t *)hex, 2, "10000", &error));
    assert_contains(error.message, "has 3 bytes, but only 2 fit");
    gf2n_free(field);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_spelled_out),
        cmocka_unit_test(named_fields_take_nothing_from_the_budget),
        cmocka_unit_test(case_spaces_and_order_do_not_matter),
        cmocka_unit_test(syntax_errors_give_their_position),
        cmocka_unit_test(bad_moduli_and_generators_are_named),
        cmocka_unit_test(limits_are_stated),
        cmocka_unit_test(budgets_and_back_ends_are_checked),
        cmocka_unit_test(bytes_come_in_three_orders),
        cmocka_unit_test(bad_bytes_leave_the_output_alone),
        cmocka_unit_test(hex_is_read_as_people_type_it),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
