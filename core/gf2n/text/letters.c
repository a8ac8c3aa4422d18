/*
 * What a letter stands for: a polynomial's variable, or the x of one of the field's extensions. An
 * extension has the letter that its modulus was written in. Any other letter is the top extension's
 * x, so long as the text has no second name for that.
 */
#include "gf2n/text/grammar.h"

#define MAX_SUBSCRIPT 9999
#define subscripted(character, subscript) ((letter)(character) | (letter)((subscript) + 1) << 8)

size_t gf2n_word_length(reader *in)
{
    const char *word = in->text + gf2n_reader_mark(in);
    size_t length = 0;
    while (plain_is_letter(word[length]) || (length > 0 && plain_is_digit(word[length])))
        length++;
    return length;
}

static bool is_hex_letter(letter name)
{
    return name >= 'a' && name <= 'f';
}

/* Two letters together are a product, as in xy, unless they are hex. More are a word. */
bool gf2n_letter_is_next(reader *in)
{
    const char *text = in->text + gf2n_reader_mark(in);
    return plain_is_letter(text[0]) &&
           (!plain_is_letter(text[1]) ||
            (!plain_is_letter(text[2]) &&
             !(is_hex_letter((letter)text[0]) && is_hex_letter((letter)text[1]))));
}

/* Which extension has this letter, counting from 1 at the lowest; or 0. */
static size_t height_of(const evaluator *e, letter name)
{
    size_t height = e->letters.count;
    if (height > 0 && e->letters.of[height - 1] == 0 && name == 'x' && !reads_modulus(e))
        return height;
    while (height > 0 && e->letters.of[height - 1] != name)
        height--;
    return height;
}

/* Digits right after it are a subscript, unless they may be a power as it is copied from a PDF. */
static letter take_letter(const evaluator *e, reader *in, bool digits_may_be_power)
{
    const letter bare = (unsigned char)in->text[in->at++];
    const bool has_underscore = in->text[in->at] == '_';
    size_t end = in->at + has_underscore;
    uint32_t subscript = 0;

    if (!plain_is_digit(in->text[end]))
        return bare;
    for (; plain_is_digit(in->text[end]) && subscript <= MAX_SUBSCRIPT; end++)
        subscript = 10 * subscript + (uint32_t)(in->text[end] - '0');
    const letter name = subscripted(bare, subscript);
    if (digits_may_be_power && !has_underscore && !e->has_subscripts && height_of(e, name) == 0)
        return bare;
    in->at = end;
    return name;
}

/* Looking ahead for letters */

typedef struct {
    reader in;
    const char *stops;   /* outside brackets */
    bool skips_elements; /* the operands of such as inv(), where no variable can be */
    size_t depth, skipped_depth;
} letter_scan;

/* 0 at the end. */
static letter next_letter(const evaluator *e, letter_scan *scan, bool digits_may_be_power)
{
    reader *in = &scan->in;
    for (char next; (next = gf2n_reader_peek(in)) != '\0';) {
        if (scan->depth == 0 && strchr(scan->stops, next) != NULL)
            break;
        if (gf2n_letter_is_next(in)) {
            const letter name = take_letter(e, in, digits_may_be_power);
            if (scan->skipped_depth == 0)
                return name;
        } else if (plain_is_letter(next)) {
            const size_t length = gf2n_word_length(in);
            const operation *op = gf2n_find_operation(in->text + in->at, length);
            in->at += length;
            if (scan->skips_elements && scan->skipped_depth == 0 && op != NULL &&
                op->required > 0 && op->operands[0]->kind != A_POLYNOMIAL)
                scan->skipped_depth = scan->depth + 1;
        } else if (plain_is_digit(next)) {
            gf2n_read_numeral(in, false);
        } else {
            in->at += next == '{' ? strcspn(in->text + in->at, "}") : 1;
            scan->depth += next == '(' || next == '[';
            if ((next == ')' || next == ']') && scan->depth-- == scan->skipped_depth)
                scan->skipped_depth = 0;
        }
    }
    return 0;
}

/* The variable */

/* By custom, a later extension's variable has a letter of a higher rank. */
static int rank_of(letter name)
{
    return name == 'y' || name == 'z' ? 3 : name == 'x' ? 2 : name >= 's' && name <= 'w' ? 1 : 0;
}

