/*
 * In plain text (plain.h):
 *
 *     sum     = product { ( "+" | "-" ) product }
 *     product = signed { ( "*" | "/" ) signed | power }
 *     signed  = [ "+" | "-" ] power
 *     power   = atom [ "^" [ "+" | "-" ] atom ]
 *     atom    = numeral | "{" hex "}" | letter | "(" sum ")" | function [ "(" sum [ "," sum ] ")" ]
 *
 * One grammar serves elements and whole numbers. The place decides which is read: an exponent is a
 * whole number, in which braces only group, as in TeX. Operands are on the heap, so that nesting
 * takes little stack.
 */
#include "gf2n/text/expression.h"

#include <stdio.h>

#include "base/compiler.h"
#include "gf2n/field/items.h"
#include "gf2n/text/operations.h"
#include "gf2n/text/polynomial.h"

typedef struct {
    task work;
    reader in;
    const gf2n_field *field;
    gf2n_order order;
    expression_result *result;
    size_t depth;
    char letter; /* that stands for x, once one is seen */
} evaluator;

typedef bool rule(evaluator *e, operand_type type, operand *out);
static rule read_sum;

#define fail_at(e, at, status, ...) reader_fail_at(&(e)->in, at, status, __VA_ARGS__)
#define add_note(e, ...)                                                           \
    ((e)->result->note[0] == '\0'                                                  \
         ? (void)snprintf((e)->result->note, sizeof(e)->result->note, __VA_ARGS__) \
         : (void)0)

/* Gives the error of another call, which has failed, the position `at`. */
static bool fail_with(evaluator *e, size_t at)
{
    const gf2n_error error = e->work.error;
    return gf2n_error_set(&e->work.error, error.status, reader_position(&e->in, at), "%s",
                          error.message);
}

static bool apply(evaluator *e, size_t at, const operation *op, operand *a, const operand *b)
{
    const uint64_t mark = e->work.allocations;
    const bool done = gf2n_task_spend(&e->work, gf2n_operation_price(op, e->field, b)) &&
                      op->apply(&e->work, e->field, a, b);
    gf2n_task_release_since(&e->work, mark);
    return done || fail_with(e, at);
}

/* Reads the second operand of `op`, and applies it. */
static bool apply_to_next(evaluator *e, size_t at, const operation *op, operand *a, rule *read)
{
    operand *b = gf2n_task_allocate(&e->work, 1, sizeof *b);
    const bool done = b != NULL && read(e, op->second, b) && apply(e, at, op, a, b);
    gf2n_task_release(&e->work, b);
    return done;
}

static bool enter_brackets(evaluator *e)
{
    return ++e->depth <= GF2N_MAX_EXPRESSION_DEPTH ||
           fail_at(e, e->in.at - 1, GF2N_ERROR_LIMIT, "brackets nest deeper than the limit of %d",
                   GF2N_MAX_EXPRESSION_DEPTH);
}

static bool leave_brackets(evaluator *e, char closing)
{
    e->depth--;
    return gf2n_reader_expect(&e->in, closing);
}

/* Numbers */

/* A letter right after a number multiplies it, as in 3x, unless it is more likely a slip. */
static bool read_numeral(evaluator *e, numeral *number)
{
    reader *in = &e->in;
    *number = gf2n_read_numeral(in, false);
    const char *digits = in->text + number->start, next = in->text[in->at];
    if (number->radix != 10)
        return next == 'x' || !(plain_is_digit(next) || (next >= 'a' && next <= 'z')) ||
               gf2n_reader_fail_digit(in, number);

    const size_t length = number->end - number->start, as_hex = strspn(digits, "0123456789abcdef");
    const size_t with_suffix = as_hex + (digits[as_hex] == 'h');
    if (with_suffix > length && !plain_is_letter(digits[with_suffix])) {
        in->at = number->start + with_suffix;
        return fail_at(e, number->start, GF2N_ERROR_SYNTAX,
                       "%s looks like hex; write 0x%.*s, since bare digits are decimal",
                       reader_quote(in, number->start), as_hex <= 64 ? (int)as_hex : 0, digits);
    }
    return *digits != '0' || strspn(digits, "0") + 1 >= length ||
           fail_at(e, number->start, GF2N_ERROR_SYNTAX,
                   "%s is ambiguous: write 0x for hex, 0b for binary, or decimal with no leading "
                   "zero",
                   reader_quote(in, number->start));
}

static bool read_integer(evaluator *e, integer *out)
{
    numeral number;
    gf2n_integer_set(out, 0);
    return read_numeral(e, &number) &&
           ((gf2n_numeral_value(&e->in, &number, out->words, INTEGER_BITS) &&
             gf2n_integer_trim(out, INTEGER_WORDS)) ||
            fail_at(e, number.start, GF2N_ERROR_LIMIT, "%s passes the limit of %d bits",
                    reader_quote(&e->in, number.start), INTEGER_BITS));
}

