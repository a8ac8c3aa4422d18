#include "host/properties.h"

#include <stdlib.h>
#include <string.h>

#include "host/host.h"

#define SPACES " \t\n\v\f\r"

/* A name or a value, which points into the text. Only a quoted one keeps its case. */
typedef struct {
    const char *start;
    size_t length;
    bool is_quoted, is_number;
    long long number;
} word;

/* [?]name, [?]name=value, [?]name!=value, or -name, which only overrides a default. */
typedef struct {
    word name, value;
    bool is_optional, is_override, is_negated;
} clause;

static bool same_word(const word *a, const word *b)
{
    if (a->is_number || b->is_number)
        return a->is_number == b->is_number && a->number == b->number;
    for (size_t i = 0; i < a->length && i < b->length; i++)
        if ((a->is_quoted ? a->start[i] : lower_case(a->start[i])) !=
            (b->is_quoted ? b->start[i] : lower_case(b->start[i])))
            return false;
    return a->length == b->length;
}

static bool is_letter(char c)
{
    return lower_case(c) >= 'a' && lower_case(c) <= 'z';
}

/* Steps over `token`, if it is next, and over the spaces before and after it. */
static bool take(const char **text, const char *token)
{
    *text += strspn(*text, SPACES);
    if (strncmp(*text, token, strlen(token)) != 0)
        return false;
    *text += strlen(token);
    *text += strspn(*text, SPACES);
    return true;
}

/* Identifiers, joined by dots. */
static bool take_name(const char **text, word *name)
{
    const char *end = *text;

    do {
        if (!is_letter(*end))
            return false;
        while (is_letter(*end) || (*end >= '0' && *end <= '9') || *end == '_')
            end++;
    } while (*end++ == '.');
    *name = (word){.start = *text, .length = (size_t)(end - 1 - *text)};
    *text = end - 1;
    return true;
}

static bool take_value(const char **text, word *value)
{
    const char *start = *text;
    char *end = NULL;

    if (*start == '"' || *start == '\'') {
        const char *close = strchr(start + 1, *start);

        if (close == NULL)
            return false;
        *value = (word){start + 1, (size_t)(close - start - 1), .is_quoted = true};
        *text = close + 1;
    } else if (is_letter(*start)) {
        *value = (word){.start = start, .length = strcspn(start, SPACES ",")};
        *text += value->length;
    } else {
        /* With a sign, a number is decimal. */
        const int base = *start == '+' || *start == '-' ? 10 : 0;

        *value = (word){.is_number = true, .number = strtoll(start, &end, base)};
        *text = end;
    }
    return *text != start;
}

/* Takes the comma after it too. At the end of the text or at a fault, this leaves *text alone. */
static bool take_clause(const char **text, clause *out)
{
    const char *rest = *text;

    *out = (clause){.value = {.start = "yes", .length = 3}};
    out->is_override = take(&rest, "-");
    out->is_optional = !out->is_override && take(&rest, "?");
    if (!take_name(&rest, &out->name))
        return false;
    out->is_negated = !out->is_override && take(&rest, "!=");
    if ((out->is_negated || (!out->is_override && take(&rest, "="))) &&
        !take_value(&rest, &out->value))
        return false;
    if (take(&rest, ",") ? *rest == '\0' : *rest != '\0')
        return false;
    *text = rest;
    return true;
}

static bool find_clause(const char *text, const word *name, clause *out)
{
    while (take_clause(&text, out))
        if (same_word(&out->name, name))
            return true;
    return false;
}

bool properties_are_valid(const char *query)
{
    clause own, later;

    if (strlen(query) > PROPERTIES_MAX_LENGTH)
        return false;
    while (take_clause(&query, &own))
        if (find_clause(query, &own.name, &later))
            return false;
    return query[strspn(query, SPACES)] == '\0';
}

/* A property that is not defined is "no", and neither equals a number nor differs from one. */
static bool meets(const char *definition, const clause *wanted)
{
    clause defined;

    if (!find_clause(definition, &wanted->name, &defined)) {
        if (wanted->value.is_number)
            return false;
        defined.value = (word){.start = "no", .length = 2};
    }
    return same_word(&defined.value, &wanted->value) != wanted->is_negated;
}

/* The host reports its default query in lower case, but for what was quoted, and drops quotes. */
static int score_clauses(const char *definition, const char *query, const char *overriding,
                         bool is_default)
{
    clause wanted, other;
    int score = 0;

    while (take_clause(&query, &wanted)) {
        if (wanted.is_override || find_clause(overriding, &wanted.name, &other))
            continue;
        wanted.value.is_quoted |= is_default;
        if (meets(definition, &wanted))
            score++;
        else if (!wanted.is_optional)
            return -1;
    }
    return score;
}

int properties_score(const char *definition, const char *query, const char *defaults)
{
    const int own = score_clauses(definition, query, "", false);
    const int inherited = score_clauses(definition, defaults, query, true);

    return own < 0 || inherited < 0 ? -1 : own + inherited;
}
