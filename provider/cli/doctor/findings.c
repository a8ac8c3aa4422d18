/*
 * Doctor's report. As text, a finding is a verdict, a topic and a sentence, in columns. As JSON:
 *
 *     {"findings": [{"verdict", "topic", "text", "remedies": [...], "names": [...]}], "faults": N}
 */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "doctor.h"
#include "json.h"

enum {
    VERDICT_WIDTH = 6,
    TOPIC_WIDTH = 11,
    MARGIN = VERDICT_WIDTH + TOPIC_WIDTH,
    LINE_WIDTH = 96
};

static bool as_json;
static size_t faults;
static size_t column; /* of an unfinished line of names */
static enum {
    NO_FINDING,
    IN_REMEDIES,
    IN_NAMES
} position;

void findings_begin(bool json)
{
    as_json = json;
    if (!as_json)
        return;
    json_begin_object(NULL);
    json_begin_array("findings");
}

static void begin_names(void)
{
    if (as_json && position == IN_REMEDIES) {
        json_end_array();
        json_begin_array("names");
    }
    position = IN_NAMES;
}

static void end_line_of_names(void)
{
    if (column > 0)
        putchar('\n');
    column = 0;
}

static void end_finding(void)
{
    if (as_json && position != NO_FINDING) {
        begin_names();
        json_end_array();
        json_end_object();
    }
    end_line_of_names();
}

static PRINTF_FORMAT(2, 0) void print_json_text(const char *key, const char *format,
                                                va_list arguments)
{
    static char text[3 * PATH_MAX];

    vsnprintf(text, sizeof(text), format, arguments);
    json_text(key, text);
}

static PRINTF_FORMAT(3, 0) void print_line(const char *verdict, const char *topic,
                                           const char *format, va_list arguments)
{
    printf("%-*s%-*s", VERDICT_WIDTH, verdict, TOPIC_WIDTH, topic);
    report_vprint(format, arguments);
    putchar('\n');
    /* A module that refuses to load says why on stderr; keep that line in its place. */
    report_flush();
}

static PRINTF_FORMAT(3, 0) void print_finding(const char *verdict, const char *topic,
                                              const char *format, va_list arguments)
{
    end_finding();
    position = IN_REMEDIES;
    if (!as_json) {
        print_line(verdict, topic, format, arguments);
        return;
    }
    json_begin_object(NULL);
    json_text("verdict", verdict);
    json_text("topic", topic);
    print_json_text("text", format, arguments);
    json_begin_array("remedies");
}

void finding_ok(const char *topic, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_finding("ok", topic, format, arguments);
    va_end(arguments);
}

void finding_note(const char *topic, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print_finding("note", topic, format, arguments);
    va_end(arguments);
}

void finding_fault(const char *topic, const char *format, ...)
{
    va_list arguments;

    faults++;
    va_start(arguments, format);
    print_finding(as_json ? "fault" : "FAULT", topic, format, arguments);
    va_end(arguments);
}

void finding_remedy(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (as_json)
        print_json_text(NULL, format, arguments);
    else
        print_line("", "  to mend:", format, arguments);
    va_end(arguments);
}

void finding_list(const char *word)
{
    begin_names();
    if (as_json) {
        json_text(NULL, word);
        return;
    }
    if (column + 1 + strlen(word) > LINE_WIDTH)
        end_line_of_names();

    const int indent = column == 0 ? MARGIN : 1;
    report_print("%*s%s", indent, "", word);
    column += (size_t)indent + strlen(word);
}

size_t finding_fault_count(void)
{
    return faults;
}

void findings_end(void)
{
    end_finding();
    if (!as_json) {
        printf("\n%zu fault%s.\n", faults, faults == 1 ? "" : "s");
        return;
    }
    json_end_array();
    json_integer("faults", (long long)faults);
    json_end_object();
}
