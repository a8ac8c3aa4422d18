#include "encoding.h"

#include <ctype.h>
#include <string.h>

#include "base/compiler.h"
#include "base/ct.h"

/* Groups of bits */

/* Cuts bytes into digits of `width` bits, the last filled with zeros. Returns their number. */
static size_t split(uint8_t *digits, unsigned width, const uint8_t *data, size_t size)
{
    const uint32_t mask = (1U << width) - 1;
    uint32_t window = 0;
    unsigned held = 0;
    size_t count = 0;

    for (size_t i = 0; i < size; i++) {
        window = window << 8 | data[i];
        for (held += 8; held >= width; held -= width)
            digits[count++] = (uint8_t)(window >> (held - width) & mask);
    }
    if (held > 0)
        digits[count++] = (uint8_t)(window << (width - held) & mask);
    return count;
}

/* The inverse, in place. Returns zero only if split() gives these very digits. */
static uint64_t join(uint8_t *digits, size_t count, unsigned width, size_t *size)
{
    uint32_t window = 0;
    unsigned held = 0;

    *size = 0;
    for (size_t i = 0; i < count; i++) {
        window = window << width | digits[i];
        held += width;
        if (held >= 8) {
            held -= 8;
            digits[(*size)++] = (uint8_t)(window >> held);
        }
    }
    return (window & ((1U << held) - 1)) | (held >= width);
}

static bool is_faulty(uint64_t fault)
{
    uint64_t mask = ct_mask_nonzero(fault);

    CT_DECLASSIFY(&mask, sizeof(mask), "a text that is not well formed gets an error");
    return mask != 0;
}

/* Base64 */

/* The alphabet, as runs of characters and the digits at which they start. */
static const struct {
    uint8_t character, digit, count;
} runs[] = {{'A', 0, 26}, {'a', 26, 26}, {'0', 52, 10}, {'+', 62, 1}, {'/', 63, 1}};

static uint64_t mask_in_run(uint64_t value, uint64_t first, uint64_t count)
{
    return ~ct_mask_less(value, first) & ct_mask_less(value, first + count);
}

size_t base64_encode(char *text, const uint8_t *data, size_t size)
{
    const size_t length = split((uint8_t *)text, 6, data, size);

    for (size_t i = 0; i < length; i++) {
        const uint64_t digit = (uint8_t)text[i];
        uint64_t character = 0;

        for (size_t r = 0; r < COUNT_OF(runs); r++)
            character |= mask_in_run(digit, runs[r].digit, runs[r].count) &
                         (digit - runs[r].digit + runs[r].character);
        text[i] = (char)character;
    }
    return length;
}

bool base64_decode(uint8_t *data, size_t *size, const char *text, size_t length)
{
    uint64_t fault = 0;

    for (size_t i = 0; i < length; i++) {
        const uint64_t character = (uint8_t)text[i];
        uint64_t digit = 0, found = 0;

        for (size_t r = 0; r < COUNT_OF(runs); r++) {
            const uint64_t mask = mask_in_run(character, runs[r].character, runs[r].count);

            digit |= mask & (character - runs[r].character + runs[r].digit);
            found |= mask;
        }
        data[i] = (uint8_t)digit;
        fault |= ~found;
    }
    return !is_faulty(fault | join(data, length, 6, size));
}

/* Bech32: the prefix, "1", the data in digits of 5 bits, and six digits of checksum */

enum {
    CHECKSUM_DIGITS = 6
};

static const char *alphabet_for(const char *prefix)
{
    return isupper((uint8_t)prefix[0]) ? "QPZRY9X8GF2TVDW0S3JN54KHCE6MUA7L"
                                       : "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
}

/* remainder·x + digit, modulo the BCH code's generator over GF(32). */
static uint32_t absorb(uint32_t remainder, uint32_t digit)
{
    static const uint32_t multiples[] = {0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd,
                                         0x2a1462b3};
    uint32_t next = (remainder & 0x1ffffff) << 5 ^ digit;

    for (unsigned i = 0; i < COUNT_OF(multiples); i++)
        next ^= (uint32_t)ct_mask_bit(remainder >> (25 + i)) & multiples[i];
    return next;
}

/* BIP 173's polymod of the prefix, in lower case, and the digits. A whole text gives 1. */
static uint32_t polymod(const char *prefix, const uint8_t *digits, size_t count)
{
    uint32_t remainder = 1;

    for (const char *at = prefix; *at != '\0'; at++)
        remainder = absorb(remainder, (uint32_t)tolower((uint8_t)*at) >> 5);
    remainder = absorb(remainder, 0);
    for (const char *at = prefix; *at != '\0'; at++)
        remainder = absorb(remainder, (uint32_t)tolower((uint8_t)*at) & 31);
    for (size_t i = 0; i < count; i++)
        remainder = absorb(remainder, digits[i]);
    return remainder;
}

size_t bech32_encode(char *text, const char *prefix, const uint8_t *data, size_t size)
{
    const char *alphabet = alphabet_for(prefix);
    const size_t start = strlen(prefix) + 1;
    uint8_t *digits = (uint8_t *)text + start;
    const size_t count = split(digits, 5, data, size) + CHECKSUM_DIGITS;

    memcpy(text, prefix, start);
    text[start - 1] = '1';
    memset(digits + count - CHECKSUM_DIGITS, 0, CHECKSUM_DIGITS);
    const uint32_t checksum = polymod(prefix, digits, count) ^ 1;
    for (unsigned i = 0; i < CHECKSUM_DIGITS; i++)
        digits[count - 1 - i] = (uint8_t)(checksum >> 5 * i & 31);

    for (size_t i = 0; i < count; i++) {
        uint64_t character = 0;

        for (uint64_t digit = 0; digit < 32; digit++)
            character |= ct_mask_equal(digits[i], digit) & (uint8_t)alphabet[digit];
        digits[i] = (uint8_t)character;
    }
    return start + count;
}

static bool has_prefix(const char *text, size_t length, const char *prefix)
{
    const size_t end = strlen(prefix);

    if (length <= end || text[end] != '1')
        return false;
    int (*to_case)(int) = isupper((uint8_t)text[0]) ? toupper : tolower;
    for (size_t i = 0; i < end; i++)
        if (text[i] != to_case((uint8_t)prefix[i]))
            return false;
    return true;
}

bech32_status bech32_decode(uint8_t *data, size_t *size, const char *prefix, const char *text,
                            size_t length)
{
    if (!has_prefix(text, length, prefix))
        return BECH32_OTHER_PREFIX;

    const char *alphabet = alphabet_for(text);
    const size_t start = strlen(prefix) + 1, count = length - start;
    uint64_t unknown = 0;

    for (size_t i = 0; i < count; i++) {
        uint64_t value = 0, found = 0;

        for (uint64_t digit = 0; digit < 32; digit++) {
            const uint64_t mask = ct_mask_equal((uint8_t)text[start + i], (uint8_t)alphabet[digit]);

            value |= mask & digit;
            found |= mask;
        }
        data[i] = (uint8_t)value;
        unknown |= ~found;
    }
    if (is_faulty(unknown))
        return BECH32_BAD_CHARACTER;
    if (count < CHECKSUM_DIGITS || is_faulty(polymod(prefix, data, count) ^ 1))
        return BECH32_BAD_CHECKSUM;
    return is_faulty(join(data, count - CHECKSUM_DIGITS, 5, size)) ? BECH32_BAD_PADDING : BECH32_OK;
}
