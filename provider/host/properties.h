/* Property queries and definitions, as OpenSSL's property(7) describes them. */
#ifndef PROVIDER_HOST_PROPERTIES_H
#define PROVIDER_HOST_PROPERTIES_H

#include <stdbool.h>

enum {
    PROPERTIES_MAX_LENGTH = 1023,
};

/* Whether it has OpenSSL's syntax, names no property twice, and is not too long. */
bool properties_are_valid(const char *query);

/*
 * How many clauses of two valid queries a definition meets, or -1 if it fails one that is not
 * optional. Where both queries name a property, `query` overrides `defaults`.
 */
int properties_score(const char *definition, const char *query, const char *defaults);

#endif
