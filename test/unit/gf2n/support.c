#include "support.h"

#include "base/backend.h"

static const char *running_on;

const char *current_backend(void)
{
    return running_on;
}

int run_on_backends(int argc, char **argv, const struct CMUnitTest *tests, size_t count)
{
    int status = EXIT_SKIPPED;
    for (size_t i = 0; (running_on = backend_name(i)) != NULL; i++) {
        backend cpu;
        if ((argc > 1 && strcmp(argv[1], running_on) != 0) ||
            backend_select(&cpu, running_on) != BACKEND_OK)
            continue;
        printf("Back end %s\n", running_on);
        if (_cmocka_run_group_tests(running_on, tests, count, NULL, NULL) != 0)
            return EXIT_FAILURE;
        status = EXIT_SUCCESS;
    }
    return status;
}

gf2n_field *open_field(const char *format, ...)
{
    static char spec[GF2N_MAX_SPEC_LENGTH + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(spec, sizeof spec, format, arguments);
    va_end(arguments);

    gf2n_error error;
    gf2n_field *field = gf2n_parse_with_vartime(spec, running_on, GF2N_DEFAULT_BUDGET, &error);
    if (field == NULL)
        fail_msg("%.200s: %s", spec, error.message);
    return field;
}

gf2n_map *open_map(const gf2n_field *from, const gf2n_field *to, size_t twist)
{
    gf2n_error error;
    gf2n_map *map = gf2n_map_new_vartime(from, to, twist, &error);
    if (map == NULL)
        fail_msg("%.100s to %.100s: %s", gf2n_spec(from), gf2n_spec(to), error.message);
    return map;
}

void draw(const gf2n_field *field, uint64_t *out, uint64_t *seed)
{
    uint8_t random[GF2N_MAX_BYTES];
    memset(out, 0, sizeof(value));
    seeded_bytes(seed, random, gf2n_bytes(field));
    gf2n_from_random(field, out, random);
}

void from_hex(const gf2n_field *field, uint64_t *out, const char *hex)
{
    memset(out, 0, sizeof(value));
    assert_true(gf2n_from_hex_vartime(field, out, hex, GF2N_BIG_ENDIAN, NULL));
}

void assert_same_at(const gf2n_field *field, const uint64_t *a, const uint64_t *b, const char *file,
                    int line)
{
    if (memcmp(a, b, gf2n_words(field) * sizeof *a) != 0)
        fail_msg("%s:%d: elements differ in %.200s", file, line, gf2n_spec(field));
}

void assert_contains(const char *text, const char *part)
{
    if (strstr(text, part) == NULL)
        fail_msg("\"%s\" lacks \"%s\"", text, part);
}

bool full_sweep(void)
{
    return getenv("GF2N_TEST_FULL") != NULL;
}
