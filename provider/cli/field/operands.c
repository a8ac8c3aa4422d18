/*
 * Operands are hex. Where one may well have been meant as something else, a note says how it was
 * read and how to write the other. A leading 0x says that hex was meant.
 */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <openssl/bn.h>

#include "field.h"
#include "gf2n/text/reader.h"

enum {
    MOST_SHOWN = 64, /* digits of one number in a message */
    NUMBER_SIZE = 2 * MOST_SHOWN
};

typedef struct {
    char *plain; /* for free() */
    const char *hex;
    size_t digits;
    bool negative;
    char quoted[QUOTE_SIZE];
} hex_operand;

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

void operand_report_note(const operand_reader *in)
{
    if (in->note[0] != '\0')
        report_error("note: %s", in->note);
}

/* Pasted spaces are dropped, and so are the braces of FIPS 197's {57}. */
static bool scan(hex_operand *out, const char *name, const char *typed, bool may_be_negative)
{
    task work = {.memory_limit = UINT64_MAX};
    char *plain = gf2n_task_detach(&work, gf2n_plain_text(&work, typed)),
         found[QUOTE_SIZE] = "the end";
    numeral number;
    *out = (hex_operand){.plain = plain};
    if (plain == NULL)
        return REPORT_FAILURE("out of memory");

    size_t start = strspn(plain, " "), end = strlen(plain);
    while (end > start && plain[end - 1] == ' ')
        end--;
    gf2n_plain_quote(out->quoted, typed, start, end);
    out->negative = may_be_negative && plain[start] == '-';
    start += out->negative;
    if (plain[start] == '{' && plain[end - 1] == '}') {
        start++;
        end--;
    }
    plain[end] = '\0';
    out->hex = plain + start;
    reader in = {.work = &work, .typed = typed, .text = plain, .at = start};
    if (gf2n_read_hex(&in, &number) && in.at == end) {
        out->digits = number.digits;
        return true;
    }

    size_t at = in.at;
    while (task_failed(&work) && at > start && reader_position(&in, at) > work.error.position)
        at--;
    const size_t position = gf2n_plain_origin(typed, at);
    const bool is_formula = plain[at] != '\0' && strchr("+*/^(x", plain[at]) != NULL;
    if (typed[position] != '\0')
        gf2n_plain_quote(found, typed, at, at + 1);
    return REPORT_FAILURE("%s: at position %zu: expected a hex digit, found %s%s", name,
                          position + 1, found,
                          is_formula ? "; operands are hex, and eval takes expressions" : "");
}

static bool was_in_braces(const hex_operand *operand)
{
    return operand->hex > operand->plain && operand->hex[-1] == '{';
}

