/*
 * Operands are hex. Where one may well have been meant as something else, a note says how it was
 * read and how to write the other. A leading 0x says that hex was meant.
 */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <openssl/bn.h>

#include "field.h"

enum {
    MOST_SHOWN = 64, /* digits of one number in a message */
    NUMBER_SIZE = 2 * MOST_SHOWN
};

static void PRINTF_LIKE(2) add_note(operand_reader *in, const char *format, ...)
{
    size_t used = strlen(in->note);
    va_list arguments;
    if (used > 0)
        used += (size_t)snprintf(in->note + used, sizeof in->note - used, "; and ");
    va_start(arguments, format);
    vsnprintf(in->note + used, sizeof in->note - used, format, arguments);
    va_end(arguments);
}

/* The digits, if the operand is nothing but binary or decimal ones, perhaps after 0b. Else NULL. */
static const char *digits_in_radix(const hex_operand *given, int radix)
{
    const char *digits = given->hex + (radix == 2 && strncmp(given->hex, "0b", 2) == 0 ? 2 : 0);
    const bool is_all = digits[strspn(digits, radix == 2 ? "01 " : "0123456789")] == '\0';
    return is_all && *digits != '\0' && !given->in_braces ? digits : NULL;
}

/* "0x…" for the same digits in this radix. Returns the bits of that number, or -1. */
static int as_hex(char out[NUMBER_SIZE], const char *digits, int radix)
{
    BIGNUM *number = BN_new();
    bool done = number != NULL && strlen(digits) <= (size_t)(radix == 2 ? 4 : 1) * MOST_SHOWN;
    for (; done && *digits != '\0'; digits++) {
        done = *digits == ' ' || (BN_mul_word(number, (BN_ULONG)radix) &&
                                  BN_add_word(number, (BN_ULONG)(*digits - '0')));
    }
    char *hex = done ? BN_bn2hex(number) : NULL;
    const int bits = hex == NULL ? -1 : BN_num_bits(number);
    snprintf(out, NUMBER_SIZE, "0x%s", hex == NULL ? "" : hex);
    for (; *out != '\0'; out++)
        *out = to_lower(*out);
    OPENSSL_free(hex);
    BN_free(number);
    return bits;
}

/* Whether it reads as a binary number of 2 to `most_bits` bits, whose hex is then in `out`. */
static bool may_be_binary(char out[NUMBER_SIZE], const hex_operand *given, size_t most_bits)
{
    const char *digits = digits_in_radix(given, 2);
    if (digits == NULL || given->digits < 3)
        return false;
    const int bits = as_hex(out, digits, 2), least = digits == given->hex ? 2 : 0;
    return bits >= least && (size_t)bits <= most_bits;
}

static void note_if_binary(operand_reader *in, const char *name, const hex_operand *given,
                           size_t most_bits)
{
    char other[NUMBER_SIZE];
    if (may_be_binary(other, given, most_bits))
        add_note(in, "%s, %s, was read as hex: write %s for binary, or 0x before it for hex", name,
                 given->quoted, other);
}

/* Zeros are added in front, and in these orders that is where the low bytes are. */
static void note_if_short(operand_reader *in, const char *name, const hex_operand *given,
                          size_t size)
{
    const size_t typed = (given->digits + 1) / 2;
    uint8_t bytes[MOST_SHOWN / 2] = {0};
    char other[NUMBER_SIZE];
    if (typed == size || given->hex[strspn(given->hex, "0x: ")] == '\0' || typed > size)
        return;
    if (size > sizeof bytes || !gf2n_number_from_hex_vartime(bytes, typed, given->hex, NULL)) {
        snprintf(other, sizeof other, "%zu zeros after it", 2 * (size - typed));
    } else {
        for (size_t i = 0; i < size; i++)
            snprintf(other + 2 * i, 3, "%02x", bytes[i]);
    }
    add_note(in,
             "%s, %s, is short, and was read with zeros before it, as the last of %zu bytes in %s "
             "order: write %s for the first",
             name, given->quoted, size, in->order == GF2N_GCM ? "gcm" : "le", other);
}

