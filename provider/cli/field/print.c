/* The calculator's results: elements in hex, whole numbers in decimal, polynomials as in a spec. */
#include <stdio.h>

#include "field.h"

typedef char element_text[2 * GF2N_MAX_BYTES + 1];

static bool to_hex(const field_printer *out, element_text hex, const gf2n_field *field,
                   const uint64_t *a)
{
    gf2n_error error;
    return gf2n_to_hex(field, hex, sizeof(element_text), a, out->order, &error) ||
           REPORT_FAILURE("%sthe result: %s", out->context, error.message);
}

/* For free(), or NULL. */
static char *polynomial_text(const field_printer *out, const gf2n_field *base, void *coefficients,
                             size_t length)
{
    gf2n_error error;
    char *text = gf2n_poly_to_text_vartime(base, &(gf2n_poly){coefficients, length, 0}, &error);
    if (text == NULL)
        field_report(out->context, &error);
    return text;
}

/* Lists */

static void start_item(const field_printer *out, bool is_first)
{
    if (!is_first)
        putchar(out->lists_on_one_line ? ' ' : '\n');
}

static bool print_roots(const field_printer *out, const operand *result)
{
    for (size_t i = 0; i < result->factors.count; i++) {
        element root;
        element_text hex;
        gf2n_array_get(result->field, root, result->factors.entries[i].factor.words, 0);
        if (!to_hex(out, hex, result->field, root))
            return false;
        start_item(out, i == 0);
        fputs(hex, stdout);
    }
    return true;
}

static bool print_factors(const field_printer *out, const gf2n_field *field,
                          const found_factors *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const poly *factor = &list->entries[i].factor;
        char *text = polynomial_text(out, field, factor->words, factor->length);
        if (text == NULL)
            return false;
        for (size_t copy = 0; copy < list->entries[i].multiplicity; copy++) {
            start_item(out, i == 0 && copy == 0);
            fputs(text, stdout);
        }
        free(text);
    }
    return true;
}

/* Each polynomial is in the top extension's x, with coefficients from its base. */
static bool print_powers(const field_printer *out, const gf2n_field *field,
                         const uint64_t *generator)
{
    const gf2n_field *base = gf2n_degree(field) > 1 ? gf2n_base(field) : field;
    uint16_t coefficients[GF2N_MAX_TABLE_DEGREE];
    element_text hex;
    uint64_t power;

    gf2n_one(field, &power);
    for (size_t exponent = 0; exponent + 1 < (size_t)1 << gf2n_degree(field); exponent++) {
        gf2n_to_coefficients(field, coefficients, &power);
        char *text = to_hex(out, hex, field, &power)
                         ? polynomial_text(out, base, coefficients, gf2n_modulus_degree(field))
                         : NULL;
        if (text == NULL)
            return false;
        fputs(exponent == 0 ? "exponent,element,polynomial" : "", stdout);
        start_item(out, false);
        printf("%zu,%s,%s", exponent, hex, text);
        free(text);
        gf2n_mul(field, &power, &power, generator);
    }
    return true;
}

static bool print_unended(const field_printer *out, const operand *result)
{
    char text[INTEGER_TEXT_SIZE];
    switch (result->kind) {
    case AN_INTEGER:
        fputs(gf2n_integer_text_vartime(text, sizeof text, &result->number), stdout);
        return true;
    case A_TRUTH:
        fputs(result->number.length > 0 ? "yes" : "no", stdout);
        return true;
    case A_FIELD:
        fputs(gf2n_spec(result->field), stdout);
        return true;
    case A_POLYNOMIAL:
        return print_factors(
            out, result->field,
            &(found_factors){.entries =
                                 &(struct found_factor){.factor = result->poly, .multiplicity = 1},
                             .count = 1});
    case ROOTS:
        return print_roots(out, result);
    case FACTORS:
        return print_factors(out, result->field, &result->factors);
    case POWERS:
        return print_powers(out, result->field, result->element);
    default:
        if (!to_hex(out, text, result->field, result->element))
            return false;
        fputs(text, stdout);
        return true;
    }
}

/* An empty list is no line, unless each answer has one. */
bool field_print(const field_printer *out, const operand *result)
{
    const bool is_empty =
        (result->kind == ROOTS || result->kind == FACTORS) && result->factors.count == 0;
    if (!print_unended(out, result))
        return false;
    if (!is_empty || out->lists_on_one_line)
        putchar('\n');
    return true;
}