static bool read_literal(evaluator *e, numeral *number)
{
    return gf2n_reader_peek(&e->in) == '{' ? gf2n_read_braces(&e->in, number)
                                           : read_numeral(e, number);
}

/* Only hex stands for bytes. */
static gf2n_order order_of(const evaluator *e, const numeral *number)
{
    return number->radix == 16 ? e->order : GF2N_BIG_ENDIAN;
}

static NEVER_INLINE bool read_constant(evaluator *e, uint64_t *out)
{
    const size_t size = gf2n_bytes(e->field);
    numeral number;
    if (!read_literal(e, &number))
        return false;

    const gf2n_order order = order_of(e, &number);
    const bool looks_binary = number.digits > 3 && gf2n_numeral_looks_binary(&e->in, &number);
    if (!gf2n_numeral_value(&e->in, &number, out,
                            order == GF2N_BIG_ENDIAN ? e->field->degree : 8 * size))
        return fail_at(e, number.start, GF2N_ERROR_RANGE, "%s is too large for GF(2^%zu); %s",
                       reader_quote(&e->in, number.start), e->field->degree,
                       looks_binary ? "bare digits are decimal, and binary follows 0b"
                                    : "reduce() takes a number of any length");
    if (order != GF2N_BIG_ENDIAN && !gf2n_hex_to_element(&e->in, &number, e->field, order, out))
        return fail_with(e, number.start);

    if (number.radix == 10 && number.digits == 1 && out[0] == 1)
        gf2n_one(e->field, out);
    else if (looks_binary && gf2n_bits_length_vartime(out, e->field->words) > 1)
        add_note(e, "%s was read as decimal; for binary, write 0b before it",
                 reader_quote(&e->in, number.start));
    else if (order != GF2N_BIG_ENDIAN && number.digits + 1 < 2 * size &&
             !field_is_zero_vartime(e->field, out))
        add_note(e,
                 "%s is short, and was read with zeros before it, as the last of %zu bytes; "
                 "for the first, write the zeros after it",
                 reader_quote(&e->in, number.start), size);
    return true;
}

/* The top extension's x, which in GF(2) is the root of x or x+1. */
static NEVER_INLINE bool read_letter(evaluator *e, uint64_t *out)
{
    const size_t start = e->in.at++;
    const char letter = e->in.text[start];
    if (e->letter != '\0' && letter != e->letter)
        return fail_at(e, start, GF2N_ERROR_SYNTAX,
                       "%s is a second letter; an expression has one, for x, and hex follows 0x",
                       reader_quote(&e->in, start));
    e->letter = letter;
    if (letter >= 'a' && letter <= 'f')
        add_note(e, "'%c' was read as x; for hex, write 0x%c", letter, letter);
    if (letter == 'g')
        add_note(e, "'g' was read as x; for the least generator, write generator");

    const gf2n_field *top = field_top_extension(e->field);
    words_copy(out, modulus_of(top)->tail, top->words);
    if (top->degree > 1)
        gf2n_extension_x(top, out);
    gf2n_lift(e->field, top, out, e->work.scratch);
    return true;
}

/* Functions */

/* Its operand may be too long for an element. Any other expression is reduced already. */
static NEVER_INLINE bool read_reduce(evaluator *e, size_t start, operand *out)
{
    reader *in = &e->in;
    numeral number;
    size_t bits;
    const char first = gf2n_reader_peek(in);
    const size_t operand_start = in->at;
    if (first != '{' && !plain_is_digit(first))
        return read_sum(e, AN_ELEMENT, out);
    if (!read_literal(e, &number))
        return false;
    if (gf2n_reader_peek(in) != ')') {
        in->at = operand_start;
        return read_sum(e, AN_ELEMENT, out);
    }
    const size_t size = (number.digits + 1) >> 1;
    uint8_t *bytes = gf2n_task_allocate(&e->work, size, 1);
    const uint64_t *words = gf2n_numeral_words(in, &number, &bits);
    if (words == NULL)
        return false;
    gf2n_words_to_bytes(bytes, size, words);
    return gf2n_reduce(e->field, out->element, bytes, size, order_of(e, &number), &e->work.error) ||
           fail_with(e, start);
}

static bool read_arguments(evaluator *e, size_t start, const operation *op, operand *out)
{
    reader *in = &e->in;
    if (op->first == NO_OPERAND) {
        gf2n_reader_accept(in, "()");
        return apply(e, start, op, out, NULL);
    }
    if (!gf2n_reader_expect(in, '(') || !enter_brackets(e) || !read_sum(e, op->first, out))
        return false;
    if (op->second == NO_OPERAND || (op->second_is_optional && gf2n_reader_peek(in) != ','))
        return leave_brackets(e, ')') && apply(e, start, op, out, NULL);
    return gf2n_reader_expect(in, ',') && apply_to_next(e, start, op, out, read_sum) &&
           leave_brackets(e, ')');
}