/* The digits, if the operand is nothing but binary or decimal ones, perhaps after 0b. Else NULL. */
static const char *digits_in_radix(const hex_operand *operand, int radix)
{
    const char *digits = operand->hex + (radix == 2 && strncmp(operand->hex, "0b", 2) == 0 ? 2 : 0);
    const bool is_all = digits[strspn(digits, radix == 2 ? "01 " : "0123456789")] == '\0';
    return is_all && *digits != '\0' && !was_in_braces(operand) ? digits : NULL;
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
static bool may_be_binary(char out[NUMBER_SIZE], const hex_operand *operand, size_t most_bits)
{
    const char *digits = digits_in_radix(operand, 2);
    if (digits == NULL || operand->digits < 3)
        return false;
    const int bits = as_hex(out, digits, 2), least = digits == operand->hex ? 2 : 0;
    return bits >= least && (size_t)bits <= most_bits;
}

static void note_if_binary(operand_reader *in, const char *name, const hex_operand *operand,
                           size_t most_bits)
{
    char other[NUMBER_SIZE];
    if (may_be_binary(other, operand, most_bits))
        add_note(in, "%s, %s, was read as hex: write %s for binary, or 0x before it for hex", name,
                 operand->quoted, other);
}

/* Zeros are added in front, and in these orders that is where the low bytes are. */
static void note_if_short(operand_reader *in, const char *name, const hex_operand *operand,
                          size_t size)
{
    const size_t typed = (operand->digits + 1) / 2;
    uint8_t bytes[MOST_SHOWN / 2] = {0};
    char other[NUMBER_SIZE];
    if (typed == size || operand->hex[strspn(operand->hex, "0x: ")] == '\0' || typed > size)
        return;
    if (size > sizeof bytes || !gf2n_number_from_hex_vartime(bytes, typed, operand->hex, NULL)) {
        snprintf(other, sizeof other, "%zu zeros after it", 2 * (size - typed));
    } else {
        for (size_t i = 0; i < size; i++)
            snprintf(other + 2 * i, 3, "%02x", bytes[i]);
    }
    add_note(in,
             "%s, %s, is short, and was read with zeros before it, as the last of %zu bytes in %s "
             "order: write %s for the first",
             name, operand->quoted, size, in->order == GF2N_GCM ? "gcm" : "le", other);
}

static bool refuse_element(const gf2n_field *field, const char *name, const hex_operand *operand,
                           const gf2n_error *error)
{
    char other[NUMBER_SIZE];
    const char *decimal = digits_in_radix(operand, 10), *meant = NULL;
    if (may_be_binary(other, operand, gf2n_degree(field)))
        meant = "binary";
    else if (decimal != NULL && (size_t)as_hex(other, decimal, 10) <= gf2n_degree(field))
        meant = "decimal";
    if (meant == NULL)
        return REPORT_FAILURE("%s: %s", name, error->message);
    return REPORT_FAILURE("%s: %s; %s was read as hex: write %s for %s", name, error->message,
                          operand->quoted, other, meant);
}

bool operand_read_element(operand_reader *in, const gf2n_field *field, uint64_t *out,
                          const char *name, const char *typed)
{
    const size_t size = gf2n_bytes(field);
    hex_operand operand;
    gf2n_error error;
    bool read = scan(&operand, name, typed, false);

    if (read && !gf2n_from_hex_vartime(field, out, operand.hex, in->order, &error))
        read = in->order == GF2N_BIG_ENDIAN ? refuse_element(field, name, &operand, &error)
                                            : REPORT_FAILURE("%s: %s", name, error.message);
    /* A long element with all its digits is most likely one that was printed. */
    if (read && in->order == GF2N_BIG_ENDIAN && (operand.digits != 2 * size || size <= 4))
        note_if_binary(in, name, &operand, gf2n_degree(field));
    if (read && in->order != GF2N_BIG_ENDIAN)
        note_if_short(in, name, &operand, size);
    gf2n_object_free(operand.plain);
    return read;
}

static bool to_number(operand_number *out, const hex_operand *operand)
{
    gf2n_error error;
    out->negative = operand->negative;
    out->size = (operand->digits + 1) / 2;
    out->bytes = malloc(out->size);
    if (out->bytes == NULL)
        return REPORT_FAILURE("out of memory");
    return gf2n_number_from_hex_vartime(out->bytes, out->size, operand->hex, &error) ||
           REPORT_FAILURE("%s", error.message);
}

bool operand_read_bytes(operand_reader *in, operand_number *out, const char *name,
                        const char *typed)
{
    hex_operand operand;
    *out = (operand_number){0};
    const bool read = scan(&operand, name, typed, false) && to_number(out, &operand);
    if (read && in->order == GF2N_BIG_ENDIAN)
        note_if_binary(in, name, &operand, SIZE_MAX);
    gf2n_object_free(operand.plain);
    return read;
}

static void note_if_decimal(operand_reader *in, const hex_operand *operand, const char *digits)
{
    const char *sign = operand->negative ? "-" : "";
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

bool operand_read_exponent(operand_reader *in, operand_number *out, const char *typed)
{
    hex_operand operand;
    *out = (operand_number){0};
    const bool read = scan(&operand, "the exponent", typed, true) && to_number(out, &operand);
    if (read) {
        out->negative &= operand.hex[strspn(operand.hex, "0x: ")] != '\0';
        if (digits_in_radix(&operand, 10) != NULL)
            note_if_decimal(in, &operand, operand.hex);
        else
            note_if_binary(in, "the exponent", &operand, SIZE_MAX);
    }
    gf2n_object_free(operand.plain);
    return read;
}
