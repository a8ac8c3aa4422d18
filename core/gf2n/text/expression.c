/*
 * In plain text (plain.h):
 *
 *     sum     = product { ( "+" | "-" ) product }
 *     product = signed { ( "*" | "/" ) signed | power }
 *     signed  = [ "+" | "-" ] power
 *     power   = atom [ "^" [ "+" | "-" ] atom ] | variable digits
 *     atom    = numeral | "{" hex "}" | letter | "(" sum ")" | function [ "(" operands ")" ]
 *
 * One grammar serves elements, whole numbers and polynomials, moduli among them. The place decides
 * which is read: an exponent is a whole number, in which braces only group, as in TeX. Digits right
 * after the variable are what a superscript becomes when it is copied from a PDF. Operands are on
 * the heap, so that nesting takes little stack.
 */
#include "gf2n/text/grammar.h"

/* A term's text beyond its hex, as in " + {}*x^131072", with some to spare. */
#define TERM_BYTES 24

typedef bool rule(evaluator *e, operand_kind kind, operand *out);

static void release(evaluator *e, operand *a)
{
    if (a != NULL)
        gf2n_ring_free(&e->c->ring, &a->poly);
    gf2n_task_release(e->c->work, a);
}

/* Reads the second operand of the operator at `at`, and applies it. */
static bool apply_to_next(evaluator *e, size_t at, char sign, operand *a, rule *read)
{
    const operand_kind kind = sign == '^' ? AN_INTEGER : a->kind;
    operand *b = gf2n_operand_new(e->c, kind);
    bool done = b != NULL && read(e, kind, b);
    if (done) {
        gf2n_find_operator(sign, a->kind)(e->c, a, b, NULL);
        done = gf2n_reader_place_error(e->in, at);
    }
    release(e, b);
    return done;
}

static bool enter_brackets(evaluator *e)
{
    return ++e->depth <= GF2N_MAX_EXPRESSION_DEPTH ||
           fail_at(e, e->in->at - 1, GF2N_ERROR_LIMIT, "brackets nest deeper than the limit of %d",
                   GF2N_MAX_EXPRESSION_DEPTH);
}

static bool leave_brackets(evaluator *e, char closing)
{
    e->depth--;
    return gf2n_reader_expect(e->in, closing);
}

/* Numbers */

/* A letter right after a number multiplies it, as in 3x, unless it is more likely a slip. */
static bool read_numeral(evaluator *e, numeral *number)
{
    reader *in = e->in;
    *number = gf2n_read_numeral(in, false);
    const char *digits = in->text + number->start, next = in->text[in->at];
    if (e->variable != 0 && next == (char)e->variable)
        return true;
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
    reader ahead = *e->in;
    numeral number;
    uint64_t degree;
    if (e->reads_degree && gf2n_read_numeral(&ahead, false).radix == 10) {
        gf2n_integer_set(out, gf2n_read_decimal(e->in, &degree) ? degree : UINT64_MAX);
        return true;
    }
    return read_numeral(e, &number) &&
           ((gf2n_numeral_value(e->in, &number, out->words, INTEGER_BITS) &&
             gf2n_integer_trim(out, INTEGER_WORDS)) ||
            fail_at(e, number.start, GF2N_ERROR_LIMIT, "%s passes the limit of %d bits",
                    reader_quote(e->in, number.start), INTEGER_BITS));
}

static bool read_literal(evaluator *e, numeral *number)
{
    return gf2n_reader_peek(e->in) == '{' ? gf2n_read_braces(e->in, number)
                                          : read_numeral(e, number);
}

/* Only hex stands for bytes. */
static gf2n_order order_of(const evaluator *e, const numeral *number)
{
    return number->radix == 16 ? e->c->order : GF2N_BIG_ENDIAN;
}

