/* A byte that picks a field, one that picks a byte order, then an expression. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "field_text.h"
#include "gf2n/text/expression.h"

void fuzz_make_seeds(void)
{
    static const char *const seeds[] = {
        "0-(x^6+x^4+x+1)^-1 * {1} / [0b1 + 1]",
        "0pow(x, (2^8-1)/3 - 7*-2) + inv(sqrt(1))",
        "0α⁻²·generator^{log(x, x) + order(1)}",
        "1reduce(0x1234_5678_9abc) + trace(sqr(0x01))(3x + one())",
        "2solve(div(mul({00:01}, 1), add(x, 1)))",
        "0degree^100 - 99999999999999999999",
        "0minpoly(x+1)",
        "0roots(x^2+{1}x)",
        "0factor([7,0])",
    };
    add_seeds_for_fields(seeds, COUNT_OF(seeds));
}

/* What is printed for a result gives it again. */
static void check_element(const gf2n_field *field, const uint64_t *a, gf2n_order order)
{
    char hex[2 + 2 * GF2N_MAX_BYTES + 1] = "0x";
    uint64_t again[GF2N_MAX_WORDS];
    if (gf2n_to_hex(field, hex + 2, sizeof hex - 2, a, order, NULL))
        CHECK(gf2n_eval_element_vartime(field, again, hex, order, NULL) &&
              gf2n_equal(field, a, again));
}

static void check_integer(const gf2n_field *field, const integer *a)
{
    static char digits[INTEGER_TEXT_SIZE], text[INTEGER_TEXT_SIZE + 16];
    expression_result again;

    snprintf(text, sizeof text, "degree*0+%s", gf2n_integer_text_vartime(digits, sizeof digits, a));
    CHECK(gf2n_eval_vartime(field, &again, text, GF2N_BIG_ENDIAN, NULL));
    CHECK(again.number.negative == a->negative && again.number.length == a->length);
    CHECK(memcmp(again.number.words, a->words, a->length * sizeof *a->words) == 0);
}

void fuzz_one(fuzz_input input)
{
    const gf2n_field *field = take_field(&input);
    const gf2n_order order = (gf2n_order)(take_byte(&input) % 3);
    char *text = text_of(input);
    expression_result result;
    gf2n_error error = {0};

    if (gf2n_eval_vartime(field, &result, text, order, &error)) {
        check_printable(result.note);
        if (result.kind == EXPRESSION_INTEGER)
            check_integer(field, &result.number);
        else
            check_element(field, result.element, order);
        gf2n_poly_free(&result.poly);
    } else {
        check_explained(&error, text);
    }
    free(text);
}
