/* Whole files, read into memory that is wiped when freed. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    INPUT_LIMIT = 1 << 20
};

typedef struct {
    const char *name; /* for messages */
    uint8_t *data;    /* followed by a zero byte */
    size_t size;
} input;

/* NULL and "-" stand for standard input or output. */
bool is_standard_stream(const char *path);

/* Free the result even after a failure. */
bool input_read(input *file, const char *path);
void input_free(input *file);

#endif