/* Among two letters or more, in the order written. 0 if there is any doubt. */
static letter pick_variable(evaluator *e, const letter *seen, size_t count)
{
    letter best = 0, rival = 0; /* the new letters of the highest ranks */
    bool has_x = false;
    for (size_t i = 0; i < count; i++) {
        if (seen[i] == e->declared)
            return seen[i];
        has_x |= seen[i] == 'x';
        if (height_of(e, seen[i]) > 0)
            continue;
        const bool is_best = best == 0 || rank_of(seen[i]) > rank_of(best);
        rival = is_best ? best : seen[i];
        best = is_best ? seen[i] : best;
    }
    const size_t x_height = height_of(e, 'x');
    if (!reads_modulus(e) && has_x &&
        (best == 0 || x_height == 0 || (x_height == e->letters.count && count == 2))) {
        if (x_height > 0 && rank_of(best) > 0)
            add_note(e,
                     "x was read as the variable, and %c as the field's own x; for the reverse, "
                     "write p(%c) = before the polynomial",
                     (char)best, (char)best);
        return 'x';
    }
    if (rival != 0)
        return rank_of(best) > rank_of(rival) && (best == seen[0] || !reads_modulus(e)) ? best : 0;
    return !reads_modulus(e) || best == seen[0] || rank_of(best) >= rank_of(seen[0]) ? best : 0;
}

bool gf2n_choose_variable(evaluator *e)
{
    const letter_scan start = {*e->in, reads_modulus(e) ? ")],/[" : ")]", true, 0, 0};
    letter seen[MAX_EXTENSIONS + 2] = {0};
    size_t count = 0;

    letter_scan scan = start;
    e->has_subscripts = false;
    for (letter name; (name = next_letter(e, &scan, false)) != 0;)
        e->has_subscripts |= name > UINT8_MAX && gf2n_reader_peek(&scan.in) == '^';
    scan = start;
    for (letter name; count < COUNT_OF(seen) && (name = next_letter(e, &scan, true)) != 0;) {
        size_t i = 0;
        while (i < count && seen[i] != name)
            i++;
        seen[i] = name;
        count += i == count;
    }
    /* GF(2) has no x of its own, so there a second letter is refused when it is read. */
    e->variable = count < 2 || e->letters.count == 0 ? seen[0] : pick_variable(e, seen, count);
    return count == 0 || e->variable != 0 ||
           fail_at(e, gf2n_reader_mark(e->in), GF2N_ERROR_SYNTAX,
                   "it is unclear which letter is the variable; name it, as in %s, or write "
                   "coefficients as hex in braces",
                   reads_modulus(e) ? "aes[y]/(y^2+y+x^5)" : "p(y) = y^2+y+a^5");
}

/* Reading a letter */

bool gf2n_refuse_word(evaluator *e)
{
    reader *in = e->in;
    const size_t length = gf2n_word_length(in), start = in->at;
    const char *word = in->text + start,
               *why = "is not a function; hqctool field --help lists them";
    if (strspn(word, "0123456789abcdef") == length)
        why = "looks like hex; write 0x before it";
    else if (strspn(word + 1, "0123456789") == length - 1)
        why = "is ambiguous: write a power as x^8, and hex as 0x53";
    else if (reads_modulus(e))
        return gf2n_reader_fail(in, "a term such as x^3, {1f}x or 1");
    in->at += length;
    return fail_at(e, start, GF2N_ERROR_SYNTAX, "%s %s", reader_quote(in, start), why);
}

/* x(x+1) is a product, but K(2) and S(0x53) are calls in other programs. */
static bool check_is_no_call(evaluator *e, size_t start, letter name)
{
    letter_scan scan = {.in = *e->in, .stops = ")]"};
    if (!gf2n_reader_accept(&scan.in, "("))
        return true;
    for (letter inner; (inner = next_letter(e, &scan, true)) != 0;) {
        if (inner == name)
            return true;
    }
    return fail_at(e, start, GF2N_ERROR_SYNTAX,
                   "%s before this bracket may be a call, which has no meaning here; for a product "
                   "write '*' after it, and for an element just its number, such as 0x53",
                   reader_quote(e->in, start));
}

