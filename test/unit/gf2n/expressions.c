/* Expressions: their values, their whole numbers, and what each fault is told. */
#include <inttypes.h>

#include "gf2n/support/bits.h"
#include "gf2n/text/calculator.h"

#include "check_text.h"

/* The result as the calculator prints it. The next call reuses the text. */
static const char *evaluate(const gf2n_field *field, gf2n_order order, const char *text)
{
    static char printed[INTEGER_TEXT_SIZE];
    calculation c;
    task work;
    assert_true(gf2n_calculation_begin(&c, &work, field, order));
    const operand *result = gf2n_calculate_text_vartime(&c, text);
    const char *start = printed;
    if (result == NULL)
        fail_msg("%s: %s", text, work.error.message);
    else if (result->kind == AN_INTEGER)
        start = gf2n_integer_text_vartime(printed, sizeof printed, &result->number);
    else
        assert_true(
            gf2n_to_hex(result->field, printed, sizeof printed, result->element, order, NULL));
    assert_true(gf2n_calculation_end(&c, NULL));
    return start;
}

static void check_values(const char *spec, gf2n_order order, const char *const (*rows)[2],
                         size_t count)
{
    gf2n_field *field = open_field("%s", spec);
    for (size_t i = 0; i < count; i++) {
        const char *printed = evaluate(field, order, rows[i][0]);
        if (strcmp(printed, rows[i][1]) != 0)
            fail_msg("%s in %s is %s, not %s", rows[i][0], spec, printed, rows[i][1]);
    }
    gf2n_free(field);
}

static void values_in_the_aes_field(void **state)
{
    static const char *const rows[][2] = {
        {"0x53", "53"},
        {"0b1010011", "53"},
        {"{53}", "53"},
        {"83", "53"},
        {"x^6+x^4+x+1", "53"},
        {"α⁶ + α⁴ − α + 1", "53"},
        {"{57} • {83}", "c1"},
        {"0x57 * 0x13", "fe"},
        {"02*03", "06"},
        {"1/0x53", "ca"},
        {"0x53^254", "ca"},
        {"0x53**0xfe", "ca"},
        {"0x53^(2^8-2)", "ca"},
        {"0x53^{2^{degree}-2}", "ca"},
        {"2^-1", "8d"},
        {"x⁻¹", "8d"},
        {"x^(-52)", "8d"},
        {"x^510000000000000000000000000000000000000001", "02"},
        {"0^0", "01"},
        {"0^255", "00"},
        {"0^-0", "01"},
        {"1+2*3^2", "0b"},
        {"-3^2", "05"},
        {"8/2/2", "02"},
        {"8/2*2", "08"},
        {"(x+1)(x+1)", "05"},
        {"[x+1]^2", "05"},
        {"{3}x^2 + 2x", "08"},
        {"add(1, mul(2, 3)) - div(8, 2)", "03"},
        {"pow(2, -1) * sqr(sqrt(2))", "01"},
        {"INV(0x53)", "ca"},
        {"trace(0x20) + one + one()", "01"},
        {"solve(6)", "02"},
        {"reduce(0x2b79)", "c1"},
        {"reduce(11129)", "c1"},
        {"reduce({2b:79})", "c1"},
        {"reduce(x^8)", "1b"},
        {"reduce(1+x)", "03"},
        {"generator^48", "53"},
        {"generator()^log(0x53)", "53"},
        {"order(2)", "51"},
        {"log(0x53)", "48"},
        {"log(0x53, 3)", "48"},
        {"(log(0x53) + 3)/order(2)", "1"},
        {"degree - 10", "-2"},
    };
    (void)state;
    check_values("aes", GF2N_BIG_ENDIAN, rows, COUNT_OF(rows));
}

static void check_value(const char *spec, gf2n_order order, const char *text, const char *expected)
{
    const char *const row[][2] = {{text, expected}};
    check_values(spec, order, row, 1);
}

