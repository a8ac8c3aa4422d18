/* The files that a command reads and writes. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "system/files_system.h"

/* Paths */

/* NULL and "-" stand for standard input or output. */
bool file_is_standard(const char *path);

/* False, with errno set, if that is too long. */
bool path_join(char path[PATH_MAX], const char *start, const char *end);

/* -1 unless the text is the number of a descriptor. */
int file_parse_descriptor(const char *digits);

/* A file under any of its names. One that does not exist yet is known by its folder and name. */
typedef struct {
    mode_t mode; /* 0 if there is no such file, and none can be made */
    uint64_t device, inode;
    char new_name[1024];
} file_id;

/* The file at `path`, or the one behind `descriptor` if the path stands for a standard stream. */
file_id file_identify(const char *path, int descriptor);
bool file_is_same(const file_id *a, const file_id *b);

/* Whether it keeps what is written to it, unlike a pipe or a terminal. */
bool file_is_stored(const file_id *file);

/* Inputs: whole files, in memory that is wiped when freed */

enum {
    INPUT_LIMIT = 1 << 20
};

typedef struct {
    const char *name; /* for messages */
    uint8_t *data;    /* followed by a zero byte */
    size_t size;
} input;

/* Free the result even after a failure. */
bool input_read(input *file, const char *path);

/* The same for a config, which may be empty. */
bool input_read_config(input *file, const char *path);

/* The same for what an output at `path` would destroy. It is empty if nothing would be lost. */
bool input_read_replaced(input *file, const char *path);

/*
 * A copy with only printable ASCII and white space. That makes plain text of a file that was saved
 * with a byte-order mark or as UTF-16. Free it even after a failure.
 */
bool input_copy_ascii(input *text, const input *file);

void input_free(input *file);

/* Outputs */

enum {
    OUTPUT_MAX_COUNT = 2
};

typedef struct {
    const char *path;
    const uint8_t *data;
    size_t size;
    bool secret; /* its file gets mode 0600 */
    bool is_key; /* as text: a terminal takes a public one; a secret one gets 0600 even by ">" */
    bool keeps_access; /* its file must keep its owner, whole mode and extended attributes */
} output;

/*
 * Replaces all the files or none. List a secret last: the old contents of the others get a second
 * name for a moment. This must be a command's last step, since success leaves signals blocked, so
 * that none can make a failure of a command that has changed files.
 */
bool output_write_all(const output *outputs, size_t count);

#endif
