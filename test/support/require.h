/* For the checks that are plain programs, which stop at their first finding. */
#ifndef SUPPORT_REQUIRE_H
#define SUPPORT_REQUIRE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Unless the condition holds, prints the message and ends the program. */
#define REQUIRE(condition, ...)           \
    do {                                  \
        if (!(condition)) {               \
            fprintf(stderr, __VA_ARGS__); \
            fputc('\n', stderr);          \
            exit(EXIT_FAILURE);           \
        }                                 \
    } while (false)

static inline void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    REQUIRE(memory != NULL, "cannot allocate %zu bytes", size);
    return memory;
}

#endif
