/* The fields that have names. */
#include <stdio.h>

#include "gf2n/algebra/moduli.h"
#include "gf2n/text/grammar.h"

/* The curves are those of FIPS 186 and SEC 2. A test compares their moduli with OpenSSL's. */
static const named_field names[] = {
    {"aes", "", 8, {4, 3, 1, 0}, false},
    {"ghash", "", 128, {7, 2, 1, 0}, false},
    {"polyval", "", 128, {127, 126, 121, 0}, false},
    {"nist163", " b163 k163 sect163k1 sect163r1 sect163r2 ", 163, {7, 6, 3, 0}, false},
    {"nist233", " b233 k233 sect233k1 sect233r1 ", 233, {74, 0}, false},
    {"nist283", " b283 k283 sect283k1 sect283r1 ", 283, {12, 7, 5, 0}, false},
    {"nist409", " b409 k409 sect409k1 sect409r1 ", 409, {87, 0}, false},
    {"nist571", " b571 k571 sect571k1 sect571r1 ", 571, {10, 5, 2, 0}, false},
    {"sect113r1", " sect113r2 ", 113, {9, 0}, false},
    {"sect131r1", " sect131r2 ", 131, {8, 3, 2, 0}, false},
    {"sect193r1", " sect193r2 ", 193, {15, 0}, false},
    {"sect239k1", "", 239, {158, 0}, false},
    {"binius2", "", 2, {0}, true},
    {"binius4", "", 4, {0}, true},
    {"binius8", "", 8, {0}, true},
    {"binius16", "", 16, {0}, true},
    {"binius32", "", 32, {0}, true},
    {"binius64", "", 64, {0}, true},
    {"binius128", "", 128, {0}, true},
};

enum {
    WORD_SIZE = 24
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Letters and digits, without the spaces, hyphens and underscores among them. Cut if too long. */
static void read_word(reader *in, char word[WORD_SIZE])
{
    size_t length = 0;
    for (reader ahead = *in;; ahead.at++) {
        const char next = gf2n_reader_peek(&ahead);
        if (length > 0 && (next == '-' || next == '_'))
            continue;
        if (!plain_is_letter(next) && !plain_is_digit(next))
            break;
        if (length < WORD_SIZE - 1)
            word[length++] = next;
        in->at = ahead.at + 1;
    }
    word[length] = '\0';
}

static const named_field *find_name(const char *word)
{
    char alias[WORD_SIZE + 2];
    snprintf(alias, sizeof alias, " %s ", starts_with(word, "nist") ? word + 4 : word);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(word, names[i].name) == 0 || strstr(names[i].aliases, alias) != NULL)
            return &names[i];
    }
    return NULL;
}

static void refuse_name(reader *in, size_t start, const char *word)
{
    const char *known =
        "the names are aes, ghash, polyval, nist163 to nist571 and binius2 to "
        "binius128, and the searches sparse, smallest, random, primitive and conway";
    if (starts_with(word, "binius"))
        known = "the Binius towers are binius2, 4, 8, 16, 32, 64 and 128";
    else if (starts_with(word, "nist") || starts_with(word, "sect") || plain_is_digit(word[1]))
        known = "the binary curves' fields are nist163, nist233, nist283, nist409 and nist571, "
                "also written as B-233, K-233 or sect233r1";
    (void)reader_fail_at(in, start, GF2N_ERROR_SYNTAX, "%s is not a known name; %s",
                         reader_quote(in, start), known);
}

/* GF(2^8), GF(256) and their like */

/* The n of "2^n" or of that power's digits. 0 if the size is anything else. */
static size_t read_size(reader *in)
{
    element size;
    uint64_t n;
    if (gf2n_reader_accept(in, "2^")) {
        const char closing[] = {gf2n_reader_accept_bracket(in), '\0'};
        const bool fits = gf2n_read_decimal(in, &n);
        gf2n_reader_accept(in, closing);
        return fits && n <= GF2N_MAX_DEGREE ? (size_t)n : 0;
    }
    if (!plain_is_digit(gf2n_reader_peek(in)))
        return 0;
    const numeral number = gf2n_read_numeral(in, false);
    if (!gf2n_numeral_value(in, &number, size, GF2N_MAX_DEGREE))
        return 0;
    const size_t length = gf2n_bits_length_vartime(size, GF2N_MAX_WORDS);
    if (length == 0)
        return 0;
    bit_flip(size, length - 1);
    return words_mask_zero(size, GF2N_MAX_WORDS) ? length - 1 : 0;
}

