#include "stanza.h"

#include <errno.h>
#include <string.h>

#include <openssl/crypto.h>

#include "base/bytes.h"
#include "encoding.h"
#include "report.h"

#define ARROW "-> "

enum {
    ARROW_LENGTH = sizeof(ARROW) - 1,
    LINE_CHARACTERS = 64,
    LINE_BYTES = 48
};

/* Lines are compared only with characters that no encoded secret has, such as the line end. */

static int next_character(stanza_reader *reader)
{
    return ++reader->bytes > SESSION_LIMIT ? EOF : getc(reader->file);
}

static bool refuse(const stanza_reader *reader, const char *fault)
{
    return REPORT_FAILURE("stanza %zu from age %s", reader->stanzas, fault);
}

/* Appends a line to the reader's text, without its end. */
static bool read_line(stanza_reader *reader)
{
    for (int character; (character = next_character(reader)) != '\n';) {
        if (reader->bytes > SESSION_LIMIT)
            return REPORT_FAILURE("age has sent over %d MiB", SESSION_LIMIT >> 20);
        if (character == EOF)
            return refuse(reader, ferror(reader->file) ? "cannot be read"
                                  : reader->length > 0 ? "is cut short"
                                                       : "is missing: the input ends before it");
        if (character < ' ' || character > '~')
            return refuse(reader, character == '\r' ? "has a carriage return"
                                                    : "has a byte that is not printable ASCII");
        if (reader->length == STANZA_LIMIT)
            return REPORT_FAILURE("stanza %zu from age is over %d MiB", reader->stanzas,
                                  STANZA_LIMIT >> 20);
        reader->text[reader->length++] = (char)character;
    }
    return true;
}

static bool read_body(stanza_reader *reader)
{
    size_t length;

    do {
        const size_t start = reader->length;

        if (!read_line(reader))
            return false;
        length = reader->length - start;
        if (length > 0 && reader->text[start] == ARROW[0])
            return refuse(reader, "is cut short: its body lacks a last, shorter line");
    } while (length == LINE_CHARACTERS);
    return length < LINE_CHARACTERS || refuse(reader, "has a body line of over 64 characters");
}

/* False if a word is empty. */
static bool split_words(stanza *next, char *line)
{
    for (char *word = line; word != NULL; next->word_count++) {
        char *space = strchr(word, ' ');

        if (space != NULL)
            *space++ = '\0';
        if (word[0] == '\0')
            return false;
        if (next->word_count < STANZA_KEPT_WORDS)
            next->words[next->word_count] = word;
        word = space;
    }
    return true;
}

static bool read_stanza(stanza_reader *reader, stanza *next)
{
    if (!read_line(reader))
        return false;
    const size_t body_start = reader->length;
    if (body_start < ARROW_LENGTH || memcmp(reader->text, ARROW, ARROW_LENGTH) != 0)
        return refuse(reader, "does not start with '" ARROW "'");
    if (!read_body(reader))
        return false;

    next->memory_size = reader->length;
    next->memory = OPENSSL_zalloc(next->memory_size);
    if (next->memory == NULL)
        return REPORT_FAILURE("out of memory");
    memcpy(next->memory, reader->text + ARROW_LENGTH, body_start - ARROW_LENGTH);
    next->body = (uint8_t *)next->memory + body_start;
    if (!split_words(next, next->memory))
        return refuse(reader, "has an empty argument");
    return base64_decode(next->body, &next->body_size, reader->text + body_start,
                         reader->length - body_start) ||
           refuse(reader, "has a damaged body: it is not canonical base64 with no padding");
}

bool stanza_read(stanza_reader *reader, stanza *next)
{
    *next = (stanza){.words = {"", "", ""}};
    if (reader->text == NULL && (reader->text = OPENSSL_malloc(STANZA_LIMIT)) == NULL)
        return REPORT_FAILURE("out of memory");
    reader->stanzas++;
    reader->length = 0;

    const bool ok = read_stanza(reader, next);
    OPENSSL_cleanse(reader->text, reader->length);
    return ok;
}

void stanza_free(stanza *read)
{
    OPENSSL_clear_free(read->memory, read->memory_size);
}

bool stanza_skip_to(stanza_reader *reader, const char *line)
{
    const char *expected = line; /* NULL once this line differs */

    for (int character; (character = next_character(reader)) != EOF;) {
        if (character != '\n')
            expected = expected != NULL && character != '\0' && character == *expected
                           ? expected + 1
                           : NULL;
        else if (expected != NULL && *expected == '\0')
            return true;
        else
            expected = line;
    }
    return false;
}

void stanza_reader_free(stanza_reader *reader)
{
    OPENSSL_free(reader->text);
}

bool stanza_write(FILE *file, const char *words, const void *body, size_t size)
{
    char line[LINE_CHARACTERS + 1];

    fprintf(file, ARROW "%s\n", words);
    for (size_t start = 0; start <= size; start += LINE_BYTES) {
        const size_t length =
            base64_encode(line, (const uint8_t *)body + start, min_size(size - start, LINE_BYTES));
        line[length] = '\n';
        fwrite(line, 1, length + 1, file);
    }
    OPENSSL_cleanse(line, sizeof(line));
    return (fflush(file) == 0 && !ferror(file)) ||
           REPORT_FAILURE("cannot write to age: %s", strerror(errno));
}