static NEVER_INLINE bool read_element(evaluator *e, uint64_t *out)
{
    const size_t size = gf2n_bytes(e->c->field);
    numeral number;
    if (!read_literal(e, &number))
        return false;

    const gf2n_order order = order_of(e, &number);
    const bool looks_binary = number.digits > 3 && gf2n_numeral_looks_binary(e->in, &number);
    if (!gf2n_numeral_value(e->in, &number, out,
                            order == GF2N_BIG_ENDIAN ? e->c->field->degree : 8 * size))
        return fail_at(e, number.start, GF2N_ERROR_RANGE, "%s is too large for GF(2^%zu); %s",
                       reader_quote(e->in, number.start), e->c->field->degree,
                       looks_binary ? "bare digits are decimal, and binary follows 0b"
                                    : "reduce() takes a number of any length");
    if (order != GF2N_BIG_ENDIAN && !gf2n_hex_to_element(e->in, &number, e->c->field, order, out))
        return gf2n_reader_place_error(e->in, number.start);

    if (number.radix == 10 && number.digits == 1 && out[0] == 1)
        gf2n_one(e->c->field, out);
    else if (looks_binary && gf2n_bits_length_vartime(out, e->c->field->words) > 1)
        add_note(e, "%s was read as decimal; for binary, write 0b before it",
                 reader_quote(e->in, number.start));
    else if (order != GF2N_BIG_ENDIAN && number.digits + 1 < 2 * size &&
             !field_is_zero_vartime(e->c->field, out))
        add_note(e,
                 "%s is short, and was read with zeros before it, as the last of %zu bytes; "
                 "for the first, write the zeros after it",
                 reader_quote(e->in, number.start), size);
    return true;
}

/* Coefficients are printed as hex, so a long one with no prefix is in doubt. */
static NEVER_INLINE bool read_coefficient(evaluator *e, operand *out)
{
    const size_t width = reads_modulus(e) ? e->c->modulus_width : e->c->field->degree;
    numeral number;
    out->is_term = true;
    if (gf2n_reader_peek(e->in) == '{')
        return gf2n_read_element(e->in, out->element, width);
    if (!read_numeral(e, &number))
        return false;
    if (number.radix == 10 && number.digits > 1 && width > 3)
        return fail_at(
            e, number.start, GF2N_ERROR_SYNTAX,
            "the coefficient %s could be decimal or hex; write it in hex, in braces or after 0x",
            reader_quote(e->in, number.start));
    if (!gf2n_numeral_value(e->in, &number, out->element, width))
        return fail_at(e, number.start, GF2N_ERROR_RANGE,
                       "the coefficient %s is too large for its base, GF(2^%zu)",
                       reader_quote(e->in, number.start), width);
    if (number.radix == 10 && out->element[0] == 1)
        gf2n_one(e->c->field, out->element);
    return true;
}

/* Functions */

/* Where the operand that comes next ends: at a comma or a bracket that is not its own. */
static size_t end_of_operand(const reader *in)
{
    size_t at = in->at;
    for (size_t depth = 0;
         in->text[at] != '\0' && (depth > 0 || strchr(",)]", in->text[at]) == NULL); at++) {
        depth += in->text[at] == '(' || in->text[at] == '[';
        depth -= in->text[at] == ')' || in->text[at] == ']';
    }
    return at;
}

/* A field outlives the rehearsal, so that it is built once. */
static NEVER_INLINE bool read_field_vartime(evaluator *e, operand *out)
{
    reader *in = e->in;
    task *work = e->c->work;
    const size_t start = gf2n_reader_mark(in);
    if (e->named == GF2N_MAX_EXPRESSION_FIELDS)
        return fail_at(e, start, GF2N_ERROR_LIMIT,
                       "an expression may have %d specs, and none in the element of an unmap",
                       GF2N_MAX_EXPRESSION_FIELDS);

    in->at = end_of_operand(in);
    const size_t first = gf2n_plain_origin(in->typed, start),
                 size = gf2n_plain_origin(in->typed, in->at) - first;
    gf2n_field **field = &e->c->named[e->named++];
    char *spec = gf2n_task_allocate(work, size + 1, 1);
    gf2n_error error = {0};
    if (spec == NULL)
        return false;
    if (*field == NULL)
        *field = gf2n_parse_with_vartime(memcpy(spec, in->typed + first, size), work->cpu.name,
                                         work->budget, &error);
    out->field = *field;
    return *field != NULL || fail_at(e, start, error.status, "in this spec: %s", error.message);
}

/* An element of the field that follows it, so that is read first. */
static NEVER_INLINE bool read_image_vartime(evaluator *e, operand *const *in)
{
    const size_t start = e->in->at;
    e->in->at = end_of_operand(e->in);
    if (!gf2n_reader_expect(e->in, ',') || !read_field_vartime(e, in[1]))
        return false;

    /* Its operators are those of that field. */
    calculation *c = gf2n_task_allocate(e->c->work, 1, sizeof *c);
    reader again = *e->in;
    if (c == NULL)
        return false;
    *c = (calculation){
        .work = e->c->work, .field = in[1]->field, .order = e->c->order, .prepared = &c->own_maps};
    gf2n_ring_init(&c->ring, c->work, c->field, RING_PUBLIC);
    again.at = start;
    evaluator inner = {.c = c,
                       .in = &again,
                       .depth = e->depth,
                       .named = GF2N_MAX_EXPRESSION_FIELDS,
                       .whole_at = SIZE_MAX,
                       .letters = c->field->letters};
    const bool read = gf2n_read_sum(&inner, AN_ELEMENT, in[0]) && gf2n_reader_expect(&again, ',');
    gf2n_prepared_maps_free(&c->own_maps);
    add_note(e, "%s", c->note);
    return read;
}

