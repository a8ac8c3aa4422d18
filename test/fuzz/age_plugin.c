/* Anything that a client may send to age-plugin-hqc, and any text as Bech32 or base64. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "age/encoding.h"
#include "age/keys.h"
#include "age/plugin.h"
#include "age/stanza.h"
#include "keys.h"

/* The first byte of an input. The machines come first. */
enum {
    AS_TEXT = AGE_IDENTITY_V1 + 1,
    AS_KEY_BYTES,
    USES
};

static const uint8_t file_key[AGE_FILE_KEY_BYTES] = "the one file key";

static void write_key(FILE *file, EVP_PKEY *key, bool is_identity)
{
    char text[AGE_KEY_TEXT_CAPACITY];
    const size_t length = age_key_format(text, key, is_identity);

    fprintf(file, "-> add-%s %.*s\n\n", is_identity ? "identity" : "recipient", (int)length, text);
    add_tagged_seed(AS_TEXT, text, length);
}

static void add_session_seed(age_machine machine, EVP_PKEY *key)
{
    const age_type *type = age_type_of_key(key);
    uint8_t body[MAX_SHARE_BYTES];
    char *text = NULL, words[64];
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);

    write_key(file, key, true);
    stanza_write(file, "recipient-stanza 0 X25519 an argument", file_key, sizeof file_key);
    if (machine == AGE_RECIPIENT_V1) {
        write_key(file, key, false);
        stanza_write(file, "wrap-file-key", file_key, sizeof file_key);
        stanza_write(file, "extension-labels", "", 0);
    } else {
        CHECK(age_wrap(body, key, file_key));
        snprintf(words, sizeof words, "recipient-stanza 1 %s", type->stanza);
        stanza_write(file, words, body, type->ciphertext_size + AGE_SEALED_BYTES);
    }
    fputs("-> done\n\n-> ok\n\n-> ok\n\n-> ok\n\n", file);
    CHECK(fclose(file) == 0);
    add_tagged_seed(machine, text, size);
    free(text);
}

void fuzz_make_seeds(void)
{
    static const char brief[] = "-> add-identity A\n\n-> recipient-stanza 0 hqc192-x25519\nAA\n"
                                "-> wrap-file-key\nAAAA\n-> done\n\n-> ok\n\n";

    for (size_t i = HQC_PARAMETER_SETS; i < STORABLE_ALGORITHMS; i++) {
        add_session_seed(AGE_RECIPIENT_V1, sample_key(i));
        add_session_seed(AGE_IDENTITY_V1, sample_key(i));
    }
    add_tagged_seed(AGE_RECIPIENT_V1, brief, strlen(brief));
    add_tagged_seed(AGE_IDENTITY_V1, brief, strlen(brief));
    add_tagged_seed(AS_TEXT, "c2VlZA", 6);
    add_tagged_seed(AS_KEY_BYTES, (uint8_t[1 + 32]){3}, 1 + 32);
    add_tagged_seed(AS_KEY_BYTES, (uint8_t[1 + 4546]){3}, 1 + 4546);
}

/* The answer is well formed, has an error exactly if it fails, and gives no other file key. */
static void check_answer(char *text, size_t size, bool succeeded)
{
    stanza_reader reader = {.file = fmemopen(text, size, "r")};
    bool has_stanza = false, has_fault = false, is_done = false;

    while (reader.bytes < size) {
        stanza next;

        CHECK(!is_done && stanza_read(&reader, &next));
        is_done = strcmp(next.words[0], "done") == 0;
        has_fault |= strcmp(next.words[0], "error") == 0;
        has_stanza |= strcmp(next.words[0], "recipient-stanza") == 0;
        CHECK(strcmp(next.words[0], "file-key") != 0 ||
              (next.body_size == sizeof file_key &&
               memcmp(next.body, file_key, sizeof file_key) == 0));
        stanza_free(&next);
    }
    CHECK(!(has_fault && has_stanza) && succeeded == (is_done && !has_fault));
    stanza_reader_free(&reader);
    fclose(reader.file);
}

static void run_session(age_machine machine, char *text, size_t size)
{
    char *answer = NULL;
    size_t answer_size = 0;
    FILE *in = fmemopen(text, size, "r"), *out = open_memstream(&answer, &answer_size);
    const bool succeeded = age_plugin_run(machine, in, out, NULL);

    CHECK(fclose(in) == 0 && fclose(out) == 0);
    check_answer(answer, answer_size, succeeded);
    free(answer);
}

/* Only one text, but for its case, decodes to given bytes. */
static void decode(const char *text, size_t length)
{
    uint8_t *data = malloc(length);
    char *again = malloc(length);
    size_t size;

    if (base64_decode(data, &size, text, length))
        CHECK(base64_encode(again, data, size) == length && memcmp(again, text, length) == 0);
    for (int i = 0; i < 2; i++) {
        const char *prefix = i == 0 ? AGE_RECIPIENT_PREFIX : AGE_IDENTITY_PREFIX;

        if (bech32_decode(data, &size, prefix, text, length) == BECH32_OK)
            CHECK(bech32_encode(again, prefix, data, size) == length &&
                  strncasecmp(again, text, length) == 0);
    }
    free(again);
    free(data);
}

/* A fuzzer cannot find a checksum by itself. */
static void parse_with_checksum(fuzz_input bytes, bool is_identity)
{
    const char *prefix = is_identity ? AGE_IDENTITY_PREFIX : AGE_RECIPIENT_PREFIX;
    char *text = malloc(BECH32_LENGTH(strlen(prefix), bytes.size)), again[AGE_KEY_TEXT_CAPACITY];
    const size_t length = bech32_encode(text, prefix, bytes.data, bytes.size);
    EVP_PKEY *key = age_key_parse(text, length, is_identity, NULL);

    CHECK(key == NULL ||
          (age_key_format(again, key, is_identity) == length && memcmp(again, text, length) == 0));
    EVP_PKEY_free(key);
    free(text);
}

void fuzz_one(fuzz_input input)
{
    const int use = take_byte(&input) % USES;

    if (input.size == 0)
        return;
    char *text = text_of(input);
    if (use == AS_TEXT) {
        decode(text, input.size);
    } else if (use == AS_KEY_BYTES) {
        parse_with_checksum(input, false);
        parse_with_checksum(input, true);
    } else {
        run_session((age_machine)use, text, input.size);
    }
    free(text);
}