static bool refuse_element(const gf2n_field *field, const char *name, const hex_operand *given,
                           const gf2n_error *error)
{
    char other[NUMBER_SIZE];
    const char *decimal = digits_in_radix(given, 10), *meant = NULL;
    if (may_be_binary(other, given, gf2n_degree(field)))
        meant = "binary";
    else if (decimal != NULL && (size_t)as_hex(other, decimal, 10) <= gf2n_degree(field))
        meant = "decimal";
    if (meant == NULL)
        return REPORT_FAILURE("%s: %s", name, error->message);
    return REPORT_FAILURE("%s: %s; %s was read as hex: write %s for %s", name, error->message,
                          given->quoted, other, meant);
}

static bool read_element(operand_reader *in, const gf2n_field *field, uint64_t *out,
                         const char *name, const hex_operand *given)
{
    const size_t size = gf2n_bytes(field);
    gf2n_error error;
    if (!gf2n_from_hex_vartime(field, out, given->hex, in->order, &error))
        return in->order == GF2N_BIG_ENDIAN ? refuse_element(field, name, given, &error)
                                            : REPORT_FAILURE("%s: %s", name, error.message);
    /* A long element with all its digits is most likely one that was printed. */
    if (in->order == GF2N_BIG_ENDIAN && (given->digits != 2 * size || size <= 4))
        note_if_binary(in, name, given, gf2n_degree(field));
    if (in->order != GF2N_BIG_ENDIAN)
        note_if_short(in, name, given, size);
    return true;
}

static void note_if_decimal(operand_reader *in, const hex_operand *given, const char *digits)
{
    const char *sign = given->negative ? "-" : "";
    char other[NUMBER_SIZE];
    BIGNUM *number = NULL;
    if (strspn(digits, "0") + 1 >= strlen(digits))
        return;
    char *value =
        as_hex(other, digits, 10) >= 0 && BN_hex2bn(&number, digits) ? BN_bn2dec(number) : NULL;
    if (value == NULL)
        add_note(in, "the exponent was read as hex: eval takes decimal ones");
    else
        add_note(in,
                 "the exponent %s%s was read as hex, which is %s%s: write %s%s for decimal, or "
                 "%s0x%s for hex",
                 sign, digits, sign, value, sign, other, sign, digits);
    OPENSSL_free(value);
    BN_free(number);
}

bool operand_read_hex(operand_reader *in, task *work, operand *out, const operand_role *role,
                      const char *typed)
{
    hex_operand given;
    if (!gf2n_scan_hex_vartime(work, &given, typed, role->kind == AN_EXPONENT)) {
        const char *found = work->error.position > 0 ? typed + work->error.position - 1 : "";
        return REPORT_FAILURE("%s: %s%s", role->name, work->error.message,
                              *found != '\0' && strchr("+*/^(xX", *found) != NULL
                                  ? "; operands are hex, and eval takes expressions"
                                  : "");
    }
    if (role->kind == AN_ELEMENT || role->kind == AN_IMAGE)
        return read_element(in, out->field, out->element, role->name, &given);

    out->size = (given.digits + 1) / 2;
    uint8_t *bytes = gf2n_task_allocate(work, out->size, 1);
    if (bytes == NULL || !gf2n_number_from_hex_vartime(bytes, out->size, given.hex, &work->error))
        return field_report("", &work->error);
    out->bytes = bytes;
    out->number.negative = given.negative && given.hex[strspn(given.hex, "0x: ")] != '\0';
    if (role->kind == AN_EXPONENT && digits_in_radix(&given, 10) != NULL)
        note_if_decimal(in, &given, given.hex);
    else if (role->kind == AN_EXPONENT || in->order == GF2N_BIG_ENDIAN)
        note_if_binary(in, role->name, &given, SIZE_MAX);
    return true;
}
