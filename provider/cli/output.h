/* Results, written so that a failure leaves every existing file as it was. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MOST_OUTPUTS = 2
};

typedef struct {
    const char *path; /* see is_standard_stream */
    const uint8_t *data;
    size_t size;
    bool secret; /* gets mode 0600 */
} output;

bool outputs_write(const output *outputs, size_t count);

/* Also under another name, such as /dev/stdout. */
bool is_standard_output(const char *path);

/* Whether both name one regular file, which need not exist yet. */
bool is_same_file(const char *path, const char *other);

#endif
