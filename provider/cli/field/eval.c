/* "eval": one expression, or one on each line of standard input. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "field.h"
#include "system/process.h"

static bool evaluate(const gf2n_field *field, const field_calculation *asked,
                     const field_printer *out, const char *expression)
{
    calculation c;
    task work;
    const operand *result = gf2n_calculation_begin(&c, &work, field, asked->order)
                                ? gf2n_calculate_text_vartime(&c, expression)
                                : NULL;
    const bool done =
        result != NULL ? field_print(out, result) : field_report(out->context, &work.error);
    if (done && c.note[0] != '\0')
        report_error("note: %s%s", out->context, c.note);
    gf2n_calculation_end(&c, NULL);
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
static bool is_blank(char *line)
{
    task work = {.memory_limit = UINT64_MAX};
    line[strcspn(line, "#")] = '\0';
    const char *plain = gf2n_plain_text(&work, line);
    const bool blank = plain != NULL && plain[strspn(plain, " ")] == '\0';
    gf2n_task_end(&work, NULL);
    return blank;
}

/*
 * Each result is flushed, for a program that waits for it. A fault ends the run, so that no result
 * stands in the place of another, unless a person is typing.
 */
static bool evaluate_lines(const gf2n_field *field, const field_calculation *asked)
{
    line_reader *in = calloc(1, sizeof *in);
    if (in == NULL)
        return REPORT_FAILURE("out of memory");
    const bool is_typed = is_terminal(STDIN_FILENO);
    bool done = true;

    const field_printer out = {asked->order, in->context, .lists_on_one_line = true};
    while (in->ending != EOF && (done || is_typed) && !ferror(stdout)) {
        if (!read_line(in)) {
            done = false;
            break;
        }
        done &= is_blank(in->text) || evaluate(field, asked, &out, in->text);
        report_flush();
    }
    free(in);
    return done;
}

bool field_evaluate(const gf2n_field *field, const field_calculation *asked)
{
    const field_printer out = {.order = asked->order, .context = "the expression: "};
    const char *expression = asked->operands[0];
    return strcmp(expression, "-") == 0 ? evaluate_lines(field, asked)
                                        : evaluate(field, asked, &out, expression);
}
