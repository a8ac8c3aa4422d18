#include "field.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

#include "base/compiler.h"
#include "commands.h"

static const char description[] =
    "Calculates in GF(2^n), or times its representations: the usual ones of degree N, and "
    "SPECs.\n\n"
    "SPEC is a modulus (x^8+x^4+x^3+x+1, 0x11b, [8,4,3,1,0]), a name (aes, ghash, polyval,\n"
    "nist163 to nist571, B-233, binius2 to binius128), conway(D), or a search (primitive(D),\n"
    "sparse(D), smallest(D), random(D,SEED)). '/' joins the extensions of a tower, and "
    "table(SPEC)\n"
    "and normal(SPEC) change how a field computes.\n\n"
    "  add, mul, div A B              pow A EXPONENT\n"
    "  sqr, inv, sqrt, trace A        solve A, for the lesser r with r^2 + r = A\n"
    "  map A TARGET, unmap A TARGET   one, degree, spec\n"
    "  order A, log A [BASE]          generator, table\n"
    "  minpoly A, reduce A            roots POLYNOMIAL, factor POLYNOMIAL\n"
    "  eval EXPRESSION                eval -, for one expression on each line of the input\n\n"
    "A, B, BASE and EXPONENT are hex, with or without 0x, colons and leading zeros. Orders and\n"
    "logarithms are printed in decimal. In an expression, bare digits and exponents are "
    "decimal:\n\n"
    "  hqctool field aes eval '0x57 * (x^7+x+1) + inv(83)^254'";

static gf2n_order parse_order(const command_syntax *usage, const char *name)
{
    static const char *const names[] = {
        [GF2N_BIG_ENDIAN] = "be", [GF2N_LITTLE_ENDIAN] = "le", [GF2N_GCM] = "gcm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (name == NULL || strcmp(name, names[i]) == 0)
            return (gf2n_order)i;
    }
    options_refuse(usage, "the order '%.40s' is not be, le or gcm", name);
}

static size_t parse_count(const command_syntax *usage, const char *what, const char *text,
                          size_t least, size_t most)
{
    char *end;
    errno = 0;
    const unsigned long long count = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end != '\0' || errno != 0 || count < least || count > most)
        options_refuse(usage, "the %s '%.40s' is not a number from %zu to %zu", what, text, least,
                       most);
    return (size_t)count;
}

/* A first operand of digits alone is the degree. */
static int compare(const command_syntax *usage, char **operands, size_t count, const char *seconds)
{
    const char *digits = operands[0] + (operands[0][0] == '-');
    const bool has_degree = digits[strspn(digits, "0123456789")] == '\0';
    const size_t degree =
        has_degree ? parse_count(usage, "degree", operands[0], 1, GF2N_MAX_DEGREE) : 0;
    if (count - has_degree > FIELD_MAX_OWN_SPECS)
        options_refuse(usage, "compare takes at most %d specs", FIELD_MAX_OWN_SPECS);
    return !field_compare(degree, operands + has_degree, count - has_degree,
                          options_seconds(usage, seconds, 0.1));
}

int command_field(int argc, char **argv)
{
    const char *order = NULL, *twist = NULL, *seconds = NULL;
    const command_option options[] = {
        {"order", "be|le|gcm", &order, "the byte order of elements; be by default"},
        {"twist", "N", &twist, "the squarings that follow a map; 0 by default"},
        {"seconds", "N", &seconds, "the time that compare gives each representation"},
        {0},
    };
    const command_syntax usage = {
        "field",
        "[OPTION...] SPEC OP [A [B]]\n       hqctool field [-seconds N] compare [N] [SPEC...]",
        description, options, (size_t)argc};
    const size_t count = options_parse_signed(&usage, argc, argv);

    if (count > 0 && strcmp(argv[0], "compare") == 0) {
        if (count < 2 || order != NULL || twist != NULL)
            options_refuse(&usage,
                           "compare takes a degree, specs or both, and no option but -seconds");
        return compare(&usage, argv + 1, count - 1, seconds);
    }
    if (count < 2)
        options_refuse(&usage, "field needs a spec and an operation");
    if (seconds != NULL || (twist != NULL && strstr(argv[1], "map") == NULL))
        options_refuse(&usage, seconds != NULL ? "-seconds is for compare alone"
                                               : "-twist is for map and unmap alone");
    field_check_usage(&usage, argv, count);
    const field_calculation asked = {
        .spec = argv[0],
        .operation = argv[1],
        .a = count > 2 ? argv[2] : NULL,
        .b = count > 3 ? argv[3] : NULL,
        .order = parse_order(&usage, order),
        .twist = twist == NULL ? 0 : parse_count(&usage, "twist", twist, 0, UINT32_MAX),
    };
    return !field_calculate(&asked);
}
