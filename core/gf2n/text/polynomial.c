/*
 * In plain text (plain.h):
 *
 *     polynomial  = [ letter "(" letter ")" "=" ] body
 *     body        = equation | "(" terms ")" | numeral | exponents
 *     equation    = terms [ "=0" ] [ "." | ";" ]
 *     terms       = [ "-" ] term { ( "+" | "-" ) term }
 *     term        = coefficient | [ coefficient [ "*" ] ] letter [ power ]
 *     coefficient = "{" hex "}" | numeral
 *     power       = "^" d | "^(" d ")" | "^{" d "}" | d
 *     exponents   = "[" d { [ "," ] d } "]" | "(" d { [ "," ] d } ")"
 *
 * A bare d is what a superscript becomes when it is copied from a PDF. A numeral on its own has a
 * bit for each coefficient.
 */
#include "gf2n/text/polynomial.h"

#include <inttypes.h>

#include "gf2n/field/items.h"

bool gf2n_polynomial_ends(reader *in)
{
    return strchr("/,)[", gf2n_reader_peek(in)) != NULL;
}

/* Degrees */

static bool check_degree(reader *in, size_t at, uint64_t degree, const written_polynomial *p)
{
    if (!p->is_modulus)
        return degree <= GF2N_MAX_POLY_DEGREE ||
               reader_fail_at(in, at, GF2N_ERROR_LIMIT, "the degree is over the limit of %d",
                              GF2N_MAX_POLY_DEGREE);
    if (degree > UINT16_MAX)
        return reader_fail_at(in, at, GF2N_ERROR_LIMIT, "the degree is far over the limit of %d",
                              GF2N_MAX_DEGREE);
    return degree * p->width <= GF2N_MAX_DEGREE ||
           reader_fail_at(in, at, GF2N_ERROR_LIMIT,
                          "the total degree would be %zu, over the limit of %d",
                          (size_t)degree * p->width, GF2N_MAX_DEGREE);
}

static bool read_degree(reader *in, size_t *degree, const written_polynomial *p)
{
    const size_t start = gf2n_reader_mark(in);
    uint64_t number;
    if (!plain_is_digit(gf2n_reader_peek(in)))
        return gf2n_reader_fail(in, "a decimal number");
    if (!gf2n_read_decimal(in, &number))
        number = UINT64_MAX;
    *degree = (size_t)number;
    return check_degree(in, start, number, p);
}

bool gf2n_read_extension_degree(reader *in, size_t *degree, size_t width)
{
    return read_degree(in, degree, &(written_polynomial){.width = width, .is_modulus = true});
}

/* Storing terms */

static bool grow(task *work, uint64_t **words, size_t old_bits, size_t new_bits)
{
    uint64_t *grown = gf2n_task_allocate(work, words_for(new_bits), sizeof *grown);
    if (grown == NULL)
        return false;
    if (*words != NULL)
        words_copy(grown, *words, words_for(old_bits));
    gf2n_task_release(work, *words);
    *words = grown;
    return true;
}

static bool make_room(task *work, written_polynomial *p, size_t exponent)
{
    if (exponent < p->capacity)
        return true;
    const size_t capacity = exponent + (exponent >> 1) + 1;
    if (!grow(work, &p->packed, p->capacity * p->width, capacity * p->width) ||
        !grow(work, &p->seen, p->capacity, capacity))
        return false;
    p->capacity = capacity;
    return true;
}

static bool add_term(reader *in, size_t at, written_polynomial *p, const uint64_t *coefficient,
                     size_t exponent)
{
    if (!make_room(in->work, p, exponent))
        return false;
    if (bit_at(p->seen, exponent))
        return reader_fail_at(in, at, GF2N_ERROR_SYNTAX, "there is already a term of degree %zu",
                              exponent);
    bit_flip(p->seen, exponent);
    gf2n_bits_add(p->packed, exponent * p->width, coefficient, 0, p->width);
    if (exponent >= p->degree) {
        p->degree = exponent;
        p->leading_at = at;
    }
    return true;
}

/* Terms */

static bool read_numeral_coefficient(reader *in, const written_polynomial *p, uint64_t *out)
{
    const numeral number = gf2n_read_numeral(in, false);
    if (number.radix == 10 && number.digits > 1 && p->width > 3)
        return reader_fail_at(in, number.start, GF2N_ERROR_SYNTAX,
                              "the coefficient %s could be decimal or hex; write it in hex, in "
                              "braces or after 0x",
                              reader_quote(in, number.start));
    if (!gf2n_numeral_value(in, &number, out, p->width))
        return reader_fail_at(in, number.start, GF2N_ERROR_RANGE,
                              "the coefficient %s is too large for its base, GF(2^%zu)",
                              reader_quote(in, number.start), p->width);
    if (number.radix == 10 && out[0] == 1)
        words_copy(out, p->base->one, words_for(p->width));
    return true;
}

