#ifndef CLI_PASSPHRASE_H
#define CLI_PASSPHRASE_H

#include <stdbool.h>

enum {
    PASSPHRASE_CAPACITY = 1024
}; /* as in openssl's commands */

/*
 * Gets the passphrase of the file `owner` from a source as in openssl-passphrase-options(1), or
 * from the terminal if `source` is NULL. The caller wipes it.
 */
bool passphrase_get(char passphrase[PASSPHRASE_CAPACITY], const char *source, const char *owner);

/* The file that `source` names; NULL if it names none. */
const char *passphrase_file(const char *source);

#endif