static void refuse_size(reader *in, size_t start, size_t n)
{
    char choices[128] = "";
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].degree == n)
            used += (size_t)snprintf(choices + used, sizeof choices - used, "%s, ", names[i].name);
    }
    if (gf2n_conway_tail(n) != NULL)
        used += (size_t)snprintf(choices + used, sizeof choices - used, "conway(%zu), ", n);
    if (n <= GF2N_MAX_GROUP_DEGREE)
        snprintf(choices + used, sizeof choices - used, "primitive(%zu), ", n);
    (void)reader_fail_at(in, start, GF2N_ERROR_SYNTAX,
                         "%s is ambiguous, since it names no modulus; choose %ssparse(%zu) or a "
                         "modulus of your own",
                         reader_quote(in, start), choices, n);
}

/* Sage and galois take the modulus as an argument, as in modulus=… or irreducible_poly=…. */
static void refuse_arguments(reader *in, size_t start)
{
    const char *rest = in->text + in->at, *named = strstr(rest, "modulus");
    named = named != NULL ? named : strstr(rest, "poly");
    const char *first = named == NULL ? "" : named + strcspn(named, "=");
    first += strspn(first, "= \"'");
    const size_t length = strspn(first, "0123456789abcdefghijklmnopqrstuvwxyz^+-* ");
    const bool is_clear = strcspn(first, "0123456789") < length && length <= 100 &&
                          strchr("\"',)", first[length]) != NULL;
    (void)reader_fail_at(
        in, start, GF2N_ERROR_SYNTAX,
        "GF() takes no argument but the size; a spec is the modulus alone, %s %.*s",
        is_clear ? "so write" : "as in", is_clear ? (int)length : 100,
        is_clear ? first : "x^8+x^4+x^3+x+1 or conway(8)");
}

/* Only GF(2) and GF(4) leave no choice of modulus that matters. */
static const named_field *read_field_of_size(reader *in, size_t start)
{
    static const named_field smallest[] = {{"", "", 1, {0}, false}, {"", "", 2, {1, 0}, false}};
    const char closing[] = {gf2n_reader_accept_bracket(in), '\0'};
    const size_t n = read_size(in);
    const bool is_closed = gf2n_reader_accept(in, closing);

    if (n > 0 && !is_closed && gf2n_reader_peek(in) == ',') {
        refuse_arguments(in, start);
    } else if (n == 0) {
        in->at += is_closed ? 0 : strcspn(in->text + in->at, "/)");
        in->at += !is_closed && in->text[in->at] == ')';
        (void)reader_fail_at(in, start, GF2N_ERROR_SYNTAX,
                             "%s is not a field of 2^n elements, for an n from 1 to %d",
                             reader_quote(in, start), GF2N_MAX_DEGREE);
    } else if (n > COUNT_OF(smallest)) {
        refuse_size(in, start, n);
    } else if (is_closed || gf2n_reader_expect(in, closing[0])) {
        return &smallest[n - 1];
    }
    return NULL;
}

const named_field *gf2n_read_name(reader *in)
{
    const size_t start = gf2n_reader_mark(in);
    const char *text = in->text + start;
    if (gf2n_reader_accept(in, "gf") || gf2n_reader_accept(in, "f_") || starts_with(text, "2^"))
        return read_field_of_size(in, start);
    if (!plain_is_letter(text[0]))
        return NULL;

    char word[WORD_SIZE] = "";
    reader ahead = *in;
    read_word(&ahead, word);
    const named_field *found = find_name(word);
    /* With one letter it may be a polynomial, as b233+b74+1 is. */
    const bool is_curve = strchr("bkp", word[0]) != NULL && strlen(word) == 4 &&
                          strspn(word + 1, "0123456789") == 3 && gf2n_modulus_ends(&ahead);
    if (!is_curve && !plain_is_letter(text[1]) && (found == NULL || !plain_is_letter(word[1])))
        return NULL;
    *in = ahead;
    if (found == NULL)
        refuse_name(in, start, word);
    return found;
}
