/* A modulus as papers and programs write it, and the forms that are ambiguous. */
#include "check_text.h"

#define AES "x^8+x^4+x^3+x+1"

static void every_way_to_write_a_modulus(void **state)
{
    static const char *const spellings[] = {
        "0x11B",
        "0X011b",
        "0b100011011",
        "0b1_0001_1011",
        "0b1 0001 1011",
        "0o433",
        "283",
        "[8,4,3,1,0]",
        "[ 0 1 3 4 8 ]",
        "(8, 4, 3, 1, 0)",
        "x**8 + x**4 + x**3 + x + 1",
        "x^{8}+x^{4}+x^{3}+x+1",
        "x^(8)+x^(4)+x^(3)+x^(1)+x^(0)",
        "x⁸ + x⁴ + x³ + x¹ + x⁰",
        "x8 + x4 + x3 + x + 1",
        "x 8 + x 4 + x 3 + x + 1",
        "xˆ8+xˆ4+xˆ3+x+1",
        "x<sup>8</sup> + x<sup>4</sup> + x<sup>3</sup> + x + 1",
        "$\\alpha^8 + \\alpha^4 + \\alpha^{3} + 1\\cdot\\alpha\\,+ 1$",
        "m(x) = x^8 + x^4 + x^3 + x + 1",
        "x^8 + x^4 + x^3 + x + 1 = 0.",
        "f(x) = x^8 + x^4 + x^3 + x + 1;",
        "(1 + x + x^3 + x^4 + x^8)",
        "1 + D + D^3 + D^4 + D^8",
        "b^8+b^4+b^3+b+1",
        "α⁸ ⊕ α⁴ ⊕ 𝛼³ ⊕ α ⊕ 1",
        "𝑥⁸ + 𝑋⁴ + 𝐱³ + х + 𝟏",
        "ｘ＾８＋ｘ＾４＋ｘ＾３＋ｘ＋１",
        "-x^8 - x^4 − x^3 – x + 1",
        "\xef\xbb\xbfx^8\xc2\xa0+\xe2\x80\x89x^4\xe2\x80\x8b+x^3+x+1\r\n",
        "1*x^8 + 0*x^7 + 0x^6 + 1x^4 + x^3 + x + 1",
        "$.1^8 + $.1^4 + $.1^3 + $.1 + 1",
        "x_1^8+x_1^4+x_1^3+x_1+Z(2)^0",
        "Mod(1, 2)*x^8 + Mod(1, 2)*x^4 + Mod(1, 2)*x^3 + Mod(1, 2)*x + Mod(1, 2)",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        check_spelling(spellings[i], AES);
    check_spelling("x¹²⁸+x⁷+x²+x+1", "x^128+x^7+x^2+x+1");
    check_spelling("x^1 28+x^7+x^2+x+1", "x^128+x^7+x^2+x+1");
    check_spelling("340282366920938463463374607431768211591", "x^128+x^7+x^2+x+1");
    check_spelling("0x1 00000000 00000000 00000000 00000087", "x^128+x^7+x^2+x+1");
    check_spelling("[1,0]", "x+1");
    check_spelling("[10 3 0]", "x^10+x^3+1");
}

static void spellings_work_in_towers_and_wrappers(void **state)
{
    (void)state;
    check_spelling("table(0x11b)/y²+y+0x20", "table(" AES ")/x^2+x+{20}");
    check_spelling("normal(283,{20})/[3,1,0]", "normal(" AES ",{20})/x^3+x+1");
    check_spelling("normal((8,4,3,1,0),{20})/0xb", "normal(" AES ",{20})/x^3+x+1");
    check_spelling("7/t^2+t+3/z^2+z+8", "x^2+x+1/x^2+x+{3}/x^2+x+{8}");
    check_spelling("GF(2)[x]/(x^2+x+1)[y]/(y^2+y+{2})", "x+1/x^2+x+1/x^2+x+{2}");
    check_spelling("GF(2)/GF(4)", "x+1/x^2+x+1");
}

static void curves_name_their_fields(void **state)
{
    static const char *const names[] = {"B-233",     "k-233",     "B233",
                                        "B‑233",     "nist-233",  "NIST B-233",
                                        "sect233r1", "SECT233K1", "nistk233"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        check_spelling(names[i], "x^233+x^74+1");
    check_spelling("b233+b74+1", "x^233+x^74+1");
    check_spelling("sect163r2", "x^163+x^7+x^6+x^3+1");
    check_spelling("sect239k1", "x^239+x^158+1");
}

static void conway_and_primitive_are_spelled_out(void **state)
{
    (void)state;
    check_spelling("conway(1)", "x+1");
    check_spelling("Conway(8)", "x^8+x^4+x^3+x^2+1");
    check_spelling("conway(6)", "x^6+x^4+x^3+x+1");
    check_spelling("primitive(6)", "x^6+x+1");
    check_spelling("primitive(8)", "x^8+x^4+x^3+x^2+1");
    check_spelling("aes/conway(3)", AES "/x^3+x+1");
    check_refusal("aes/conway(2)", GF2N_ERROR_REDUCIBLE, 5, "reducible over GF(2^8)");
    check_refusal("conway(0)", GF2N_ERROR_LIMIT, 1, "at least 1");
    check_refusal("conway(500)", GF2N_ERROR_LIMIT, 1, "500");
    check_refusal("primitive(0)", GF2N_ERROR_LIMIT, 1, "at least 1");
    check_refusal("aes/primitive(17)", GF2N_ERROR_LIMIT, 5, "128");
}

static void check_syntax_error(const char *spec, size_t position, const char *message)
{
    check_refusal(spec, GF2N_ERROR_SYNTAX, position, message);
}

static void ambiguous_forms_spell_out_the_choices(void **state)
{
    static const char *const sizes[] = {"GF(2^8)", "GF(256)", "gf(2**8)", "GF(2⁸)",
                                        "GF256",   "F_{2^8}", "2^8"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        check_syntax_error(sizes[i], 1, "choose aes, binius8, conway(8), primitive(8), sparse(8)");
    check_syntax_error("table(GF(2^16))", 7, "'GF(2^16)' is ambiguous");
    check_syntax_error("GF(2^128)", 1, "choose ghash, polyval, binius128, ");
    check_syntax_error("GF(2^233)", 1, "choose nist233, sparse(233) or");
    check_syntax_error("GF(255)", 1, "'GF(255)' is not a field of 2^n elements");
    check_syntax_error("GF(3^2)", 1, "'GF(3^2)' is not a field of 2^n elements");
    check_syntax_error(
        "100011011", 1,
        "write 0b100011011 for binary, 0x100011011 for hex, or 0x5f60c03 for decimal");
    check_syntax_error("11", 1, "'11' is ambiguous");
    check_syntax_error("1000000000000000000000000011", 1, "write 0b before it for binary");
    check_syntax_error("x^2+x+1.5", 8, "found '.'");
    check_syntax_error("0433", 1, "0o for octal");
    check_syntax_error("[1 1 0 1]", 1, "from either end");
    check_syntax_error("aes/x^2+x+20", 11, "'20' could be decimal or hex");
}

static void messages_quote_what_was_typed(void **state)
{
    (void)state;
    check_syntax_error("binius256", 1, "'binius256' is not a known name; the Binius towers are");
    check_syntax_error("aes/Rijndael", 5, "'Rijndael' is not a known name; the names are aes");
    check_syntax_error("P-256", 1, "'P-256' is not a known name; the binary curves'");
    check_syntax_error("sparsest(8)", 1, "'sparsest' is not");
    check_syntax_error("a_name_that_goes_on_and_on_and_on_and_on_and_on", 2, "found '_'");
    check_syntax_error("the name that goes on and on and on and on and on", 1, "and on...' is not");
    check_syntax_error("11Bh", 1, "'11Bh' looks like hex; write 0x11b");
    check_syntax_error("0x11G", 5, "expected a hex digit, found 'G'");
    check_syntax_error("0b1012", 6, "expected a binary digit, found '2'");
    check_syntax_error("8,4,3,1,0", 1, "write exponents in brackets");
    check_syntax_error("8 4 3 1 0", 1, "write exponents in brackets");
    check_syntax_error("[8,4,4,0]", 6, "already a term of degree 4");
    check_syntax_error("[8,4,3,1,0", 11, "expected ']'");
    check_syntax_error("α²+β+1", 6, "'β' is a second letter");
    check_syntax_error("x^2+foo", 5, "found 'foo'");
    check_syntax_error("x²±1", 4, "found '±' (U+00B1)");
    check_syntax_error("x⁻¹", 2, "no negative exponent");
    check_syntax_error("x\x1b[2J", 2, "found the byte 0x1b");
    check_syntax_error("x\xc2\x9b", 2, "found the character U+009B");
    check_syntax_error("x\xc0\xab"
                       "1",
                       2, "found the byte 0xc0");
    check_syntax_error("x\xe2\x81", 2, "found the byte 0xe2");
}

static void long_numbers_meet_the_limit(void **state)
{
    static char spec[GF2N_MAX_SPEC_LENGTH + 1];
    (void)state;
    check_refusal("[8193,1,0]", GF2N_ERROR_LIMIT, 2, "would be 8193");
    memset(spec, '9', GF2N_MAX_SPEC_LENGTH);
    check_refusal(spec, GF2N_ERROR_LIMIT, 1, "far over the limit of 8192");
    snprintf(spec, sizeof spec, "0x2%02048d", 1);
    check_refusal(spec, GF2N_ERROR_LIMIT, 1, "would be 8193");
}

static void check_reducible(const char *spec, size_t position, const char *message)
{
    check_refusal(spec, GF2N_ERROR_REDUCIBLE, position, message);
}

static void a_reducible_modulus_shows_a_factor(void **state)
{
    gf2n_error error;
    (void)state;
    check_reducible("x^8+x^4+x^2+x+1", 1, "reducible over GF(2): it has the factor x^4+x^3+1");
    check_reducible("aes/x^2+x+1", 5, "reducible over GF(2^8): it has the factor x+{bc}");
    check_reducible("normal(x+1)/x^2+1", 13, "the factor x+1");
    check_reducible("0x1b", 1, "the factor x+1; a number is the whole modulus, top bit and all");
    check_reducible("[163,7,6,3]", 1, "the factor x; a list has every exponent");
    check_reducible("sparse(1024)/x^2+x+1", 14, "...");
    check_reducible("x^466+x^148+1", 1, "the factor x^233+x^74+1");
    check_reducible("0x10154454114155115410441400105454541014014145110510050515414144441", 1,
                    "the factor 0x11eb967d7929813bb91866d4d0cde66a9"); /* its square root */

    /* The test takes fewer steps than the search for a factor, so some budget pays for it alone. */
    uint64_t budget = 1000;
    do
        assert_null(gf2n_parse_with_vartime("x^466+x^148+1", NULL, budget += budget / 8, &error));
    while (error.status == GF2N_ERROR_BUDGET);
    assert_string_equal(error.message,
                        "at position 1: the modulus of degree 466 is reducible over GF(2)");
}

static void each_base_has_its_own_spec(void **state)
{
    (void)state;
    gf2n_field *field = open_field("normal(table(table(binius4)/sparse(3))/x+1/sparse(5))");
    assert_string_equal(gf2n_spec(gf2n_base(field)),
                        "table(table(x^2+x+1/x^2+{2}x+1)/x^3+x+1)/x+1");
    assert_string_equal(gf2n_spec(gf2n_base(gf2n_base(field))), "table(x^2+x+1/x^2+{2}x+1)");
    assert_string_equal(gf2n_spec(gf2n_base(gf2n_base(gf2n_base(field)))), "x^2+x+1");
    gf2n_free(field);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_write_a_modulus),
        cmocka_unit_test(spellings_work_in_towers_and_wrappers),
        cmocka_unit_test(curves_name_their_fields),
        cmocka_unit_test(conway_and_primitive_are_spelled_out),
        cmocka_unit_test(ambiguous_forms_spell_out_the_choices),
        cmocka_unit_test(messages_quote_what_was_typed),
        cmocka_unit_test(long_numbers_meet_the_limit),
        cmocka_unit_test(a_reducible_modulus_shows_a_factor),
        cmocka_unit_test(each_base_has_its_own_spec),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
