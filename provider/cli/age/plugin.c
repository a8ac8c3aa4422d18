/*
 * In phase 1 the client sends commands up to "done", and we pass over those that we do not know.
 * In phase 2 we send results or errors, the client answers each, and we end with "done".
 */
#include "plugin.h"

#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "keys.h"
#include "report.h"
#include "stanza.h"

/* age itself starts a plugin for one key and one file. */
enum {
    MAX_COMMANDS = 10000,
    MAX_KEYS = 1000,
    MAX_OPERATIONS = 10000 /* keys times file keys, or keys times stanzas */
};

typedef struct {
    EVP_PKEY *key;
    const age_type *type;
    const char *kind; /* "recipient" or "identity" */
    size_t index;     /* among those of its kind */
} client_key;

typedef struct {
    stanza_reader reader;
    FILE *to_client;
    bool is_out_of_step; /* we gave up on phase 1, and the client may still be in it */
    bool is_gone;        /* the client no longer answers */

    stanza commands[MAX_COMMANDS];
    size_t command_count;
    client_key keys[MAX_KEYS];
    size_t key_count;
} session;

static bool is(const stanza *command, const char *name)
{
    return strcmp(command->words[0], name) == 0;
}

static size_t count_commands(const session *s, const char *name)
{
    size_t count = 0;

    for (size_t i = 0; i < s->command_count; i++)
        count += is(&s->commands[i], name);
    return count;
}

/* Talking to the client */

static bool read_commands(session *s)
{
    while (s->command_count < MAX_COMMANDS) {
        stanza *command = &s->commands[s->command_count++];

        if (!stanza_read(&s->reader, command))
            return false;
        if (is(command, "done"))
            return true;
    }
    return REPORT_FAILURE("age has sent over %d commands", MAX_COMMANDS);
}

/* Whatever the answer is, it is for the client to decide what follows from it. */
static bool await_answer(session *s)
{
    stanza answer;

    if (s->is_out_of_step)
        return stanza_skip_to(&s->reader, "-> ok");
    const bool ok = stanza_read(&s->reader, &answer);
    stanza_free(&answer);
    return ok;
}

static PRINTF_LIKE(4) bool send_command(session *s, const void *body, size_t size,
                                        const char *format, ...)
{
    char words[128];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(words, sizeof(words), format, arguments);
    va_end(arguments);
    s->is_gone = s->is_gone || !stanza_write(s->to_client, words, body, size) || !await_answer(s);
    return !s->is_gone;
}

/* Sends what was last reported, and is false. The arguments say what is at fault. */
#define SEND_ERROR(s, ...) \
    (send_command(s, report_last_error(), strlen(report_last_error()), "error " __VA_ARGS__), false)

/* Keys */

static bool add_key(session *s, const stanza *command, bool is_identity, size_t index)
{
    const char *kind = is_identity ? "identity" : "recipient", *text = command->words[1];
    EVP_PKEY *key = NULL;

    if (command->word_count != 2 || command->body_size != 0)
        report_error("the %s is damaged: it must be one word, with no body", kind);
    else
        key = age_key_parse(text, strlen(text), is_identity, NULL);
    if (key == NULL)
        return SEND_ERROR(s, "%s %zu", kind, index);
    s->keys[s->key_count++] = (client_key){key, age_type_of_key(key), kind, index};
    return true;
}

/* Every bad key gets its error. Each key is for every command that is named `use`. */
static bool add_keys(session *s, bool takes_recipients, const char *use)
{
    const size_t count = count_commands(s, "add-identity") +
                         (takes_recipients ? count_commands(s, "add-recipient") : 0);
    size_t recipients = 0, identities = 0;
    bool ok = true;

    if (count > MAX_KEYS || count * count_commands(s, use) > MAX_OPERATIONS) {
        report_error("age has sent over %d keys, or over %d pairs of a key and a %s", MAX_KEYS,
                     MAX_OPERATIONS, takes_recipients ? "file" : "stanza");
        return SEND_ERROR(s, "internal");
    }
    for (size_t i = 0; i < s->command_count && !s->is_gone; i++) {
        if (is(&s->commands[i], "add-identity"))
            ok &= add_key(s, &s->commands[i], true, identities++);
        if (is(&s->commands[i], "add-recipient") && takes_recipients)
            ok &= add_key(s, &s->commands[i], false, recipients++);
    }
    return ok;
}

/* recipient-v1 */

static size_t body_size(const age_type *type)
{
    return type->ciphertext_size + AGE_SEALED_BYTES;
}

/* Writes a body for each key in turn, and moves `body` past them. */
static bool wrap_file_key(session *s, const stanza *command, uint8_t **body)
{
    if (command->body_size != AGE_FILE_KEY_BYTES) {
        report_error("the file key is %zu bytes; age's are %d", command->body_size,
                     AGE_FILE_KEY_BYTES);
        return SEND_ERROR(s, "internal");
    }
    for (const client_key *to = s->keys; to < s->keys + s->key_count; to++) {
        if (!age_wrap(*body, to->key, command->body))
            return SEND_ERROR(s, "%s %zu", to->kind, to->index);
        *body += body_size(to->type);
    }
    return true;
}

static bool send_stanzas(session *s, size_t files, const uint8_t *body)
{
    /* The client then refuses to add a recipient that a quantum computer could break. */
    if (count_commands(s, "extension-labels") > 0 && !send_command(s, "", 0, "labels postquantum"))
        return false;
    for (size_t file = 0; file < files; file++) {
        for (const client_key *to = s->keys; to < s->keys + s->key_count; to++) {
            if (!send_command(s, body, body_size(to->type), "recipient-stanza %zu %s", file,
                              to->type->stanza))
                return false;
            body += body_size(to->type);
        }
    }
    return true;
}

