#include "host/der.h"

#include <string.h>

enum {
    TAG_ATTRIBUTES = 0xa0, /* [0] IMPLICIT SET */
    LONG_FORM = 0x80,      /* plus the number of bytes of the length */
};

static void note_fault(const char **fault, bool is_faulty, const char *text)
{
    if (is_faulty && *fault == NULL)
        *fault = text;
}

/* As many of `size` bytes as there are. */
static byte_span take_bytes(byte_span *from, size_t size, const char **fault)
{
    const byte_span taken = {from->data, size < from->size ? size : from->size};

    note_fault(fault, taken.size < size, "is cut short");
    *from = (byte_span){from->data + taken.size, from->size - taken.size};
    return taken;
}

static size_t take_byte(byte_span *from, const char **fault)
{
    const byte_span taken = take_bytes(from, 1, fault);

    return taken.size > 0 ? taken.data[0] : 0;
}

/* A length that cannot be read stands for all that is left. */
static size_t take_length(byte_span *from, const char **fault)
{
    size_t length = take_byte(from, fault);

    if (length < LONG_FORM)
        return length;
    const size_t count = length - LONG_FORM;
    if (count == 0 || count > 2) {
        note_fault(fault, true, "has a length that is indefinite, padded, or over 65535");
        (void)take_bytes(from, count, fault);
        return from->size;
    }
    length = take_byte(from, fault);
    if (count == 2)
        length = length << 8 | take_byte(from, fault);
    note_fault(fault, length < (count == 2 ? 0x100 : LONG_FORM),
               "has a length in more bytes than DER allows");
    return length;
}

static bool take_tag(byte_span *from, uint8_t tag, const char **fault)
{
    return from->size > 0 && from->data[0] == tag && take_byte(from, fault) == tag;
}

/* The contents of the next element; absent if that has another tag. */
static byte_span take_element(byte_span *from, uint8_t tag, const char **fault)
{
    if (!take_tag(from, tag, fault))
        return (byte_span){0};
    const size_t length = take_length(from, fault);
    return take_bytes(from, length, fault);
}

byte_span der_unwrap(byte_span from, uint8_t tag)
{
    const char *fault = NULL;
    const byte_span contents = take_element(&from, tag, &fault);

    return fault == NULL && from.size == 0 ? contents : (byte_span){0};
}

/* A BIT STRING starts with the number of bits that its last byte leaves unused. */
static byte_span take_public_key(byte_span *from, uint8_t tag, const char **fault)
{
    byte_span bits = take_element(from, tag, fault);

    note_fault(fault, bits.data != NULL && take_byte(&bits, fault) != 0,
               "has a public key that is not whole bytes");
    return bits;
}

der_key der_read_key(byte_span file, bool is_private)
{
    der_key key = {0};
    const char **fault = &key.fault;
    byte_span rest = file;

    if (!take_tag(&rest, DER_SEQUENCE, fault))
        return (der_key){.fault = "is no SEQUENCE"};
    const size_t length = take_length(&rest, fault);
    key.size = file.size - rest.size + length;
    byte_span fields = take_bytes(&rest, length, fault);

    const byte_span version = take_element(&fields, DER_INTEGER, fault);
    if ((version.data != NULL) != is_private)
        return (der_key){.fault = "has the other half"};
    note_fault(fault, is_private && (version.size != 1 || version.data[0] > 1),
               "has a PKCS#8 version other than 0 or 1");

    byte_span identifier = take_element(&fields, DER_SEQUENCE, fault);
    key.oid = take_element(&identifier, DER_OID, fault);
    note_fault(fault, key.oid.data == NULL, "names no algorithm");
    note_fault(fault, identifier.size > 0, "has algorithm parameters, which must be absent");

    if (is_private) {
        key.private_key = take_element(&fields, DER_OCTET_STRING, fault);
        (void)take_element(&fields, TAG_ATTRIBUTES, fault);
    }
    key.public_key = take_public_key(&fields, is_private ? DER_TAGGED + 1 : DER_BIT_STRING, fault);
    note_fault(fault, (is_private ? key.private_key : key.public_key).data == NULL,
               "lacks the string that holds the key");
    note_fault(fault, fields.size > 0, "has more fields than its structure allows");
    return key;
}

uint8_t *der_prepend(uint8_t **start, const void *bytes, size_t size)
{
    *start -= size;
    if (bytes != NULL)
        memcpy(*start, bytes, size);
    return *start;
}

void der_wrap(uint8_t **start, uint8_t tag, const uint8_t *end)
{
    const size_t length = (size_t)(end - *start);

    *--*start = (uint8_t)length;
    if (length > 0xff)
        *--*start = (uint8_t)(length >> 8);
    if (length >= LONG_FORM)
        *--*start = length > 0xff ? LONG_FORM + 2 : LONG_FORM + 1;
    *--*start = tag;
}

void der_prepend_element(uint8_t **start, uint8_t tag, const void *contents, size_t size)
{
    der_wrap(start, tag, der_prepend(start, contents, size) + size);
}