static size_t word_length(reader *in)
{
    const char *word = in->text + gf2n_reader_mark(in);
    size_t length = 0;
    while (plain_is_letter(word[length]) || (length > 0 && plain_is_digit(word[length])))
        length++;
    return length;
}

static bool accept_word(reader *in, const char *word)
{
    const size_t length = word_length(in);
    if (length != strlen(word) || memcmp(in->text + in->at, word, length) != 0)
        return false;
    in->at += length;
    return true;
}

/* The functions whose result is no operand. */
static const char *const whole_functions[] = {
    [EXPRESSION_MINPOLY] = "minpoly", [EXPRESSION_ROOTS] = "roots", [EXPRESSION_FACTOR] = "factor"};

static NEVER_INLINE bool refuse_word(evaluator *e)
{
    reader *in = &e->in;
    const size_t length = word_length(in), start = in->at;
    const char *word = in->text + start;
    const char *why =
        "is not a function; they are sqr, inv, sqrt, trace, solve, reduce, generator, "
        "order, log, minpoly, roots and factor";
    if (strspn(word, "0123456789abcdef") == length)
        why = "looks like hex; write 0x before it";
    else if (strspn(word + 1, "0123456789") == length - 1)
        why = "is ambiguous: write a power as x^8, and hex as 0x53";
    for (size_t i = EXPRESSION_MINPOLY; i < COUNT_OF(whole_functions); i++) {
        if (accept_word(in, whole_functions[i]))
            why = "gives no element, so it must be the whole expression";
    }
    in->at = start + length;
    return fail_at(e, start, GF2N_ERROR_SYNTAX, "%s %s", reader_quote(in, start), why);
}

static bool read_function(evaluator *e, operand_type type, operand *out)
{
    reader *in = &e->in;
    const size_t length = word_length(in), start = in->at;
    if (type == AN_ELEMENT && accept_word(in, "reduce"))
        return gf2n_reader_expect(in, '(') && enter_brackets(e) && read_reduce(e, start, out) &&
               leave_brackets(e, ')');

    const operation *op = gf2n_find_function(in->text + start, length);
    if (type == AN_INTEGER && (op == NULL || op->result != type))
        return gf2n_reader_fail(in, "a whole number");
    if (op == NULL)
        return refuse_word(e);
    in->at += length;
    if (op->result != type)
        return fail_at(e, start, GF2N_ERROR_SYNTAX,
                       "%s gives a whole number, which can only be an exponent or come first",
                       op->name);
    return read_arguments(e, start, op, out);
}

/* The grammar */

static bool read_atom(evaluator *e, operand_type type, operand *out)
{
    reader *in = &e->in;
    const char first = gf2n_reader_peek(in);
    if (first == '(' || first == '[' || (first == '{' && type == AN_INTEGER)) {
        in->at++;
        return enter_brackets(e) && read_sum(e, type, out) &&
               leave_brackets(e, (char)(first == '(' ? ')' : first + 2)); /* ] and } in ASCII */
    }
    if (first == '{' || plain_is_digit(first))
        return type == AN_ELEMENT ? read_constant(e, out->element) : read_integer(e, &out->number);
    if (!plain_is_letter(first))
        return gf2n_reader_fail(in, type == AN_ELEMENT ? "an element such as 0x53, 83 or x^6+1"
                                                       : "a whole number");
    return type == AN_ELEMENT && word_length(in) == 1 ? read_letter(e, out->element)
                                                      : read_function(e, type, out);
}

/* In characteristic two a sign does nothing to an element. */
static bool read_with_sign(evaluator *e, operand_type type, operand *out, rule *read)
{
    const bool negated = !gf2n_reader_accept(&e->in, "+") && gf2n_reader_accept(&e->in, "-");
    if (!read(e, type, out))
        return false;
    if (negated && type == AN_INTEGER)
        gf2n_integer_negate(&out->number);
    return true;
}

static bool read_exponent(evaluator *e, operand_type type, operand *out)
{
    if (!read_with_sign(e, type, out, read_atom))
        return false;
    return gf2n_reader_peek(&e->in) != '^' ||
           fail_at(e, e->in.at, GF2N_ERROR_SYNTAX,
                   "a second '^' is ambiguous: write a^(b^c) or (a^b)^c");
}

