/* Object identifiers: their encoding, and the host's table of them. */
#ifndef PROVIDER_HOST_OID_H
#define PROVIDER_HOST_OID_H

#include "host/host.h"

enum {
    OID_TEXT_CAPACITY = 50, /* OpenSSL's decoders cut a longer OID or name short */
};

/* The contents of an OID in DER. Each byte stands for two characters of its text, or more. */
typedef struct {
    uint8_t bytes[OID_TEXT_CAPACITY / 2];
    size_t size;
} encoded_oid;

/*
 * Reads `length` characters of dotted decimal, with no stray space, dot or zero: OpenSSL forgives
 * those, but matches names to the letter. The size is zero if that fails.
 */
encoded_oid oid_encode(const char *text, size_t length);

bool oid_is_known(const host_library *host, const char *oid);

/* This does nothing if the OID or the name is taken. */
void oid_register(const host_library *host, const char *oid, const char *name);

/* What the host calls the OID. Without the default or the base provider, it cannot be asked. */
bool oid_find_name(const host_library *host, const encoded_oid *oid, char name[OID_TEXT_CAPACITY]);

#endif
