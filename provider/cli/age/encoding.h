/*
 * Bech32 (BIP 173, with no limit on length) and base64 with no padding, as age uses them. They
 * carry seeds and file keys, so no branch or address depends on the data. OpenSSL's base64 looks
 * its characters up in tables, and accepts forms that age forbids.
 */
#ifndef CLI_AGE_ENCODING_H
#define CLI_AGE_ENCODING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BECH32_LENGTH(prefix_length, size) ((prefix_length) + 1 + ((size)*8 + 4) / 5 + 6)

/* The encoders return the text's length, and add no zero byte. */
size_t base64_encode(char *text, const uint8_t *data, size_t size);

/* The text has the case of the prefix. */
size_t bech32_encode(char *text, const char *prefix, const uint8_t *data, size_t size);

/* The decoders need `length` bytes of room in `data`, which the caller wipes. */
bool base64_decode(uint8_t *data, size_t *size, const char *text, size_t length);

typedef enum {
    BECH32_OK,
    BECH32_OTHER_PREFIX,
    BECH32_BAD_CHARACTER, /* or one in the other case */
    BECH32_BAD_CHECKSUM,
    BECH32_BAD_PADDING
} bech32_status;

/* The text may be in either case. */
bech32_status bech32_decode(uint8_t *data, size_t *size, const char *prefix, const char *text,
                            size_t length);

#endif
