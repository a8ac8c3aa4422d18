/*
 * ct_trace SUBJECT BACKEND RUNS runs each operation on that many secrets, and fails unless all
 * leave the same trace. It checks the machine code of back ends that Valgrind cannot run.
 */
#include <string.h>

#include "../fields.h"
#include "../secret.h"
#include "../variants.h"
#include "exchange.h"
#include "hqc/hash.h"
#include "hqc/sample.h"
#include "require.h"
#include "seeded.h"
#include "trace.h"

static backend cpu;
static size_t runs;

/* `draw` prepares run number `index`, and is not traced. */
static void require_one_trace(const char *subject, const char *name, void (*draw)(size_t index),
                              void (*run)(void))
{
    draw(0);
    trace_record(run);
    for (size_t index = 1; index < runs; index++) {
        draw(index);
        const char *difference = trace_compare(run);
        REQUIRE(difference == NULL, "%s, %s, secret %zu: %s", subject, name, index, difference);
    }
}

/* HQC. */

static exchange x;

/* Which draws the key sampler skips is public, and changes its path. */
static bool key_sampler_skips(void)
{
    keccak_sponge stream;
    hqc_support support;
    hqc_stream_start(&stream, x.scheme, x.key.secrets->seed_dk);
    hqc_sample_key_support(x.scheme, &support, &stream, NULL);
    hqc_sample_key_support(x.scheme, &support, &stream, NULL);
    return stream.position != x.params->w * 2 * 3 % KECCAK_BLOCK_BYTES;
}

static void draw_key_and_coins(size_t index)
{
    static uint64_t generator;
    do {
        exchange_draw(&x, &generator);
        exchange_keygen(&x);
    } while (key_sampler_skips());
    exchange_store(&x);
    if (index == 1)
        memset(x.coins, 0, sizeof x.coins);
}

/*
 * Ciphertexts take turns: valid; with more wrong symbols than the outer code corrects; zero; with
 * as many as it corrects; with one; and damaged in one bit, which decodes rightly and is rejected.
 */
static void draw_ciphertext(size_t index)
{
    const size_t delta = (x.params->n1 - x.params->k) / 2;
    const size_t wrong_symbols[] = {0, delta + 1, 0, delta, 1, 0};
    const size_t kind = index % COUNT_OF(wrong_symbols);
    uint8_t *v = x.ct + x.params->n_bytes;
    draw_key_and_coins(index);
    exchange_encaps(&x);
    for (size_t i = 0; i < wrong_symbols[kind] * x.params->v_bytes / x.params->n1; i++)
        v[x.params->v_bytes - 1 - i] ^= 0xff;
    if (kind == 2)
        memset(x.ct, 0, x.params->ct_bytes);
    v[0] ^= kind == 5;
}

/* Loading a key generates it again, and in revision 2025 then compares it. */
static void load(void)
{
    exchange_load(&x);
}

static void encapsulate(void)
{
    exchange_encaps(&x);
}

static void decapsulate(void)
{
    exchange_decaps(&x);
}

/* `plant` changes the kernels, unless it is NULL. */
static void trace_parameter_set(const hqc_params *params, void (*plant)(hqc_kernels *kernels))
{
    x = exchange_new(params, cpu);
    hqc_kernels kernels = *x.scheme->kernels;
    if (plant != NULL) {
        plant(&kernels);
        ((hqc_scheme *)align_to_line(x.scheme_memory))->kernels = &kernels;
    }
    require_one_trace(params->name, "decapsulation", draw_ciphertext, decapsulate);
    require_one_trace(params->name, "encapsulation", draw_key_and_coins, encapsulate);
    exchange_decaps(&x);
    REQUIRE(memcmp(x.sent, x.received, sizeof x.sent) == 0, "%s: the traced secret is wrong",
            params->name);
    require_one_trace(params->name, "key generation and loading", draw_key_and_coins, load);
    exchange_free(&x);
}

static void trace_hqc(void)
{
    for (size_t i = 0; i < HQC_PARAMETER_SETS; i++)
        trace_parameter_set(&hqc_parameter_sets[i], NULL);
}

/* The fields. */

static const field_step *step;

static void draw_operands(size_t index)
{
    (void)index;
    step->draw();
}

static void trace_field_step(const char *subject, const field_step *next)
{
    step = next;
    require_one_trace(subject, step->name, draw_operands, step->run);
}

/* There are thousands of steps, so each takes fewer secrets. */
static void trace_fields(void)
{
    runs = 2 + runs / 16;
    try_every_field_step(cpu, trace_field_step);
}

/* The controls. The first two are planted in HQC, and leave its results as they were. */

static hqc_kernels sound;

static void resolve_only_if_repeated(hqc_support *support, const uint16_t *repeated)
{
    uint16_t any = 0;
    for (size_t i = 0; i < support->weight; i++)
        any |= repeated[i];
    if (any != 0)
        sound.resolve_collisions(support, repeated);
}

static void plant_branch(hqc_kernels *kernels)
{
    sound = *kernels;
    kernels->resolve_collisions = resolve_only_if_repeated;
}

static void flip_each_bit(uint8_t *vector, size_t bytes, const hqc_support *support, void *scratch)
{
    (void)bytes, (void)scratch;
    for (size_t i = 0; i < support->weight; i++)
        vector[support->positions[i] / 8] ^= (uint8_t)(1 << support->positions[i] % 8);
}

static void plant_lookup(hqc_kernels *kernels)
{
    kernels->support_to_dense = flip_each_bit;
}

static void trace_leaky_branch(void)
{
    trace_parameter_set(&hqc_parameter_sets[HQC_128], plant_branch);
}

static void trace_leaky_address(void)
{
    trace_parameter_set(&hqc_parameter_sets[HQC_128], plant_lookup);
}

static uint32_t mask;

static void draw_mask(void)
{
    draw_secret(&mask, sizeof mask);
}

/* What a compiler may make of a selection on AVX-512. */
static void load_under_mask(void)
{
    static const uint8_t bytes[32];
    __asm__ volatile("kmovd %0, %%k1\n"
                     "vmovdqu8 %1, %%ymm0%{%%k1%}"
                     :
                     : "r"(mask), "m"(bytes)
                     : "xmm0");
}

static void trace_leaky_mask(void)
{
    trace_field_step("a leak", &(field_step){"a masked load", draw_mask, load_under_mask});
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*trace)(void);
    } subjects[] = {
        {"hqc", trace_hqc},
        {"fields", trace_fields},
        {"leaky-branch", trace_leaky_branch},
        {"leaky-address", trace_leaky_address},
        {"leaky-mask", trace_leaky_mask},
    };
    runs = argc == 4 ? strtoul(argv[3], NULL, 10) : 0;
    REQUIRE(runs >= 2, "usage: ct_trace SUBJECT BACKEND RUNS, with at least 2 runs");
    cpu = variant_named(argv[2]);
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        if (strcmp(argv[1], subjects[i].name) == 0) {
            subjects[i].trace();
            return EXIT_SUCCESS;
        }
    }
    fprintf(stderr, "there is no subject '%s'\n", argv[1]);
    return EXIT_FAILURE;
}