/* `letter` is that of the terms so far, or 0. */
static bool read_power(reader *in, const written_polynomial *p, char *letter, size_t *exponent)
{
    const size_t start = gf2n_reader_mark(in);
    if (!plain_is_letter(in->text[start]) || plain_is_letter(in->text[start + 1]))
        return gf2n_reader_fail(in, "a term such as x^3, {1f}x or 1");
    in->at++;
    if (*letter != '\0' && *letter != in->text[start])
        return reader_fail_at(in, start, GF2N_ERROR_SYNTAX,
                              "%s is a second letter; a polynomial has one, and its coefficients "
                              "are hex in braces, such as {2}",
                              reader_quote(in, start));
    *letter = in->text[start];
    *exponent = 1;
    if (!gf2n_reader_accept(in, "^"))
        return !plain_is_digit(gf2n_reader_peek(in)) || read_degree(in, exponent, p);
    const char closing = gf2n_reader_accept_bracket(in);
    return read_degree(in, exponent, p) && (closing == '\0' || gf2n_reader_expect(in, closing));
}

static bool read_term(reader *in, written_polynomial *p, char *letter)
{
    const size_t start = gf2n_reader_mark(in);
    const char first = in->text[start];
    element coefficient;
    size_t exponent = 0;

    if (first != '{' && !plain_is_digit(first))
        return read_power(in, p, letter, &exponent) &&
               add_term(in, start, p, p->base->one, exponent);
    if (first == '{' ? !gf2n_read_element(in, coefficient, p->width)
                     : !read_numeral_coefficient(in, p, coefficient))
        return false;
    const bool has_power = gf2n_reader_accept(in, "*") || plain_is_letter(gf2n_reader_peek(in));
    return (!has_power || read_power(in, p, letter, &exponent)) &&
           add_term(in, start, p, coefficient, exponent);
}

static bool read_terms(reader *in, written_polynomial *p)
{
    char letter = '\0';
    gf2n_reader_accept(in, "-");
    do {
        if (!read_term(in, p, &letter))
            return false;
    } while (gf2n_reader_accept(in, "+") || gf2n_reader_accept(in, "-"));
    return true;
}

/* With what may end a sentence or a statement. */
static bool read_equation(reader *in, written_polynomial *p)
{
    if (!read_terms(in, p))
        return false;
    reader ahead = *in;
    gf2n_reader_accept(&ahead, "=0");
    if (!gf2n_reader_accept(&ahead, "."))
        gf2n_reader_accept(&ahead, ";");
    if (!gf2n_polynomial_ends(&ahead))
        return gf2n_reader_fail(in, p->is_modulus ? "'+', '/' or the end" : "'+' or the end");
    *in = ahead;
    return true;
}

/* Numbers and lists */

static bool refuse_bits(reader *in, const numeral *number)
{
    const char *digits = in->text + number->start;
    const int length = (int)(number->end - number->start);
    uint64_t decimal;
    if (length > 24 || !gf2n_numeral_value(in, number, &decimal, 64))
        return reader_fail_at(in, number->start, GF2N_ERROR_SYNTAX,
                              "%s is ambiguous: write 0b before it for binary, or 0x for hex",
                              reader_quote(in, number->start));
    return reader_fail_at(in, number->start, GF2N_ERROR_SYNTAX,
                          "%s is ambiguous: write 0b%.*s for binary, 0x%.*s for hex, or 0x%" PRIx64
                          " for decimal",
                          reader_quote(in, number->start), length, digits, length, digits, decimal);
}

static bool check_radix_is_clear(reader *in, const numeral *number)
{
    if (number->radix != 10 || number->digits == 1)
        return true;
    if (gf2n_numeral_looks_binary(in, number))
        return refuse_bits(in, number);
    return in->text[number->start] != '0' ||
           reader_fail_at(in, number->start, GF2N_ERROR_SYNTAX,
                          "%s is ambiguous: write 0o for octal, 0x for hex, or decimal with no "
                          "leading zero",
                          reader_quote(in, number->start));
}

static bool add_bits(reader *in, written_polynomial *p, const numeral *number)
{
    /* So many digits are over any limit, and a decimal one would take long to convert. */
    if (number->radix == 10 && number->digits > GF2N_MAX_POLY_DEGREE)
        return check_degree(in, number->start, UINT64_MAX, p);
    size_t length;
    const uint64_t *bits = gf2n_numeral_words(in, number, &length);
    if (bits == NULL)
        return false;
    bool added = length == 0 || check_degree(in, number->start, length - 1, p);
    for (size_t i = length; added && i-- > 0;)
        added = !bit_at(bits, i) || add_term(in, number->start, p, p->base->one, i);

    p->form = WRITTEN_AS_NUMBER;
    return added;
}

/* Where a run of these characters that starts here ends. */
static reader past(const reader *in, const char *characters)
{
    reader ahead = *in;
    ahead.at += strspn(in->text + in->at, characters);
    return ahead;
}