static void one_and_x_follow_the_representation(void **state)
{
    (void)state;
    check_value("normal(aes,{20})", GF2N_BIG_ENDIAN, "1", "ff");
    check_value("normal(aes,{20})", GF2N_BIG_ENDIAN, "{1}", "01");
    check_value("normal(aes,{20})", GF2N_BIG_ENDIAN, "x^5", "01");
    check_value("binius8", GF2N_BIG_ENDIAN, "x", "10");
    check_value("binius8", GF2N_BIG_ENDIAN, "0x1b * 0xa8", "09");
    check_value("normal(aes)/sparse(2)", GF2N_BIG_ENDIAN, "x", "ff00");
    check_value("x+1", GF2N_BIG_ENDIAN, "x", "01");
    check_value("x", GF2N_BIG_ENDIAN, "x", "00");
}

static void only_hex_follows_the_byte_order(void **state)
{
    (void)state;
    check_value("ghash", GF2N_GCM,
                "0x0388dace60b6a392f328c2b971b2fe78 * {66e94bd4ef8a2c3b884cfa59ca342b2e}",
                "5e2ec746917062882c85b0685353deb7");
    check_value("sparse(13)", GF2N_LITTLE_ENDIAN, "0xff00 + 1 + x^8 + 0b100", "fa01");
    check_value("aes", GF2N_LITTLE_ENDIAN, "reduce(0x792b)", "c1");
    /* RFC 8452's dot(a, b) */
    check_value("polyval", GF2N_LITTLE_ENDIAN,
                "{66e94bd4ef8a2c3b884cfa59ca342b2e} * {ff000000000000000000000000000000} * x^-128",
                "ebe563401e7e91ea3ad6426b8140c394");
}

static void whole_numbers_agree_with_the_machines(void **state)
{
    uint64_t seed = 5, words[2];
    char text[200], expected[32];
    (void)state;
    gf2n_field *field = open_field("x+1"); /* in which "degree" is 1 */
    for (int i = 0; i < 300; i++) {
        gf2n_bits_draw(words, 128, &seed);
        const int64_t a = (int64_t)(words[0] >> (33 + i % 30)) * (i & 1 ? -1 : 1);
        const int64_t b = (int64_t)((words[1] >> (33 + i % 7)) | 1) * (i & 2 ? -1 : 1);
        snprintf(text, sizeof text,
                 "degree * (%" PRId64 " * %" PRId64 "^9 - %" PRId64 "^10) / %" PRId64 "^8 + 7", a,
                 b, b, b);
        /* A sign binds less tightly than a power. */
        const int64_t sign = b < 0 ? -1 : 1;
        snprintf(expected, sizeof expected, "%" PRId64, sign * a * b - b * b + 7);
        assert_string_equal(evaluate(field, GF2N_BIG_ENDIAN, text), expected);
    }
    assert_string_equal(evaluate(field, GF2N_BIG_ENDIAN, "degree * 2^128 - 1"),
                        "340282366920938463463374607431768211455");
    assert_string_equal(evaluate(field, GF2N_BIG_ENDIAN,
                                 "degree * (2^16383 - 1 + 2^16383) / (2^8192 + 1) - 2^8192"),
                        "-1");
    gf2n_free(field);
}

static void check_fault(const gf2n_field *field, const text_fault *fault)
{
    calculation c;
    task work;
    gf2n_error error;
    assert_true(gf2n_calculation_begin(&c, &work, field, GF2N_BIG_ENDIAN));
    if (gf2n_calculate_text_vartime(&c, fault->text) != NULL)
        fail_msg("%.100s was accepted", fault->text);
    assert_false(gf2n_calculation_end(&c, &error));
    assert_error_is(&error, fault);
}

