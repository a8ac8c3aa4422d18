/* "eval": one expression, or one on each line of standard input. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "field.h"
#include "gf2n/text/expression.h"
#include "gf2n/text/plain.h"

static bool print_result(const field_printer *out, const expression_result *result)
{
    char decimal[INTEGER_TEXT_SIZE];
    switch (result->kind) {
    case EXPRESSION_INTEGER:
        puts(gf2n_integer_text_vartime(decimal, sizeof decimal, &result->number));
        return true;
    case EXPRESSION_MINPOLY:
        return field_print_minpoly(out, result->element);
    case EXPRESSION_ROOTS:
        return field_print_roots(out, &result->poly);
    case EXPRESSION_FACTOR:
        return field_print_factors(out, &result->poly);
    default:
        return field_print_element(out, result->element);
    }
}

static bool evaluate(const field_printer *out, const char *expression)
{
    expression_result result;
    gf2n_error error;
    if (!gf2n_eval_vartime(out->field, &result, expression, out->order, &error))
        return REPORT_FAILURE("%s%s", out->context, error.message);
    const bool done = print_result(out, &result);
    if (result.note[0] != '\0')
        report_error("note: %s%s", out->context, result.note);
    gf2n_poly_free(&result.poly);
    return done;
}

typedef struct {
    char text[GF2N_MAX_EXPRESSION_LENGTH + 1];
    char context[32];
    size_t number;
    int ending; /* of the last line: '\n', '\r' or EOF */
} line_reader;

/* A line ends at LF, CR or both. */
static bool read_line(line_reader *in)
{
    size_t length = 0;
    int next = getchar();
    if (in->ending == '\r' && next == '\n')
        next = getchar();
    snprintf(in->context, sizeof in->context, "line %zu: ", ++in->number);

    for (; next != EOF && next != '\n' && next != '\r'; next = getchar()) {
        if (next == '\0')
            return REPORT_FAILURE(
                "%sthere is a zero byte; if the input is UTF-16, save it as UTF-8", in->context);
        if (length == GF2N_MAX_EXPRESSION_LENGTH)
            return REPORT_FAILURE("%sthe expression is longer than the limit of %d bytes",
                                  in->context, GF2N_MAX_EXPRESSION_LENGTH);
        in->text[length++] = (char)next;
    }
    in->text[length] = '\0';
    in->ending = next;
    return !ferror(stdin) || REPORT_FAILURE("cannot read standard input: %s", strerror(errno));
}

/* A comment starts at '#'. A line with nothing else prints nothing. */
static bool evaluate_line(const field_printer *out, char *line)
{
    line[strcspn(line, "#")] = '\0';
    task work = {.memory_limit = UINT64_MAX};
    const char *plain = gf2n_plain_text(&work, line);
    if (plain == NULL)
        return REPORT_FAILURE("out of memory");
    const bool is_blank = plain[strspn(plain, " ")] == '\0';
    gf2n_task_end(&work, NULL);
    return is_blank || evaluate(out, line);
}

/*
 * Each result is flushed, for a program that waits for it. A fault ends the run, so that no result
 * stands in the place of another, unless a person is typing.
 */
static bool evaluate_lines(field_printer out)
{
    line_reader *in = calloc(1, sizeof *in);
    if (in == NULL)
        return REPORT_FAILURE("out of memory");
    const bool is_typed = isatty(STDIN_FILENO);
    bool done = true;

    out.context = in->context;
    out.lists_on_one_line = true;
    while (in->ending != EOF && (done || is_typed) && !ferror(stdout)) {
        if (!read_line(in)) {
            done = false;
            break;
        }
        done &= evaluate_line(&out, in->text);
        report_flush();
    }
    free(in);
    return done;
}

bool field_evaluate(const field_printer *out, const char *expression)
{
    field_printer single = *out;
    single.context = "the expression: ";
    return strcmp(expression, "-") == 0 ? evaluate_lines(*out) : evaluate(&single, expression);
}