/* `number` comes next, and more follows it. Fails if that is a common slip rather than a term. */
static bool check_for_slips(reader *in, const written_polynomial *p, const numeral *number)
{
    reader ahead = *in;
    ahead.at = number->end;
    const char next = ahead.text[ahead.at];
    if (number->radix != 10 && (plain_is_digit(next) || (plain_is_letter(next) && p->width == 1)))
        return gf2n_reader_fail_digit(&ahead, number);
    gf2n_reader_accept(&ahead, ",");
    if (plain_is_digit(gf2n_reader_peek(&ahead)))
        return reader_fail_at(in, number->start, GF2N_ERROR_SYNTAX,
                              "these are several numbers; write exponents in brackets, as in "
                              "[8,4,3,1,0], or bits after 0b");

    ahead = past(in, "0123456789abcdef");
    const size_t length = ahead.at - number->start;
    ahead.at += ahead.text[ahead.at] == 'h';
    if (number->radix != 10 || ahead.at == number->end || !gf2n_polynomial_ends(&ahead))
        return true;
    return reader_fail_at(in, number->start, GF2N_ERROR_SYNTAX, "%s looks like hex; write 0x%.*s",
                          reader_quote(&ahead, number->start), length <= 64 ? (int)length : 0,
                          in->text + number->start);
}

/* The digit that comes next begins a packed number, or else a first term. */
static bool read_from_digit(reader *in, written_polynomial *p)
{
    reader ahead = *in;
    const numeral number = gf2n_read_numeral(&ahead, true);
    if (!check_for_slips(in, p, &number))
        return false;
    if (!gf2n_polynomial_ends(&ahead))
        return read_equation(in, p);
    in->at = number.end;
    return check_radix_is_clear(in, &number) && add_bits(in, p, &number);
}

/* Exponents do not repeat, so a list of three or more bits is of coefficients. */
static bool lists_bits(reader *in, const char *closing)
{
    size_t bits = 0;
    while (gf2n_reader_accept(in, "0") || gf2n_reader_accept(in, "1")) {
        if (plain_is_digit(in->text[in->at]))
            return false;
        gf2n_reader_accept(in, ",");
        bits++;
    }
    return bits > 2 && gf2n_reader_accept(in, closing);
}

static bool read_exponents(reader *in, written_polynomial *p)
{
    const size_t start = in->at++;
    const char closing[] = {in->text[start] == '[' ? ']' : ')', '\0'};
    reader ahead = *in;
    if (lists_bits(&ahead, closing))
        return reader_fail_at(in, start, GF2N_ERROR_SYNTAX,
                              "%s is ambiguous: programs list coefficients from either end; write "
                              "them after 0b, highest first, or list the exponents",
                              reader_quote(&ahead, start));

    ahead = *in;
    ahead.ignores_spaces = false;
    do {
        const size_t at = gf2n_reader_mark(&ahead);
        size_t exponent = 0;
        if (!read_degree(&ahead, &exponent, p) || !add_term(&ahead, at, p, p->base->one, exponent))
            return false;
    } while (gf2n_reader_accept(&ahead, ",") || plain_is_digit(gf2n_reader_peek(&ahead)));
    in->at = ahead.at;
    p->form = WRITTEN_AS_EXPONENTS;
    return gf2n_reader_expect(in, closing[0]);
}

/* Whether the '(' that comes next holds two numbers or more, as (8,4,3,1,0) does. */
static bool lists_numbers(const reader *in)
{
    reader ahead = *in;
    ahead.at++;
    if (!plain_is_digit(gf2n_reader_peek(&ahead)))
        return false;
    ahead = past(&ahead, "0123456789");
    return gf2n_reader_peek(&ahead) == ',' || plain_is_digit(gf2n_reader_peek(&ahead));
}

bool gf2n_read_polynomial(reader *in, written_polynomial *out)
{
    gf2n_reader_accept(in, "?(?)=");
    const char first = gf2n_reader_peek(in);
    if (!make_room(in->work, out, 0))
        return false;
    if (first == '[' || (first == '(' && lists_numbers(in)))
        return read_exponents(in, out);
    if (gf2n_reader_accept(in, "("))
        return read_terms(in, out) && gf2n_reader_expect(in, ')');
    return plain_is_digit(first) ? read_from_digit(in, out) : read_equation(in, out);
}

bool gf2n_read_poly_vartime(reader *in, const gf2n_field *field, gf2n_poly *out)
{
    written_polynomial p = {.base = field, .width = field->degree};
    bool read = gf2n_read_polynomial(in, &p);
    if (read) {
        const size_t bits = gf2n_bits_length_vartime(p.packed, words_for((p.degree + 1) * p.width));
        const size_t length = (bits + p.width - 1) / p.width;
        read = gf2n_poly_from_array(field, out, NULL, length, &in->work->error);
        if (read && length > 0)
            items_unpack(field, out->coefficients, p.packed, length);
    }

    return read;
}
