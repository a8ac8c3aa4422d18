#include "options.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_SECONDS = 3600,
    MAX_OPTIONS = 16, /* of one command */
    /* What getopt returns: for an operand, for help, and for the command's first option. */
    OPERAND = 1,
    HELP = 256,
    FIRST_OPTION
};

void options_refuse(const command_syntax *usage, const char *format, ...)
{
    char message[512];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    report_error("%s; see 'hqctool %s --help'", message, usage->command);
    exit(EXIT_USAGE);
}

static _Noreturn void print_help(const command_syntax *usage)
{
    printf("Usage: hqctool %s %s\n\n%s\n\n", usage->command, usage->synopsis, usage->description);
    for (const command_option *o = usage->options; o->name != NULL; o++)
        printf("  -%s %-*s %s\n", o->name, 18 - (int)strlen(o->name),
               o->placeholder != NULL ? o->placeholder : "", o->help);
    exit(report_exit_status(EXIT_SUCCESS));
}

/* Where the option's next value goes. */
static const char **free_slot(const command_syntax *usage, const command_option *option)
{
    const bool repeats = option->placeholder != NULL && strstr(option->placeholder, "...") != NULL;
    const char **slot = option->value;

    if (!repeats && *slot != NULL)
        options_refuse(usage, "-%s is given twice", option->name);
    while (*slot != NULL)
        slot++;
    if (slot == option->value + OPTIONS_MAX_REPEATS)
        options_refuse(usage, "-%s is given more than %d times", option->name, OPTIONS_MAX_REPEATS);
    return slot;
}

/* `code` is getopt's answer to the argument `word`. */
static void take_option(const command_syntax *usage, int code, const char *word)
{
    const char *name = word + (word[1] == '-' ? 2 : 1);
    const size_t length = strcspn(name, "=");
    const int index = (code == '?' || code == ':' ? optopt : code) - FIRST_OPTION;

    if (code == HELP)
        print_help(usage);
    /* getopt takes any unique prefix, which would make encap read -in as -inkey. */
    if (index < 0 || strlen(usage->options[index].name) != length)
        options_refuse(usage, "%s has no option -%.*s", usage->command, (int)length, name);

    const command_option *found = &usage->options[index];
    const char **slot = free_slot(usage, found);
    if (code == '?')
        options_refuse(usage, "-%s takes no value", found->name);
    if (found->placeholder != NULL && (code == ':' || optarg[0] == '\0'))
        options_refuse(usage, "-%s needs %.*s after it", found->name,
                       (int)strcspn(found->placeholder, "."), found->placeholder);
    *slot = found->placeholder != NULL ? optarg : "";
}

static void take_operand(const command_syntax *usage, char **operands, size_t *count, char *word)
{
    if (*count == usage->most_operands)
        options_refuse(usage, "'%s' is one argument too many", word);
    operands[(*count)++] = word;
}

static bool is_signed_operand(const struct option *known, const char *word)
{
    if (word[0] != '-' || word[1] == '-')
        return false;
    const size_t length = strcspn(++word, "=");
    for (; known->name != NULL; known++) {
        if (strlen(known->name) == length && strncmp(word, known->name, length) == 0)
            return false;
    }
    return length < 3 || strspn(word, "abcdef") == length ||
           strspn(word, "abcdefghijklmnopqrstuvwxyz") < length;
}

static size_t parse(const command_syntax *usage, int argc, char **argv, bool takes_signs)
{
    struct option known[2 + MAX_OPTIONS + 1] = {{"help", no_argument, NULL, HELP},
                                                {"h", no_argument, NULL, HELP}};
    size_t count = 0;

    for (int i = 0; i < MAX_OPTIONS && usage->options[i].name != NULL; i++) {
        const command_option *o = &usage->options[i];
        known[2 + i] =
            (struct option){o->name, o->placeholder != NULL ? required_argument : no_argument, NULL,
                            FIRST_OPTION + i};
    }
    /* "-" has getopt return operands in their order, and ":" leaves the messages to us. */
    while (optind < argc) {
        const int at = optind;
        if (takes_signs && count > 0 && is_signed_operand(known, argv[at])) {
            take_operand(usage, argv, &count, argv[optind++]);
            continue;
        }
        const int code = getopt_long_only(argc, argv, "-:", known, NULL);
        if (code == -1)
            break;
        if (code == OPERAND)
            take_operand(usage, argv, &count, optarg);
        else
            take_option(usage, code, argv[at]);
    }
    while (optind < argc) /* after "--" */
        take_operand(usage, argv, &count, argv[optind++]);
    return count;
}

size_t options_parse(const command_syntax *usage, int argc, char **argv)
{
    return parse(usage, argc, argv, false);
}

size_t options_parse_signed(const command_syntax *usage, int argc, char **argv)
{
    return parse(usage, argc, argv, true);
}

double options_seconds(const command_syntax *usage, const char *text, double otherwise)
{
    if (text == NULL)
        return otherwise;

    char *end;
    const double seconds = strtod(text, &end);
    if (*end != '\0' || !(seconds > 0 && seconds <= (double)MAX_SECONDS))
        options_refuse(usage, "'%s' is not a number of seconds above 0 and up to %d", text,
                       MAX_SECONDS);
    return seconds;
}

size_t options_count(const command_syntax *usage, const char *text, size_t most, size_t otherwise)
{
    if (text == NULL)
        return otherwise;

    char *end;
    const long long count = strtoll(text, &end, 10);
    if (*end != '\0' || count < 1 || (unsigned long long)count > most)
        options_refuse(usage, "'%s' is not a whole number from 1 to %zu", text, most);
    return (size_t)count;
}
