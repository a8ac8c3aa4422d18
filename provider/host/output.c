#include "host/output.h"

#include <stdio.h>

#include "base/ct.h"
#include "host/memory.h"

enum {
    LABELS_ROOM = 128,
    PEM_LINE_BYTES = 48,
};

bool output_bytes(const host_library *host, OSSL_CORE_BIO *out, const void *bytes, size_t size)
{
    for (size_t done = 0, written = 0; done < size; done += written)
        if (!host->BIO_write_ex(out, (const char *)bytes + done, size - done, &written) || !written)
            return false;
    return true;
}

static bool output_and_free(const host_library *host, OSSL_CORE_BIO *out, char *text, size_t size)
{
    const bool ok = output_bytes(host, out, text, size);

    memory_free(host, text, size);
    return ok;
}

/* A-Z, a-z, 0-9, + and /. Each run of the alphabet replaces the result from its start on. */
static char base64_digit(uint64_t value)
{
    uint64_t digit = value + 'A';

    digit = ct_select(ct_mask_less(value, 26), digit, value - 26 + 'a');
    digit = ct_select(ct_mask_less(value, 52), digit, value - 52 + '0');
    digit = ct_select(ct_mask_less(value, 62), digit, '+');
    return (char)ct_select(ct_mask_less(value, 63), digit, '/');
}

bool output_pem(const host_library *host, OSSL_CORE_BIO *out, const char *label, byte_span der)
{
    char *text = memory_allocate(host, 2 * der.size + LABELS_ROOM);

    if (text == NULL)
        return false;
    char *next = text + snprintf(text, LABELS_ROOM / 2, "-----BEGIN %s-----\n", label);
    for (size_t at = 0; at < der.size; at += 3) {
        const size_t count = min_size(3, der.size - at);
        uint32_t group = 0;

        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)der.data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            *next++ = (char)(i <= count ? base64_digit(group >> (18 - 6 * i) & 63) : '=');
        if ((at + 3) % PEM_LINE_BYTES == 0 || at + 3 >= der.size)
            *next++ = '\n';
    }
    next += snprintf(next, LABELS_ROOM / 2, "-----END %s-----\n", label);
    return output_and_free(host, out, text, (size_t)(next - text));
}

static char hex_digit(uint64_t value)
{
    return (char)ct_select(ct_mask_less(value, 10), value + '0', value - 10 + 'a');
}

bool output_hex(const host_library *host, OSSL_CORE_BIO *out, const char *label, byte_span bytes)
{
    char *text = memory_allocate(host, 4 * bytes.size + LABELS_ROOM);

    if (text == NULL)
        return false;
    char *next = text + snprintf(text, LABELS_ROOM / 2, "%s:", label);
    for (size_t at = 0, line_end = 0; at < bytes.size; at++) {
        if (at == line_end) {
            next += snprintf(next, LABELS_ROOM / 2, "\n    ");
            line_end += host->major_version > 3 ? 16 : 15;
        }
        *next++ = hex_digit(bytes.data[at] >> 4);
        *next++ = hex_digit(bytes.data[at] & 15);
        *next++ = at + 1 < bytes.size ? ':' : '\n';
    }
    return output_and_free(host, out, text, (size_t)(next - text));
}