/* For a letter that no extension has. GAP's x_1 and Sage's z8 are clear only in a flat field. */
static bool check_may_be_top(evaluator *e, size_t start, letter name, bool is_coefficient)
{
    const size_t width = reads_modulus(e) ? e->c->modulus_width : e->c->field->degree;
    const bool is_gaps = name == subscripted('x', 1) && e->in->text[start + 1] == '_';
    if (name > UINT8_MAX && e->letters.count > 1 && (is_gaps || !is_hex_letter(name & UINT8_MAX)))
        return fail_at(e, start, GF2N_ERROR_SYNTAX,
                       "%s names no extension of this tower: x is the top one's, and the others "
                       "have the letters that the spec gives them",
                       reader_quote(e->in, start));
    if (name > UINT8_MAX && !is_gaps && name != subscripted('z', width)) {
        if (e->in->text[start + 1] == '_')
            return fail_at(e, start, GF2N_ERROR_SYNTAX, "%s is no letter of this field; write x",
                           reader_quote(e->in, start));
        e->in->at = start;
        return gf2n_refuse_word(e);
    }
    if (name == 'g')
        add_note(e, "'g' was read as x; for the least generator, write generator");
    if (!is_hex_letter(name) ||
        (is_coefficient && (e->for_top == name || gf2n_reader_peek(e->in) == '^')))
        return true;
    add_note(e, "'%c' was read as %sx; for hex, write 0x%c", (char)name,
             is_coefficient ? "the field's own " : "", (char)name);
    return !reads_modulus(e) ||
           fail_at(e, start, GF2N_ERROR_SYNTAX,
                   "'%c' is ambiguous: write {%c} for hex, or %c^1 for the base's x", (char)name,
                   (char)name, (char)name);
}

/* The x of the extension at that height. In GF(2) it is the root of x or x+1. */
static bool put_x(evaluator *e, uint64_t *out, size_t height)
{
    task *work = e->c->work;
    const gf2n_field *part = field_top_extension(e->c->field);
    if (e->c->is_syntax_only || (work->scratch == NULL && !gf2n_task_add_scratch(work)))
        return !task_failed(work);
    for (; height < e->letters.count; height++)
        part = field_top_extension(modulus_of(part)->base);
    words_clear(out, e->c->field->words);
    out[0] = modulus_of(part)->tail[0];
    if (part->degree > 1)
        gf2n_extension_x(part, out);
    gf2n_lift(e->c->field, part, out, work->scratch);
    return true;
}

bool gf2n_read_letter(evaluator *e, operand_kind kind, operand *out)
{
    reader *in = e->in;
    const size_t start = in->at, top = e->letters.count;
    const letter name = take_letter(e, in, (unsigned char)in->text[start] == e->variable);
    if (!check_is_no_call(e, start, name))
        return false;
    if (name == e->variable) {
        out->is_power = out->is_term = true;
        out->shift = out->degree = 1;
        gf2n_one(e->c->field, out->element);
        return kind == A_POLYNOMIAL ||
               fail_at(e, start, GF2N_ERROR_SYNTAX,
                       "%s is the polynomial's variable, but this takes an element",
                       reader_quote(in, start));
    }

    const size_t known = height_of(e, name), height = known > 0 ? known : top;
    const letter own = top > 0 ? e->letters.of[top - 1] : 0;
    const bool is_second =
        (height == top && e->for_top != 0 && e->for_top != name) || (top == 0 && e->variable != 0);
    if (known == 0 && !is_second && !check_may_be_top(e, start, name, e->variable != 0))
        return false;
    e->for_top = height == top ? name : e->for_top;
    e->uses_lower |= height < top;
    /* Where the extensions are told apart by their letters, any other is more likely a slip. */
    if (is_second ||
        (own != 0 && e->for_top != 0 && e->for_top != own && (e->uses_lower || reads_modulus(e))))
        return fail_at(
            e, start, GF2N_ERROR_SYNTAX,
            "%s is a second letter, and one of them names no extension in the spec; hex follows 0x",
            reader_quote(in, start));
    return put_x(e, out->element, height);
}