/* A number alone may be too long for an element. Any other expression is reduced already. */
static NEVER_INLINE bool read_reduced(evaluator *e, operand *out)
{
    reader *in = e->in;
    const char first = gf2n_reader_peek(in);
    const size_t start = in->at;
    numeral number;
    size_t bits;
    if (first != '{' && !plain_is_digit(first))
        return gf2n_read_sum(e, AN_ELEMENT, out);
    if (!read_literal(e, &number))
        return false;
    if (gf2n_reader_peek(in) != ')') {
        in->at = start;
        return gf2n_read_sum(e, AN_ELEMENT, out);
    }
    const size_t size = (number.digits + 1) >> 1;
    uint8_t *bytes = gf2n_task_allocate(in->work, size, 1);
    const uint64_t *words = gf2n_numeral_words(in, &number, &bits);
    if (words == NULL)
        return false;
    gf2n_words_to_bytes(bytes, size, words);
    return gf2n_reduce(e->c->field, out->element, bytes, size, order_of(e, &number),
                       &in->work->error) ||
           gf2n_reader_place_error(in, start);
}

static bool read_operand(evaluator *e, operand_kind kind, operand *out)
{
    if (kind == A_FIELD)
        return read_field_vartime(e, out);
    if (kind == BYTES)
        return read_reduced(e, out);
    if (kind == A_POLYNOMIAL)
        return gf2n_read_polynomial(e, out);
    return gf2n_read_sum(e, kind == AN_EXPONENT || kind == AN_INTEGER ? AN_INTEGER : AN_ELEMENT,
                         out);
}

/* Allocates all but the first. */
static bool read_operands(evaluator *e, const operation *op, operand **in)
{
    size_t i = 0;
    if (op->required == 0) {
        gf2n_reader_accept(e->in, "()");
        return true;
    }
    if (!gf2n_reader_expect(e->in, '(') || !enter_brackets(e))
        return false;
    if (op->operands[0]->kind == AN_IMAGE) {
        in[1] = gf2n_operand_new(e->c, A_FIELD);
        if (in[1] == NULL || !read_image_vartime(e, in))
            return false;
        i = 2;
    }
    for (; i < MAX_OPERANDS && op->operands[i] != NULL; i++) {
        if (i >= op->required && gf2n_reader_peek(e->in) != ',')
            break;
        if (i > 0)
            in[i] = gf2n_reader_expect(e->in, ',') ? gf2n_operand_new(e->c, op->operands[i]->kind)
                                                   : NULL;
        if (in[i] == NULL || !read_operand(e, op->operands[i]->kind, in[i]))
            return false;
    }
    return leave_brackets(e, ')');
}

static bool refuse_result(evaluator *e, size_t start, const operation *op, bool is_apart)
{
    return fail_at(e, start, GF2N_ERROR_SYNTAX, "%s gives %s", op->name,
                   is_apart ? "no element of this field, so it must be the whole expression"
                   : op->result == AN_INTEGER
                       ? "a whole number, which can only be an exponent or come first"
                       : "a polynomial, which can only be in another or come first");
}

static bool read_function(evaluator *e, operand_kind kind, operand *out)
{
    const size_t length = gf2n_word_length(e->in), start = e->in->at;
    const operation *op =
        reads_modulus(e) ? NULL : gf2n_find_operation(e->in->text + start, length);
    if (kind == AN_INTEGER && (op == NULL || op->result != kind))
        return gf2n_reader_fail(e->in, "a whole number");
    if (op == NULL)
        return gf2n_refuse_word(e);
    e->in->at += length;

    operand *in[MAX_OPERANDS] = {out};
    const bool read_degree = e->reads_degree;
    e->reads_degree = false;
    bool done = read_operands(e, op, in);
    e->reads_degree = read_degree;

    const bool is_apart = op->result > A_POLYNOMIAL || (op->leaves_field && in[1] != NULL);
    if (done && (is_apart ? start != e->whole_at : op->result != kind && op->result != AN_ELEMENT))
        done = refuse_result(e, start, op, is_apart);
    if (done && is_apart && gf2n_reader_peek(e->in) != '\0')
        done = gf2n_reader_fail(e->in, "the end");
    /* Reading its operand was all that reduce or eval had to do. */
    if (done && (op->required == 0 ||
                 (op->operands[0]->kind != BYTES && op->operands[0]->kind != AN_EXPRESSION))) {
        op->apply(e->c, out, in[1], in[2]);
        done = gf2n_reader_place_error(e->in, start);
    }
    out->kind = op->result;
    release(e, in[1]);
    release(e, in[2]);
    return done;
}

