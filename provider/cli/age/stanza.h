/*
 * The messages between age and a plugin. Each is a stanza: "-> " and a line of words, then a body
 * in lines of 64 base64 characters, of which the last is shorter and may be empty.
 */
#ifndef CLI_AGE_STANZA_H
#define CLI_AGE_STANZA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Our longest line, a recipient, has 12 kB, and our longest stanza 20 kB. */
enum {
    STANZA_LIMIT = 1 << 20, /* with all its lines */
    SESSION_LIMIT = 64 << 20,
    STANZA_KEPT_WORDS = 3
};

typedef struct {
    const char *words[STANZA_KEPT_WORDS]; /* the first few; "" past the last */
    size_t word_count;
    uint8_t *body;
    size_t body_size;

    char *memory; /* of both */
    size_t memory_size;
} stanza;

typedef struct {
    FILE *file;
    size_t bytes, stanzas; /* read so far */
    char *text;            /* of the stanza being read */
    size_t length;
} stanza_reader;

/* Reports a failure. Free the stanza even then. */
bool stanza_read(stanza_reader *reader, stanza *next);
void stanza_free(stanza *read);

/* After a failure: passes over lines up to one that is `line`. False if the input ends first. */
bool stanza_skip_to(stanza_reader *reader, const char *line);

void stanza_reader_free(stanza_reader *reader);

/* Writes and flushes. Reports a failure. */
bool stanza_write(FILE *file, const char *words, const void *body, size_t size);

#endif
