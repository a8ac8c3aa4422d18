/* The calculator's results: elements in hex, exponents in decimal, and polynomials as in a spec. */
#include <stdio.h>

#include "field.h"
#include "gf2n/field/extension.h"
#include "gf2n/support/integer.h"

typedef char element_text[2 * GF2N_MAX_BYTES + 1];

static bool fail(const field_printer *out, const gf2n_error *error)
{
    return REPORT_FAILURE("%s%s", out->context, error->message);
}

static bool to_hex(const field_printer *out, element_text hex, const uint64_t *a)
{
    gf2n_error error;
    return gf2n_to_hex(out->field, hex, sizeof(element_text), a, out->order, &error) ||
           REPORT_FAILURE("%sthe result: %s", out->context, error.message);
}

bool field_print_element(const field_printer *out, const uint64_t *a)
{
    element_text hex;
    if (!to_hex(out, hex, a))
        return false;
    puts(hex);
    return true;
}

bool field_print_exponent(const uint8_t exponent[GF2N_EXPONENT_BYTES])
{
    char text[INTEGER_TEXT_SIZE];
    integer number = {0};
    for (size_t i = 0; i < GF2N_EXPONENT_BYTES; i++)
        gf2n_integer_mul_add(&number, 256, exponent[i]);
    puts(gf2n_integer_text_vartime(text, sizeof text, &number));
    return true;
}

/* For free().  */
static char *polynomial_text(const gf2n_field *base, void *coefficients, size_t length,
                             gf2n_error *error)
{
    const gf2n_poly poly = {.coefficients = coefficients, .length = length};
    return gf2n_poly_to_text_vartime(base, &poly, error);
}

bool field_print_minpoly(const field_printer *out, const uint64_t *a)
{
    uint8_t coefficients[GF2N_MAX_DEGREE + 1];
    gf2n_error error;
    gf2n_subfield *binary = gf2n_subfield_new_vartime(field_prime(out->field), out->field, &error);
    const size_t degree =
        binary == NULL ? 0 : gf2n_subfield_minpoly(binary, coefficients, a, &error);
    char *text = degree == 0
                     ? NULL
                     : polynomial_text(field_prime(out->field), coefficients, degree + 1, &error);

    gf2n_subfield_free(binary);
    if (text == NULL)
        return fail(out, &error);
    puts(text);
    free(text);
    return true;
}

/* Lists */

static void print_item(const field_printer *out, const char *text, bool is_first)
{
    if (out->lists_on_one_line)
        printf("%s%s", is_first ? "" : " ", text);
    else
        puts(text);
}

static void end_list(const field_printer *out)
{
    if (out->lists_on_one_line)
        putchar('\n');
}

bool field_print_roots(const field_printer *out, const gf2n_poly *poly)
{
    void *roots = calloc(poly->length + 1, gf2n_array_stride(out->field));
    size_t count = 0;
    gf2n_error error;
    if (roots == NULL)
        return REPORT_FAILURE("out of memory");

    bool done =
        gf2n_poly_roots_vartime(out->field, roots, &count, poly, &error) || fail(out, &error);
    for (size_t i = 0; done && i < count; i++) {
        uint64_t root[GF2N_MAX_WORDS];
        element_text hex;
        gf2n_array_get(out->field, root, roots, i);
        done = to_hex(out, hex, root);
        if (done)
            print_item(out, hex, i == 0);
    }
    if (done)
        end_list(out);
    free(roots);
    return done;
}

bool field_print_factors(const field_printer *out, const gf2n_poly *poly)
{
    gf2n_factors list = {0};
    gf2n_error error;
    bool done = gf2n_poly_factor_vartime(out->field, &list, poly, &error);
    for (size_t i = 0; done && i < list.count; i++) {
        char *text = gf2n_poly_to_text_vartime(out->field, &list.factors[i].poly, &error);
        done = text != NULL;
        for (size_t copy = 0; done && copy < list.factors[i].multiplicity; copy++)
            print_item(out, text, i == 0 && copy == 0);
        free(text);
    }
    gf2n_factors_free(&list);
    if (done)
        end_list(out);
    return done || fail(out, &error);
}

/* The table of powers */

/* The polynomial is in the top extension's x, with coefficients from its base. */
static bool print_row(const field_printer *out, size_t exponent, const uint64_t *a)
{
    uint16_t coefficients[GF2N_MAX_TABLE_DEGREE];
    element_text hex;
    gf2n_error error;
    if (!to_hex(out, hex, a))
        return false;
    gf2n_to_coefficients(out->field, coefficients, a);
    char *text = polynomial_text(modulus_of(field_top_extension(out->field))->base, coefficients,
                                 gf2n_modulus_degree(out->field), &error);
    if (text == NULL)
        return fail(out, &error);
    printf("%s%zu,%s,%s\n", exponent == 0 ? "exponent,element,polynomial\n" : "", exponent, hex,
           text);
    free(text);
    return true;
}

bool field_print_table(const field_printer *out)
{
    const size_t degree = gf2n_degree(out->field);
    uint64_t generator, power;
    gf2n_error error;
    if (degree > GF2N_MAX_TABLE_DEGREE)
        return REPORT_FAILURE("table takes a field of at most %d bits, not %zu",
                              GF2N_MAX_TABLE_DEGREE, degree);

    bool done = gf2n_generator_vartime(out->field, &generator, &error) || fail(out, &error);
    gf2n_one(out->field, &power);
    for (size_t exponent = 0; done && exponent + 1 < (size_t)1 << degree; exponent++) {
        done = print_row(out, exponent, &power);
        gf2n_mul(out->field, &power, &power, &generator);
    }
    return done;
}