/* The grammar */

static bool read_atom(evaluator *e, operand_kind kind, operand *out)
{
    static const char *const wanted[] = {[AN_ELEMENT] = "an element such as 0x53, 83 or x^6+1",
                                         [AN_INTEGER] = "a whole number",
                                         [A_POLYNOMIAL] = "a term such as x^3, {1f}x or 1"};
    reader *in = e->in;
    const char first = gf2n_reader_peek(in);
    bool read;
    if (first == '(' || first == '[' || (first == '{' && kind == AN_INTEGER)) {
        in->at++;
        return enter_brackets(e) && gf2n_read_sum(e, kind, out) &&
               leave_brackets(e, (char)(first == '(' ? ')' : first + 2)); /* ] and } in ASCII */
    }
    out->kind = kind == A_POLYNOMIAL ? AN_ELEMENT : kind;
    out->leading_at = in->at;
    if (first == '{' || plain_is_digit(first))
        read = kind == AN_ELEMENT   ? read_element(e, out->element)
               : kind == AN_INTEGER ? read_integer(e, &out->number)
                                    : read_coefficient(e, out);
    else if (kind != AN_INTEGER && gf2n_letter_is_next(in))
        read = gf2n_read_letter(e, kind, out);
    else
        read = plain_is_letter(first) ? read_function(e, kind, out)
                                      : gf2n_reader_fail(in, wanted[kind]);
    if (read && kind == A_POLYNOMIAL && out->kind == AN_ELEMENT)
        gf2n_make_constant(e->c, out);
    return read && !task_failed(in->work);
}

/* In characteristic two a sign changes only a whole number. */
static bool read_with_sign(evaluator *e, operand_kind kind, operand *out, rule *read)
{
    const bool negated = !gf2n_reader_accept(e->in, "+") && gf2n_reader_accept(e->in, "-");
    if (!read(e, kind, out))
        return false;
    if (negated && kind == AN_INTEGER)
        gf2n_integer_negate(&out->number);
    return true;
}

static bool read_exponent(evaluator *e, operand_kind kind, operand *out)
{
    return read_with_sign(e, kind, out, read_atom) &&
           (gf2n_reader_peek(e->in) != '^' ||
            fail_at(e, e->in->at, GF2N_ERROR_SYNTAX,
                    "a second '^' is ambiguous: write a^(b^c) or (a^b)^c"));
}

static bool read_power(evaluator *e, operand_kind kind, operand *out)
{
    reader *in = e->in;
    const bool is_letter = gf2n_letter_is_next(in), read_degree = e->reads_degree;
    if (!read_atom(e, kind, out))
        return false;
    const bool is_variable = is_letter && out->is_power;
    const size_t at = gf2n_reader_mark(in);
    if (kind == AN_ELEMENT && strncmp(in->text + at - 1, " ^ 0x", 5) == 0)
        add_note(e, "'^' was read as a power; for the exclusive or, write +");
    if (!gf2n_reader_accept(in, "^") && !(is_variable && plain_is_digit(in->text[at])))
        return true;
    e->reads_degree = is_variable;
    const bool read =
        apply_to_next(e, kind == A_POLYNOMIAL ? gf2n_reader_mark(in) : at, '^', out, read_exponent);
    e->reads_degree = read_degree;
    return read;
}

static bool read_signed(evaluator *e, operand_kind kind, operand *out)
{
    return read_with_sign(e, kind, out, read_power);
}

/* As in {3}x or (x+1)(x+2). "57 83" and "x^8 x^4" more likely lack an operator. */
static bool product_is_implied(reader *in, const operand *left)
{
    const char next = gf2n_reader_peek(in);
    const bool follows_term =
        left->is_term && left->degree > 0 && !plain_is_letter(in->text[in->at - 1]);
    return next == '(' || ((next == '{' || plain_is_letter(next)) && !follows_term);
}

