/*
 * The marked block that "hqctool enable" puts at the start or the end of a config:
 *
 *     [EOL]  "# BEGIN hqctool enable" EOL  body  "# END hqctool enable " checksum EOL
 *
 * At the end, the first EOL is the block's own. It makes a blank line, or ends a last line that had
 * no end, so that removing the block gives back every byte in either case. A block for the start
 * has none, and its body starts with BLOCK_FIRST. EOL is CRLF if the file has any. The checksum
 * shows whether someone has edited the body.
 */
#ifndef CLI_CONFIG_BLOCK_H
#define CLI_CONFIG_BLOCK_H

#include <stdbool.h>
#include <stddef.h>

#include <openssl/bio.h>

#define BLOCK_BEGIN "# BEGIN hqctool enable"
#define BLOCK_END "# END hqctool enable"
#define BLOCK_FIRST "# This block comes first, so that whatever the file sets below wins."

typedef enum {
    BLOCK_ABSENT,
    BLOCK_INTACT,
    BLOCK_EDITED,
    BLOCK_DAMAGED /* its marks are not one pair, in order */
} block_state;

typedef struct {
    block_state state;
    size_t start, end;            /* its bytes; both are 0 if it is absent or damaged */
    size_t first_line, last_line; /* of its marks; if it is damaged, the first is the stray one */
    bool is_old;                  /* of version 0.2.0's kind, which restates the file's groups */
} config_block;

/* `text` ends in a zero byte, here and below. */
config_block block_find(const char *text);

/* Where `words` first stand in the block; or NULL. */
const char *block_search(const char *text, const config_block *block, const char *words);

/* The text without the block, for OPENSSL_free; NULL if out of memory. */
char *block_remove(const char *text, const config_block *block);

/* The text with a block around `body`, whose lines end in LF; likewise. */
char *block_add(const char *text, const char *body);

/* What was written to a memory BIO, which this frees, as a string; likewise. */
char *block_take_text(BIO *memory);

#endif
