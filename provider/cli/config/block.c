#include "block.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/crypto.h>

/* FNV-1a of all but the white space, which editors and line-end converters change unasked. */
static uint32_t checksum(const char *start, const char *end)
{
    uint32_t hash = 2166136261U;

    for (const char *c = start; c < end; c++)
        if (!isspace((unsigned char)*c))
            hash = (hash ^ (unsigned char)*c) * 16777619U;
    return hash;
}

static const char *next_line(const char *line)
{
    const char *end = line + strcspn(line, "\n");
    return *end == '\n' ? end + 1 : end;
}

static const char *after_byte_order_mark(const char *text)
{
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

static bool is_line_end(const char *at)
{
    at += strspn(at, " \t\r");
    return *at == '\n' || *at == '\0';
}

/* What follows the mark on this line; NULL if it is not that mark. */
static const char *after_mark(const char *line, const char *mark)
{
    line += strspn(line, " \t");
    return strncmp(line, mark, strlen(mark)) == 0 ? line + strlen(mark) : NULL;
}

/* The block starts at the line end before its mark, unless that would join two other lines. */
static const char *block_start(const char *text, const char *begin, const char *rest)
{
    if (after_mark(next_line(begin), BLOCK_FIRST) != NULL)
        return begin;

    const bool crlf = next_line(begin)[-2] == '\r';
    const char *start = begin > after_byte_order_mark(text) ? begin - 1 : begin;

    if (crlf && start > text && start[-1] == '\r')
        start--;
    return *rest != '\0' && start > text && start[-1] != '\n' ? begin : start;
}

/* Words added beside a mark are an edit too. */
static bool is_intact(const char *begin, const char *end)
{
    char *after_sum;

    return is_line_end(after_mark(begin, BLOCK_BEGIN)) &&
           strtoul(after_mark(end, BLOCK_END), &after_sum, 16) == checksum(next_line(begin), end) &&
           is_line_end(after_sum);
}

const char *block_search(const char *text, const config_block *block, const char *words)
{
    return memmem(text + block->start, block->end - block->start, words, strlen(words));
}

config_block block_find(const char *text)
{
    config_block block = {.state = BLOCK_ABSENT};
    const char *begin = NULL, *end = NULL;
    size_t number = 1;

    for (const char *line = after_byte_order_mark(text); *line != '\0';
         line = next_line(line), number++) {
        const bool begins = after_mark(line, BLOCK_BEGIN) != NULL;
        const bool ends = after_mark(line, BLOCK_END) != NULL;

        if (begins && begin == NULL) {
            begin = line;
            block.first_line = number;
        } else if (ends && begin != NULL && end == NULL) {
            end = line;
            block.last_line = number;
        } else if (begins || ends) {
            return (config_block){.state = BLOCK_DAMAGED, .first_line = number};
        }
    }
    if (begin == NULL)
        return block;
    if (end == NULL)
        return (config_block){.state = BLOCK_DAMAGED, .first_line = block.first_line};

    block.state = is_intact(begin, end) ? BLOCK_INTACT : BLOCK_EDITED;
    block.start = (size_t)(block_start(text, begin, next_line(end)) - text);
    block.end = (size_t)(next_line(end) - text);
    block.is_old = block_search(text, &block, "hqctool_1.Groups") != NULL ||
                   block_search(text, &block, "hqctool_2.Groups") != NULL;
    return block;
}

char *block_remove(const char *text, const config_block *block)
{
    char *rest = OPENSSL_strdup(text);

    if (rest != NULL)
        memmove(rest + block->start, rest + block->end, strlen(rest + block->end) + 1);
    return rest;
}

char *block_take_text(BIO *memory)
{
    char *data = NULL;
    char *text = BIO_write(memory, "", 1) == 1 && BIO_get_mem_data(memory, &data) > 0
                     ? OPENSSL_strdup(data)
                     : NULL;

    BIO_free(memory);
    return text;
}

char *block_add(const char *text, const char *body)
{
    const char *eol = strstr(text, "\r\n") != NULL ? "\r\n" : "\n";
    const bool is_first = after_mark(body, BLOCK_FIRST) != NULL;
    const char *rest = is_first ? after_byte_order_mark(text) : strchr(text, '\0');
    BIO *out = BIO_new(BIO_s_mem());
    bool ok = BIO_printf(out, "%.*s%s" BLOCK_BEGIN "%s", (int)(rest - text), text,
                         is_first ? "" : eol, eol) > 0;

    for (const char *line = body; ok && *line != '\0'; line = next_line(line))
        ok = BIO_printf(out, "%.*s%s", (int)strcspn(line, "\n"), line, eol) > 0;
    if (ok &&
        BIO_printf(out, BLOCK_END " %08x%s%s", checksum(body, strchr(body, '\0')), eol, rest) > 0)
        return block_take_text(out);
    BIO_free(out);
    return NULL;
}
