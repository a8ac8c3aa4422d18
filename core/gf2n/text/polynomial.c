/*
 * The forms that only a whole polynomial may have, around the sum of expression.c:
 *
 *     polynomial = [ letter "(" letter ")" "=" ] ( equation | numeral | exponents )
 *     equation   = sum [ "=0" ] [ "." | ";" ]
 *     exponents  = "[" d { [ "," ] d } "]" | "(" d { [ "," ] d } ")"
 *
 * A numeral on its own has a bit for each coefficient.
 */
#include <inttypes.h>

#include "gf2n/text/grammar.h"

bool gf2n_modulus_ends(reader *in)
{
    return strchr("/,)[", gf2n_reader_peek(in)) != NULL;
}

static bool ends(const evaluator *e, reader *in)
{
    return gf2n_modulus_ends(in) && (reads_modulus(e) || in->text[in->at] != '/');
}

letter gf2n_accept_declaration(reader *in, const char *token)
{
    if (!gf2n_reader_accept(in, token))
        return 0;
    size_t at = in->at;
    while (!plain_is_letter(in->text[--at]))
        continue;
    return (unsigned char)in->text[at];
}

/* With what may end a sentence or a statement. The operands of one function share a variable. */
static bool read_equation(evaluator *e, operand *out)
{
    if ((e->variable == 0 && !gf2n_choose_variable(e)) || !gf2n_read_sum(e, A_POLYNOMIAL, out))
        return false;
    reader ahead = *e->in;
    gf2n_reader_accept(&ahead, "=0");
    if (!gf2n_reader_accept(&ahead, "."))
        gf2n_reader_accept(&ahead, ";");
    if (!ends(e, &ahead))
        return gf2n_reader_fail(e->in, reads_modulus(e) ? "'+', '/' or the end" : "'+' or the end");
    *e->in = ahead;
    return true;
}

/* Numbers and lists */

/* Adds x^exponent, which is written at `at`. */
static bool add_power(evaluator *e, size_t at, operand *out, uint64_t exponent)
{
    poly_ring *ring = &e->c->ring;
    if (exponent > out->degree && !gf2n_set_degree(e->c, out, exponent))
        return gf2n_reader_place_error(e->in, at);
    gf2n_ring_add_term(ring, &out->poly, ring->field->one, (size_t)exponent);
    if (!ring_ok(ring))
        return false;
    ring_get(ring, out->element, &out->poly, (size_t)exponent);
    return !field_is_zero_vartime(ring->field, out->element) ||
           fail_at(e, at, GF2N_ERROR_SYNTAX, "there is already a term of degree %zu",
                   (size_t)exponent);
}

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

static bool add_bits(evaluator *e, operand *out, const numeral *number)
{
    /* So many digits are over any limit, and a decimal one would take long to convert. */
    if (number->radix == 10 && number->digits > GF2N_MAX_POLY_DEGREE)
        return add_power(e, number->start, out, UINT64_MAX);
    size_t length;
    const uint64_t *bits = gf2n_numeral_words(e->in, number, &length);
    bool added = bits != NULL;
    for (size_t i = length; added && i-- > 0;)
        added = !bit_at(bits, i) || add_power(e, number->start, out, i);
    e->form = WRITTEN_AS_NUMBER;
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
static bool check_for_slips(evaluator *e, const numeral *number)
{
    reader *in = e->in;
    reader ahead = *in;
    ahead.at = number->end;
    const char next = ahead.text[ahead.at];
    if (number->radix != 10 &&
        (plain_is_digit(next) || (plain_is_letter(next) && e->letters.count == 0)))
        return gf2n_reader_fail_digit(&ahead, number);
    if (e->depth == 0) /* else a comma parts the operands of a function */
        gf2n_reader_accept(&ahead, ",");
    if (plain_is_digit(gf2n_reader_peek(&ahead)))
        return reader_fail_at(in, number->start, GF2N_ERROR_SYNTAX,
                              "these are several numbers; write exponents in brackets, as in "
                              "[8,4,3,1,0], or bits after 0b");

    ahead = past(in, "0123456789abcdef");
    const size_t length = ahead.at - number->start;
    ahead.at += ahead.text[ahead.at] == 'h';
    if (number->radix != 10 || ahead.at == number->end || !ends(e, &ahead))
        return true;
    return reader_fail_at(in, number->start, GF2N_ERROR_SYNTAX, "%s looks like hex; write 0x%.*s",
                          reader_quote(&ahead, number->start), length <= 64 ? (int)length : 0,
                          in->text + number->start);
}

/* The digit that comes next begins a packed number, or else a first term. */
static bool read_from_digit(evaluator *e, operand *out)
{
    reader ahead = *e->in;
    const numeral number = gf2n_read_numeral(&ahead, true);
    if (!check_for_slips(e, &number))
        return false;
    if (!ends(e, &ahead))
        return read_equation(e, out);
    e->in->at = number.end;
    return check_radix_is_clear(e->in, &number) && add_bits(e, out, &number);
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

static bool read_exponents(evaluator *e, operand *out)
{
    reader *in = e->in;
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
        uint64_t exponent;
        if (!plain_is_digit(ahead.text[at]))
            return gf2n_reader_fail(&ahead, "a decimal number");
        if (!add_power(e, at, out, gf2n_read_decimal(&ahead, &exponent) ? exponent : UINT64_MAX))
            return false;
    } while (gf2n_reader_accept(&ahead, ",") || plain_is_digit(gf2n_reader_peek(&ahead)));
    in->at = ahead.at;
    e->form = WRITTEN_AS_EXPONENTS;
    return gf2n_reader_expect(in, closing[0]);
}

/* Whether the bracket that comes next holds a list, as (8,4,3,1,0) and [1] do, but not (1). */
static bool lists_numbers(const reader *in)
{
    reader ahead = *in;
    ahead.at++;
    if (!plain_is_digit(gf2n_reader_peek(&ahead)))
        return false;
    ahead = past(&ahead, "0123456789");
    return in->text[in->at] == '[' || gf2n_reader_peek(&ahead) == ',' ||
           plain_is_digit(gf2n_reader_peek(&ahead));
}

bool gf2n_read_polynomial(evaluator *e, operand *out)
{
    const letter declared = gf2n_accept_declaration(e->in, "?(?)=");
    if (declared == 0)
        gf2n_reader_accept(e->in, "?(x_1)="); /* GAP's variable */
    const char first = gf2n_reader_peek(e->in);
    e->declared = declared != 0 ? declared : e->declared;
    out->kind = A_POLYNOMIAL;
    out->leading_at = e->in->at;
    if ((first == '[' || first == '(') && lists_numbers(e->in))
        return read_exponents(e, out);
    return plain_is_digit(first) ? read_from_digit(e, out) : read_equation(e, out);
}
