/* One operation of the library's table, on operands from the command line. None is secret. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "field.h"

/* Usage */

static const operation *find_operation(const char *name)
{
    return gf2n_find_operation(name, strlen(name));
}

/* Why words[1] is no operation, if the other words show it. */
static const char *likely_slip(char *const *words, size_t count)
{
    if (find_operation(words[0]) != NULL)
        return ": the spec comes first, as in 'aes mul 57 83'";
    for (size_t i = 2; i < count; i++) {
        if (find_operation(words[i]) != NULL)
            return ": the operation follows the spec, which needs quotes if it has spaces";
    }
    return strpbrk(words[1], "+*/^(0123456789") != NULL ? ": an expression follows 'eval'" : "";
}

/* The twist is an option here, and the last operand of those that take it. */
static bool takes_twist(const operation *op)
{
    const operand_role *last = op->operands[MAX_OPERANDS - 1];
    return last != NULL && strcmp(last->parameter, "twist") == 0;
}

void field_take_words(field_calculation *out, const command_syntax *usage, char *const *words,
                      size_t count, const char *twist)
{
    const operation *op = find_operation(words[1]);
    char needs[160] = "no operand";
    size_t most = 0, used = 0;
    if (op == NULL)
        options_refuse(usage, "there is no operation '%.40s'%s", words[1],
                       likely_slip(words, count));
    if (twist != NULL && !takes_twist(op))
        options_refuse(usage, "-twist is for map and unmap alone");

    for (; most + takes_twist(op) < MAX_OPERANDS && op->operands[most] != NULL; most++) {
        const operand_kind kind = op->operands[most]->kind;
        used += (size_t)snprintf(needs + used, sizeof needs - used, "%s%s%s",
                                 most == 0             ? ""
                                 : most < op->required ? " and "
                                                       : ", and perhaps ",
                                 op->operands[most]->name,
                                 kind == AN_EXPRESSION  ? ", in quotes, or -"
                                 : kind == A_POLYNOMIAL ? " in quotes"
                                                        : "");
    }
    if (count - 2 > most)
        options_refuse(usage, "%s takes %s, so '%.40s' is one argument too many", op->name, needs,
                       words[2 + most]);
    if (count - 2 < op->required)
        options_refuse(usage, "%s takes %s", op->name, needs);
    out->spec = words[0];
    out->op = op;
    out->operands[MAX_OPERANDS - 1] = twist;
    for (size_t i = 2; i < count; i++)
        out->operands[i - 2] = words[i];
}

/* Calculating */

bool field_report(const char *context, const gf2n_error *error)
{
    const bool lacks_steps = error->status == GF2N_ERROR_BUDGET &&
                             strstr(error->message, "budget of") != NULL &&
                             strstr(error->message, "steps") != NULL;
    return REPORT_FAILURE("%s%s%s", context, error->message,
                          lacks_steps ? "; -budget raises it" : "");
}

static gf2n_field *open_field(const field_calculation *asked, const char *name, const char *spec)
{
    char context[32];
    gf2n_error error;
    gf2n_field *field = gf2n_parse_with_vartime(spec, NULL, asked->budget, &error);
    snprintf(context, sizeof context, "%s: ", name);
    if (field == NULL)
        field_report(context, &error);
    return field;
}

static bool read_count(operand *out, const char *name, const char *typed)
{
    char *end;
    errno = 0;
    const long long count = strtoll(typed, &end, 10);
    gf2n_integer_set(&out->number, count < 0 ? -(uint64_t)count : (uint64_t)count);
    if (count < 0)
        gf2n_integer_negate(&out->number);
    return (end > typed && *end == '\0' && errno == 0) ||
           REPORT_FAILURE("%s '%.40s' is not a decimal number of at most 18 digits", name, typed);
}

