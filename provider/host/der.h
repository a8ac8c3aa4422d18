/* As much of DER as key files need. Nothing here calls the host, or loops over its input. */
#ifndef PROVIDER_HOST_DER_H
#define PROVIDER_HOST_DER_H

#include "host/host.h"

enum {
    DER_INTEGER = 0x02,
    DER_BIT_STRING = 0x03,
    DER_OCTET_STRING = 0x04,
    DER_NULL = 0x05,
    DER_OID = 0x06,
    DER_SEQUENCE = 0x30,
    DER_TAGGED = 0x80, /* [0] IMPLICIT, on a string; add 1 for [1] */
    DER_MAX_CONTENTS = 0xffff,
};

/* A SubjectPublicKeyInfo, or a PKCS#8 private key as RFC 5958 has it. */
typedef struct {
    size_t size; /* that the whole object claims, which may be more than was given */
    byte_span oid, private_key, public_key;
    const char *fault; /* NULL, or the first, in words that follow "this key" */
} der_key;

/*
 * Reads the object at the start of `file`, skipping a private key's attributes. It finds the OID
 * even in a file that is cut or has a length that is not DER, so that a decoder can tell from the
 * first bytes whether the key is its own, and can name the fault if it is.
 */
der_key der_read_key(byte_span file, bool is_private);

/* The contents of the element that is all of `from`, if it has this tag and is DER; else absent. */
byte_span der_unwrap(byte_span from, uint8_t tag);

/*
 * Writing goes from a buffer's end towards its start, so that each length is known in time.
 * *start is where the bytes so far begin, and the caller has left room before it.
 */
uint8_t *der_prepend(uint8_t **start, const void *bytes, size_t size); /* NULL only reserves */

/* Makes one element of all that has been written since *start was `end`. */
void der_wrap(uint8_t **start, uint8_t tag, const uint8_t *end);
void der_prepend_element(uint8_t **start, uint8_t tag, const void *contents, size_t size);

#endif