static bool read_product(evaluator *e, operand_kind kind, operand *out)
{
    reader *in = e->in;
    bool read = read_signed(e, kind, out), divided = false;
    while (read) {
        const bool is_implied = product_is_implied(in, out);
        const size_t at = in->at;
        const bool divides = in->text[at] == '/' && (e->depth > 0 || !reads_modulus(e));
        if (in->text[at] != '*' && !divides && !is_implied)
            break;
        if (is_implied && divided)
            return fail_at(e, at, GF2N_ERROR_SYNTAX, "a/bc is ambiguous: write a/(b*c) or a/b*c");
        in->at += !is_implied;
        divided = divides;
        read = apply_to_next(e, at, divides ? '/' : '*', out,
                             kind == A_POLYNOMIAL ? read_power : read_signed);
    }
    return read;
}

/* In a modulus, two terms of one degree are a slip. `seen` has a bit for each degree. */
static bool check_term_is_new(evaluator *e, uint64_t *seen, const operand *term)
{
    if (seen == NULL || !term->is_term)
        return true;
    bit_flip(seen, term->degree);
    return bit_at(seen, term->degree) ||
           fail_at(e, term->leading_at, GF2N_ERROR_SYNTAX, "there is already a term of degree %zu",
                   term->degree);
}

bool gf2n_read_sum(evaluator *e, operand_kind kind, operand *out)
{
    reader *in = e->in;
    const bool is_modulus = kind == A_POLYNOMIAL && reads_modulus(e);
    uint64_t *seen =
        is_modulus ? gf2n_task_allocate(in->work, GF2N_MAX_WORDS + 1, sizeof *seen) : NULL;
    bool read = read_product(e, kind, out) && check_term_is_new(e, seen, out);
    while (read && (gf2n_reader_accept(in, "+") || gf2n_reader_accept(in, "-"))) {
        const size_t at = in->at - 1;
        operand *term = gf2n_operand_new(e->c, kind);
        read = term != NULL && read_product(e, kind, term) && check_term_is_new(e, seen, term);
        if (read) {
            gf2n_find_operator(in->text[at], kind)(e->c, out, term, NULL);
            read = gf2n_reader_place_error(in, at);
        }
        release(e, term);
    }
    gf2n_task_release(in->work, seen);
    return read;
}

/* A whole text */

/* It is a whole number or a polynomial if it starts with a function that gives one. */
static bool read_expression(evaluator *e, operand *out)
{
    reader ahead = *e->in;
    e->whole_at = gf2n_reader_mark(&ahead);
    ahead.at += strspn(ahead.text + ahead.at, " (+-");
    const size_t length = gf2n_word_length(&ahead);
    const operation *op = gf2n_find_operation(ahead.text + ahead.at, length);
    const operand_kind kind = op != NULL && op->result <= A_POLYNOMIAL ? op->result : AN_ELEMENT;
    return (kind != A_POLYNOMIAL || gf2n_choose_variable(e)) && gf2n_read_sum(e, kind, out);
}

/*
 * The rehearsal finds any slip, and any want of budget, before long work is done. If it has skipped
 * nothing, its result stands. If it has, a missing result may be due to that alone.
 */
static bool read_text_vartime(calculation *c, operand *out, reader *in,
                              bool (*read)(evaluator *e, operand *out))
{
    task *work = c->work;
    const uint64_t spent = work->spent;
    for (c->is_rehearsal = true;; c->is_rehearsal = false) {
        evaluator e = {.c = c, .in = in, .whole_at = SIZE_MAX, .letters = c->field->letters};
        *out = (operand){.field = c->field};
        c->has_skipped = false;
        in->at = 0;
        if (read(&e, out) && gf2n_reader_peek(in) != '\0')
            gf2n_reader_fail(in, "one of + - * / ^, or the end");
        if (!c->has_skipped || (task_failed(work) && work->error.status != GF2N_ERROR_NO_RESULT))
            break;
        gf2n_task_release(work, out->poly.words);
        work->error.status = GF2N_OK;
        work->spent = spent;
    }
    c->is_rehearsal = false;
    return !task_failed(work);
}

OPERATION(gf2n_evaluate_vartime)
{
    reader in;
    c->work->what = "the expression";
    c->prepared = &c->own_maps; /* the fields that it names end with the calculation */
    if (gf2n_reader_open(&in, c->work, "expression", (const char *)a->bytes,
                         GF2N_MAX_EXPRESSION_LENGTH))
        read_text_vartime(c, a, &in, read_expression);
}

bool gf2n_read_poly_operand_vartime(calculation *c, operand *out, const char *text)
{
    const size_t limit = (GF2N_MAX_POLY_DEGREE + 1) * (2 * gf2n_bytes(c->field) + TERM_BYTES);
    reader in;
    return gf2n_reader_open(&in, c->work, "polynomial", text, limit) &&
           read_text_vartime(c, out, &in, gf2n_read_polynomial);
}
