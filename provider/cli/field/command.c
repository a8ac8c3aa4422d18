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
    "  sqr, inv, sqrt, reduce A       solve A, for the lesser r with r^2 + r = A\n"
    "  trace, minpoly A [SUBFIELD]    norm A SUBFIELD\n"
    "  map, unmap A TARGET            frobenius A [COUNT [SUBFIELD]]\n"
    "  order A, log A [BASE]          one, generator, degree, spec, table\n"
    "  gcd POLYNOMIAL POLYNOMIAL      roots, factor, irreducible POLYNOMIAL\n"
    "  eval EXPRESSION                eval -, for one expression on each line of the input\n\n"
    "A, B, BASE and EXPONENT are hex, with or without 0x, colons and leading zeros. COUNT, orders\n"
    "and logarithms are decimal. SUBFIELD and TARGET are specs. In an expression each operation "
    "is\n"
    "a function, and bare digits and exponents are decimal:\n\n"
    "  hqctool field aes eval '0x57 * (x^7+x+1) + inv(83)^254'";

/* Such as 60000000000 or 6e10. */
static uint64_t parse_budget(const command_syntax *usage, const char *text)
{
    char *end;
    if (text == NULL)
        return GF2N_DEFAULT_BUDGET;
    const double steps = strtod(text, &end);
    if (*text < '0' || *text > '9' || *end != '\0' || steps > 1e18)
        options_refuse(usage, "the budget '%.40s' is not a number of steps from 0 to 1e18", text);
    return (uint64_t)steps;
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
static int compare(const command_syntax *usage, char **operands, size_t count, const char *seconds,
                   uint64_t budget)
{
    const char *digits = operands[0] + (operands[0][0] == '-');
    const bool has_degree = digits[strspn(digits, "0123456789")] == '\0';
    const size_t degree =
        has_degree ? parse_count(usage, "degree", operands[0], 1, GF2N_MAX_DEGREE) : 0;
    if (count - has_degree > FIELD_MAX_OWN_SPECS)
        options_refuse(usage, "compare takes at most %d specs", FIELD_MAX_OWN_SPECS);
    return !field_compare(degree, operands + has_degree, count - has_degree,
                          options_seconds(usage, seconds, 0.1), budget);
}

int command_field(int argc, char **argv)
{
    const char *order = NULL, *twist = NULL, *seconds = NULL, *budget = NULL;
    const command_option options[] = {
        {"order", "be|le|gcm", &order, "the byte order of elements; be by default"},
        {"twist", "N", &twist, "the squarings that follow a map; 0 by default"},
        {"budget", "STEPS", &budget, "the most work for a field or a calculation; 6e9 by default"},
        {"seconds", "N", &seconds, "the time that compare gives each representation"},
        {0},
    };
    const command_syntax usage = {
        "field",
        "[OPTION...] SPEC OP [OPERAND...]\n       hqctool field [-seconds N] compare [N] [SPEC...]",
        description, options, (size_t)argc};
    const size_t count = options_parse_signed(&usage, argc, argv);

    if (count > 0 && strcmp(argv[0], "compare") == 0) {
        if (count < 2 || order != NULL || twist != NULL)
            options_refuse(
                &usage,
                "compare takes a degree, specs or both, and no option but -seconds and -budget");
        return compare(&usage, argv + 1, count - 1, seconds, parse_budget(&usage, budget));
    }
    if (count < 2)
        options_refuse(&usage, "field needs a spec and an operation");
    if (seconds != NULL)
        options_refuse(&usage, "-seconds is for compare alone");
    field_calculation asked = {.budget = parse_budget(&usage, budget)};
    field_take_words(&asked, &usage, argv, count, twist);
    if (order != NULL && !gf2n_find_order(&asked.order, order))
        options_refuse(&usage, "the order '%.40s' is not be, le or gcm", order);
    if (twist != NULL)
        parse_count(&usage, "twist", twist, 0, UINT32_MAX);
    return !field_calculate(&asked);
}
