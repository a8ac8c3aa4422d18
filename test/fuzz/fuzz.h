/*
 * A fuzz target feeds one parser and checks what must hold of any outcome. It makes its own seeds,
 * so they follow the formats as they change. An input that once found a fault stays as a seed.
 */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} fuzz_input;

/* Each target defines these two. The default and hqc providers are loaded before either runs. */
void fuzz_make_seeds(void);
void fuzz_one(fuzz_input input);

void add_seed(const void *data, size_t size);
void add_text_seed(const char *text);

/* A seed that starts with a byte for take_byte(). */
void add_tagged_seed(size_t tag, const void *data, size_t size);

/* Past the end, these give zero and fewer bytes. */
uint8_t take_byte(fuzz_input *input);
fuzz_input take_bytes(fuzz_input *input, size_t size);

/* The input with a zero byte after it, to be freed. */
char *text_of(fuzz_input input);

/* Whether OpenSSL's error queue says why a call failed. */
bool has_error(void);

/* Aborts, which makes libFuzzer keep the input. */
#define CHECK(condition) ((condition) ? (void)0 : check_failed(#condition, __FILE__, __LINE__))
_Noreturn void check_failed(const char *condition, const char *file, int line);

/* libFuzzer's entry points. Seeds go to the folder that FUZZ_SEEDS names, or else are replayed. */
int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
