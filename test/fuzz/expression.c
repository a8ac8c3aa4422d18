/* A byte that picks a field, one that picks a byte order, then an expression. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "field_text.h"
#include "gf2n/text/calculator.h"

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
        "0irreducible(gcd((x+1)(x+a)^3, minpoly(a)) / (x+a))",
        "0frobenius(x, 3) + unmap(x^3, conway(4), 1)",
        "0norm(x, x+1)",
    };
    add_seeds_for_fields(seeds, COUNT_OF(seeds));
}

/* What is printed for a result gives it again. */
static void check_reads_back(const operand *result, gf2n_order order)
{
    static char digits[INTEGER_TEXT_SIZE], text[INTEGER_TEXT_SIZE + 16];
    const integer *number = &result->number;
    calculation c;
    task work;

    if (result->kind == AN_INTEGER)
        snprintf(text, sizeof text, "degree*0+%s",
                 gf2n_integer_text_vartime(digits, sizeof digits, number));
    else if (result->kind == AN_ELEMENT &&
             gf2n_to_hex(result->field, digits, sizeof digits, result->element, order, NULL))
        snprintf(text, sizeof text, "0x%s", digits);
    else
        return;
    CHECK(gf2n_calculation_begin(&c, &work, result->field, order));
    const operand *again = gf2n_calculate_text_vartime(&c, text);
    CHECK(again != NULL);
    if (result->kind == AN_INTEGER) {
        CHECK(again->number.negative == number->negative && again->number.length == number->length);
        CHECK(memcmp(again->number.words, number->words, number->length * sizeof *number->words) ==
              0);
    } else {
        CHECK(gf2n_equal(result->field, result->element, again->element));
    }
    CHECK(gf2n_calculation_end(&c, NULL));
}

void fuzz_one(fuzz_input input)
{
    const gf2n_field *field = take_field(&input);
    const gf2n_order order = (gf2n_order)(take_byte(&input) % 3);
    char *text = text_of(input);
    calculation c;
    task work;
    gf2n_error error;

    CHECK(gf2n_calculation_begin(&c, &work, field, order));
    const operand *result = gf2n_calculate_text_vartime(&c, text);
    if (result != NULL) {
        check_printable(c.note);
        check_reads_back(result, order);
    }
    if (!gf2n_calculation_end(&c, &error))
        check_explained(&error, text);
    free(text);
}