static void faults_are_named(void **state)
{
    static const text_fault faults[] = {
        {NULL, GF2N_ERROR_SYNTAX, 0, "there is no expression"},
        {"", GF2N_ERROR_SYNTAX, 1, "expected an element such as 0x53, 83 or x^6+1, found the end"},
        {"57 83", GF2N_ERROR_SYNTAX, 4, "found '83'"},
        {"(1+2", GF2N_ERROR_SYNTAX, 5, "expected ')'"},
        {"2*ca", GF2N_ERROR_SYNTAX, 3, "'ca' looks like hex"},
        {"1B+1", GF2N_ERROR_SYNTAX, 1, "'1B' looks like hex; write 0x1b"},
        {"53h", GF2N_ERROR_SYNTAX, 1, "'53h' looks like hex; write 0x53"},
        {"0x5O", GF2N_ERROR_SYNTAX, 4, "expected a hex digit, found 'O'"},
        {"053", GF2N_ERROR_SYNTAX, 1, "'053' is ambiguous"},
        {"x53", GF2N_ERROR_SYNTAX, 1, "'x53' is ambiguous"},
        {"x^2^3", GF2N_ERROR_SYNTAX, 4, "a second '^' is ambiguous"},
        {"1/2x", GF2N_ERROR_SYNTAX, 4, "a/bc is ambiguous"},
        {"x+y", GF2N_ERROR_SYNTAX, 3, "'y' is a second letter"},
        {"x^x", GF2N_ERROR_SYNTAX, 3, "expected a whole number, found 'x'"},
        {"exp(2)", GF2N_ERROR_SYNTAX, 1, "'exp' is not a function"},
        {"mul(2)", GF2N_ERROR_SYNTAX, 6, "expected ','"},
        {"1+log(2)", GF2N_ERROR_SYNTAX, 3, "log gives a whole number"},
        {"1+roots(x)", GF2N_ERROR_SYNTAX, 3, "must be the whole expression"},
        {"roots(x)+1", GF2N_ERROR_SYNTAX, 9, "expected the end"},
        {"256", GF2N_ERROR_RANGE, 1, "'256' is too large for GF(2^8); reduce() takes"},
        {"1010011", GF2N_ERROR_RANGE, 1, "binary follows 0b"},
        {"1/(x+2)", GF2N_ERROR_NO_RESULT, 2, "division by zero"},
        {"0^-1", GF2N_ERROR_NO_RESULT, 2, "division by zero"},
        {"x^(1/0)", GF2N_ERROR_NO_RESULT, 5, "division by zero"},
        {"x^(255/2)", GF2N_ERROR_NO_RESULT, 7, "leaves a remainder"},
        {"x^(2^-1)", GF2N_ERROR_NO_RESULT, 5, "no negative exponent"},
        {"1+solve(0x20)", GF2N_ERROR_NO_RESULT, 3, "has no root"},
        {"x^(2^16384)", GF2N_ERROR_LIMIT, 5, "limit of 16384 bits"},
        {"x^(2^16383+2^16383)", GF2N_ERROR_LIMIT, 11, "limit of 16384 bits"},
        {"x^(9^(9^99))", GF2N_ERROR_LIMIT, 5, "limit of 16384 bits"},
    };
    (void)state;
    gf2n_field *field = open_field("aes");
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        check_fault(field, &faults[i]);
    gf2n_free(field);
}

/* The next call reuses the text. */
static char *repeated(const char *part, size_t length)
{
    static char text[GF2N_MAX_EXPRESSION_LENGTH + 2];
    for (size_t i = 0; i < length; i++)
        text[i] = part[i % strlen(part)];
    text[length] = '\0';
    return text;
}

static void limits_are_stated(void **state)
{
    const size_t most = GF2N_MAX_EXPRESSION_LENGTH, depth = GF2N_MAX_EXPRESSION_DEPTH;
    (void)state;
    gf2n_field *field = gf2n_parse_with_vartime("aes", NULL, 10000000, NULL);

    char *text = repeated(")", 2 * depth + 1);
    memset(text, '(', depth);
    text[depth] = 'x';
    assert_string_equal(evaluate(field, GF2N_BIG_ENDIAN, text), "02");
    assert_string_equal(evaluate(field, GF2N_BIG_ENDIAN, repeated("+x", 20002)), "02");

    check_fault(field, &(text_fault){repeated("(", most), GF2N_ERROR_LIMIT, 33, "limit of 32"});
    check_fault(field, &(text_fault){repeated("inv(", most), GF2N_ERROR_LIMIT, 132, "deeper"});
    check_fault(field,
                &(text_fault){repeated("+x", most + 1), GF2N_ERROR_LIMIT, 0, "131072 bytes"});
    text = repeated("9", 6000);
    text[1] = '^';
    check_fault(field, &(text_fault){text, GF2N_ERROR_LIMIT, 3, "limit of 16384 bits"});

    gf2n_free(field);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_in_the_aes_field),
        cmocka_unit_test(one_and_x_follow_the_representation),
        cmocka_unit_test(only_hex_follows_the_byte_order),
        cmocka_unit_test(whole_numbers_agree_with_the_machines),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(limits_are_stated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