/* `other` is the operand that is a field, if there is one. */
static bool read_operand(calculation *c, operand_reader *in, operand *out, const operand_role *role,
                         const char *typed, const gf2n_field *other)
{
    if (role->kind == A_FIELD || role->kind == AN_IMAGE)
        out->field = other;
    if (role->kind == A_POLYNOMIAL)
        return gf2n_read_poly_operand_vartime(c, out, typed) ||
               field_report(strcmp(role->name, "the polynomial") == 0 ? "the polynomial: "
                                                                      : "the second polynomial: ",
                            &c->work->error);
    if (role->kind == AN_INTEGER)
        return read_count(out, role->name, typed);
    return role->kind == A_FIELD || operand_read_hex(in, c->work, out, role, typed);
}

static bool calculate(const field_calculation *asked, calculation *c, const gf2n_field *other)
{
    const field_printer out = {.order = asked->order, .context = ""};
    operand_reader hex = {.order = asked->order};
    operand *in[MAX_OPERANDS] = {0};

    for (size_t i = 0; i < MAX_OPERANDS; i++) {
        const char *typed = asked->operands[i];
        if (typed == NULL && i > 0)
            continue;
        in[i] = gf2n_operand_new(c, AN_ELEMENT);
        if (in[i] == NULL)
            return field_report("", &c->work->error);
        if (typed != NULL && !read_operand(c, &hex, in[i], asked->op->operands[i], typed, other))
            return false;
    }
    if (!gf2n_calculate(c, asked->op, in))
        return field_report("", &c->work->error);
    if (!field_print(&out, in[0]))
        return false;
    if (hex.note[0] != '\0' || c->note[0] != '\0')
        report_error("note: %s%s", hex.note, c->note);
    return true;
}

static bool calculate_in(const gf2n_field *field, const field_calculation *asked)
{
    gf2n_field *other = NULL;
    calculation c;
    task work;
    for (size_t i = 0; i < MAX_OPERANDS; i++) {
        if (asked->operands[i] == NULL || asked->op->operands[i]->kind != A_FIELD)
            continue;
        other = open_field(asked, asked->op->operands[i]->name, asked->operands[i]);
        if (other == NULL)
            return false;
    }
    const bool done =
        gf2n_calculation_begin(&c, &work, field, asked->order) && calculate(asked, &c, other);
    gf2n_calculation_end(&c, NULL);
    gf2n_free(other);
    return done;
}

/* In digits alone */

static void note_if_decimal_modulus(const gf2n_field *field, const char *spec)
{
    const char *digits = spec + strspn(spec, " ");
    const size_t length = strspn(digits, "0123456789");
    if (length < 2 || length > 18 || digits[length + strspn(digits + length, " ")] != '\0')
        return;
    char as_octal[32], octal_choice[64] = "", degree_choice[64] = "";
    const unsigned long long number = strtoull(digits, NULL, 10);
    snprintf(as_octal, sizeof as_octal, "0o%llu", number);
    gf2n_field *octal = gf2n_parse_vartime(as_octal, NULL);
    if (octal != NULL)
        snprintf(octal_choice, sizeof octal_choice, " %s for octal,", as_octal);
    /* 283 is both a curve's degree and the modulus of AES, which people know by that number. */
    if (number <= GF2N_MAX_DEGREE && number != 283 && number != 285)
        snprintf(degree_choice, sizeof degree_choice, " sparse(%llu) for that degree,", number);
    if (octal != NULL || degree_choice[0] != '\0')
        report_error("note: the spec %llu was read as a modulus in decimal, which is %.200s: "
                     "write%s%s or 0x%llx for this modulus",
                     number, gf2n_spec(field), octal_choice, degree_choice, number);
    gf2n_free(octal);
}

bool field_calculate(const field_calculation *asked)
{
    gf2n_field *field = open_field(asked, "the spec", asked->spec);
    const bool is_eval = asked->op->required > 0 && asked->op->operands[0]->kind == AN_EXPRESSION;
    const bool done = field != NULL && (is_eval ? field_evaluate : calculate_in)(field, asked);
    if (field != NULL)
        note_if_decimal_modulus(field, asked->spec);
    gf2n_free(field);
    return done;
}
