/* One calculation in GF(2^n), as the GF2N algorithm's parameters describe it. */
#ifndef PROVIDER_GF2N_REQUEST_H
#define PROVIDER_GF2N_REQUEST_H

#include "gf2n/gf2n.h"
#include "provider.h"

typedef struct field_operation field_operation;

typedef struct {
    char *spec; /* as it was given, so that giving it again costs nothing */
    gf2n_field *field;
} field_parameter;

typedef struct {
    uint8_t *data; /* NULL until it is set */
    size_t size;
} bytes_parameter;

typedef struct {
    const provider_ctx *provider;
    field_parameter from, to;
    const field_operation *operation;
    gf2n_order order;
    size_t twist;
    bytes_parameter a, b, e;
    gf2n_map *map; /* built on first use, and dropped when what defines it changes */
} field_request;

/* Each of these reports its failure. */
bool field_request_set_operation(field_request *request, const char *name);
bool field_request_report(const field_request *request, const char *name, const gf2n_error *error);
const gf2n_field *field_request_result_field(const field_request *request);
bool field_request_run(field_request *request, uint8_t *out, size_t size);

#endif