/* No stanza may be sent unless all can be. */
static bool wrap_all(session *s)
{
    const size_t files = count_commands(s, "wrap-file-key");
    size_t size = 1; /* malloc may refuse 0 */

    if (!add_keys(s, true, "wrap-file-key"))
        return false;
    for (size_t i = 0; i < s->key_count; i++)
        size += files * body_size(s->keys[i].type);

    uint8_t *bodies = OPENSSL_malloc(size), *next = bodies;
    bool ok = bodies != NULL || REPORT_FAILURE("out of memory") || SEND_ERROR(s, "internal");
    for (size_t i = 0; ok && i < s->command_count; i++)
        ok = !is(&s->commands[i], "wrap-file-key") || wrap_file_key(s, &s->commands[i], &next);
    ok = ok && send_stanzas(s, files, bodies);
    OPENSSL_free(bodies);
    return ok;
}

/* identity-v1. A stanza of a file's header comes as "recipient-stanza FILE NAME ARGUMENT...". */

typedef struct {
    long index;
    const stanza **stanzas;
    size_t count;
} file_header;

static bool check_stanza(session *s, const file_header *file, size_t i)
{
    const stanza *command = file->stanzas[i];
    const age_type *type = age_type_of_stanza(command->words[2]);

    if (type == NULL || (command->word_count == 3 && command->body_size == body_size(type)))
        return true;
    if (command->word_count != 3)
        report_error("stanza %zu of the file is damaged: %s takes no further argument", i + 1,
                     type->stanza);
    else
        report_error("stanza %zu of the file is damaged or cut short: its body is %zu bytes; %s "
                     "needs %zu",
                     i + 1, command->body_size, type->stanza, body_size(type));
    return SEND_ERROR(s, "stanza %ld %zu", file->index, i);
}

static age_outcome try_keys(const session *s, const stanza *command, uint8_t *file_key)
{
    const age_type *type = age_type_of_stanza(command->words[2]);
    age_outcome outcome = AGE_OTHER_KEY;

    for (size_t i = 0; i < s->key_count && outcome == AGE_OTHER_KEY; i++)
        if (s->keys[i].type == type)
            outcome = age_unwrap(file_key, s->keys[i].key, command->body);
    return outcome;
}

/* A file with one damaged stanza of ours is not opened by any other. */
static bool unwrap_file(session *s, const file_header *file)
{
    uint8_t file_key[AGE_FILE_KEY_BYTES];
    age_outcome outcome = AGE_OTHER_KEY;
    bool ok = true;

    for (size_t i = 0; i < file->count; i++)
        ok &= check_stanza(s, file, i);
    for (size_t i = 0; ok && i < file->count && outcome == AGE_OTHER_KEY; i++) {
        outcome = try_keys(s, file->stanzas[i], file_key);
        if (outcome == AGE_FAILED)
            ok = SEND_ERROR(s, "stanza %ld %zu", file->index, i);
    }
    if (outcome == AGE_UNWRAPPED)
        ok = send_command(s, file_key, sizeof(file_key), "file-key %ld", file->index);
    OPENSSL_cleanse(file_key, sizeof(file_key));
    return ok;
}

/* Negative if it is no number. */
static long file_index(const stanza *command)
{
    char *end;
    const long index = strtol(command->words[1], &end, 10);

    return *end == '\0' && index < LONG_MAX ? index : -1;
}

static bool unwrap_all(session *s)
{
    static const stanza *stanzas[MAX_COMMANDS];
    size_t count = 0;
    bool ok = true;

    for (const stanza *command = s->commands; command < s->commands + s->command_count; command++) {
        if (!is(command, "recipient-stanza"))
            continue;
        if (command->word_count < 3 ||
            file_index(command) < (count > 0 ? file_index(stanzas[count - 1]) : 0)) {
            report_error(
                "stanza %zu from age lacks a name or its file's number, or is out of order",
                (size_t)(command - s->commands) + 1);
            return SEND_ERROR(s, "internal");
        }
        stanzas[count++] = command;
    }
    if (!add_keys(s, false, "recipient-stanza"))
        return false;

    for (size_t first = 0; first < count && !s->is_gone;) {
        file_header file = {file_index(stanzas[first]), &stanzas[first], 0};

        for (; first < count && file_index(stanzas[first]) == file.index; first++)
            file.count++;
        ok &= unwrap_file(s, &file);
    }
    return ok;
}

bool age_plugin_run(age_machine machine, FILE *from_client, FILE *to_client,
                    bool (*load_module)(void))
{
    session *s = calloc(1, sizeof(*s));
    bool ok;

    if (s == NULL)
        return REPORT_FAILURE("out of memory");
    s->reader.file = from_client;
    s->to_client = to_client;
    s->is_out_of_step = !read_commands(s);
    if (s->is_out_of_step || (load_module != NULL && !load_module()))
        ok = SEND_ERROR(s, "internal");
    else
        ok = machine == AGE_RECIPIENT_V1 ? wrap_all(s) : unwrap_all(s);

    /* age interrupts a plugin as soon as it is done, so the secrets go first. */
    for (size_t i = 0; i < s->command_count; i++)
        stanza_free(&s->commands[i]);
    for (size_t i = 0; i < s->key_count; i++)
        EVP_PKEY_free(s->keys[i].key);
    stanza_reader_free(&s->reader);
    ok &= !s->is_gone && stanza_write(to_client, "done", "", 0);
    free(s);
    return ok;
}
