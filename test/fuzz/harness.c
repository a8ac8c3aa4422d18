#include "fuzz.h"

#include <limits.h>
#include <string.h>

#include <openssl/err.h>
#include <openssl/provider.h>

#include "base/bytes.h"
#include "keys.h"
#include "require.h"

static void write_seed(const char *folder, const void *data, size_t size)
{
    static unsigned count;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/seed-%03u", folder, count++);
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL && fwrite(data, 1, size, file) == size && fclose(file) == 0,
            "cannot write %s", path);
}

void add_seed(const void *data, size_t size)
{
    const char *folder = getenv("FUZZ_SEEDS");
    if (folder != NULL)
        write_seed(folder, data, size);
    else
        LLVMFuzzerTestOneInput(data, size);
}

void add_text_seed(const char *text)
{
    add_seed(text, strlen(text));
}

void add_tagged_seed(size_t tag, const void *data, size_t size)
{
    uint8_t *seed = allocate(1 + size);
    seed[0] = (uint8_t)tag;
    memcpy(seed + 1, data, size);
    add_seed(seed, 1 + size);
    free(seed);
}

fuzz_input take_bytes(fuzz_input *input, size_t size)
{
    const fuzz_input taken = {input->data, min_size(size, input->size)};
    input->data += taken.size;
    input->size -= taken.size;
    return taken;
}

uint8_t take_byte(fuzz_input *input)
{
    const fuzz_input taken = take_bytes(input, 1);
    return taken.size > 0 ? taken.data[0] : 0;
}

char *text_of(fuzz_input input)
{
    return memcpy(allocate(input.size + 1), input.data, input.size);
}

bool has_error(void)
{
    return ERR_peek_error() != 0;
}

void check_failed(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: check failed: %s\n", file, line, condition);
    ERR_print_errors_fp(stderr);
    abort();
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc, (void)argv;
    static OSSL_PROVIDER *volatile loaded[2]; /* reachable for ever, and so no leak */
    CHECK(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, NULL));
    CHECK((loaded[0] = OSSL_PROVIDER_load(NULL, "default")) != NULL);
    CHECK((loaded[1] = OSSL_PROVIDER_load(NULL, MODULE_PATH)) != NULL);
    find_algorithms(loaded[1]);
    fuzz_make_seeds();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ERR_clear_error();
    fuzz_one((fuzz_input){data, size});
    return 0;
}