static bool read_power(evaluator *e, operand_type type, operand *out)
{
    if (!read_atom(e, type, out))
        return false;
    const size_t at = gf2n_reader_mark(&e->in);
    if (strncmp(e->in.text + at - 1, " ^ 0x", 5) == 0)
        add_note(e, "'^' was read as a power; for the exclusive or, write +");
    return !gf2n_reader_accept(&e->in, "^") ||
           apply_to_next(e, at, gf2n_find_operator('^', type), out, read_exponent);
}

static bool read_signed(evaluator *e, operand_type type, operand *out)
{
    return read_with_sign(e, type, out, read_power);
}

static bool read_product(evaluator *e, operand_type type, operand *out)
{
    reader *in = &e->in;
    bool read = read_signed(e, type, out), divides = false;
    while (read) {
        const char next = gf2n_reader_peek(in);
        const size_t at = in->at;
        /* As in {3}x or (x+1)(x+2). Not before a digit, since "57 83" is more likely a slip. */
        const bool is_implied = next == '(' || next == '{' || plain_is_letter(next);
        if (next != '*' && next != '/' && !is_implied)
            break;
        if (is_implied && divides)
            return fail_at(e, at, GF2N_ERROR_SYNTAX, "a/bc is ambiguous: write a/(b*c) or a/b*c");
        in->at += !is_implied;
        divides = next == '/';
        read =
            apply_to_next(e, at, gf2n_find_operator(divides ? '/' : '*', type), out, read_signed);
    }
    return read;
}

static bool read_sum(evaluator *e, operand_type type, operand *out)
{
    bool read = read_product(e, type, out);
    while (read && (gf2n_reader_accept(&e->in, "+") || gf2n_reader_accept(&e->in, "-"))) {
        const size_t at = e->in.at - 1;
        read = apply_to_next(e, at, gf2n_find_operator(e->in.text[at], type), out, read_product);
    }
    return read;
}

/* The whole is a whole number if it starts with a function that gives one. */
static operand_type type_of_whole(const evaluator *e)
{
    reader ahead = e->in;
    ahead.at += strspn(ahead.text + ahead.at, " (+-");
    const size_t length = word_length(&ahead);
    const operation *op = gf2n_find_function(ahead.text + ahead.at, length);
    return op == NULL ? AN_ELEMENT : op->result;
}

static bool read_whole(evaluator *e, expression_result *out, operand *value)
{
    reader *in = &e->in;
    for (size_t i = EXPRESSION_MINPOLY; i < COUNT_OF(whole_functions); i++) {
        if (!accept_word(in, whole_functions[i]))
            continue;
        out->kind = (expression_kind)i;
        return gf2n_reader_expect(in, '(') &&
               (i == EXPRESSION_MINPOLY ? read_sum(e, AN_ELEMENT, value)
                                        : gf2n_read_poly_vartime(in, e->field, &out->poly)) &&
               gf2n_reader_expect(in, ')') &&
               (gf2n_reader_peek(in) == '\0' || gf2n_reader_fail(in, "the end"));
    }
    const operand_type type = type_of_whole(e);
    out->kind = type == AN_ELEMENT ? EXPRESSION_ELEMENT : EXPRESSION_INTEGER;
    return read_sum(e, type, value) &&
           (gf2n_reader_peek(in) == '\0' || gf2n_reader_fail(in, "one of + - * / ^, or the end"));
}

bool gf2n_eval_vartime(const gf2n_field *field, expression_result *out, const char *text,
                       gf2n_order order, gf2n_error *error)
{
    evaluator e = {.field = field, .order = order, .result = out};
    operand value = {0};

    *out = (expression_result){0};
    const bool done =
        gf2n_task_begin_in(&e.work, field, "the expression") && gf2n_task_add_scratch(&e.work) &&
        gf2n_reader_open(&e.in, &e.work, "expression", text, GF2N_MAX_EXPRESSION_LENGTH) &&
        read_whole(&e, out, &value);

    gf2n_task_end(&e.work, error);
    if (!done)
        gf2n_poly_free(&out->poly);
    else if (out->kind == EXPRESSION_INTEGER)
        out->number = value.number;
    else
        words_copy(out->element, value.element, field->words);
    return done;
}

bool gf2n_eval_element_vartime(const gf2n_field *field, uint64_t *out, const char *text,
                               gf2n_order order, gf2n_error *error)
{
    expression_result result;
    if (!gf2n_eval_vartime(field, &result, text, order, error))
        return false;
    gf2n_poly_free(&result.poly);
    if (result.kind != EXPRESSION_ELEMENT)
        return gf2n_error_set(error, GF2N_ERROR_RANGE, 0, "the expression gives %s, not an element",
                              result.kind == EXPRESSION_INTEGER ? "a whole number"
                                                                : "polynomials or roots");
    words_copy(out, result.element, field->words);
    return true;
}
