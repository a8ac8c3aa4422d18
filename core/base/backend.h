/*
 * A back end is a named set of CPU features. Each part of the core has a getter that returns its
 * best table of kernels for such a set, so a feature is used wherever it helps, by itself.
 */
#ifndef BASE_BACKEND_H
#define BASE_BACKEND_H

#include <stddef.h>

#include "base/cpu.h"

typedef struct {
    const char *name;
    unsigned features;
    cpu_registers registers; /* those of the CPU, even if the back end uses fewer */
} backend;

typedef enum {
    BACKEND_OK,
    BACKEND_UNKNOWN,
    BACKEND_UNSUPPORTED, /* by this CPU */
} backend_status;

/* The name of every back end of every architecture, slowest first; NULL past the last. */
const char *backend_name(size_t index);

/* A NULL or empty name gives the last that this CPU runs, and cannot fail. */
backend_status backend_select(backend *chosen, const char *name);

#endif
