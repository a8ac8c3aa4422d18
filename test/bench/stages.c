/* The core's stages one by one, without OpenSSL. */
#include <string.h>

#include "base/compiler.h"
#include "bench_table.h"
#include "hqc/code.h"
#include "hqc/key.h"
#include "hqc/sample.h"
#include "seeded.h"

enum {
    ROOM = 16384,
};

typedef struct {
    uint8_t a[ROOM], b[ROOM], ct[ROOM], word[HQC_CODE_SLOTS], secret[HQC_SHARED_SECRET_BYTES];
    uint64_t states[2][KECCAK_STATE_WORDS];
    const hqc_scheme *scheme;
    const keccak_kernels *other_keccak; /* what the back end takes on the other kind of core */
    void *scratch, *ring_scratch;
    hqc_key private_key, public_key;
    hqc_work work;
    hqc_support support;
} bench;

static void ring_product(void *state)
{
    bench *s = state;
    gf2x_ring_mul(&s->scheme->ring, s->work.vector, s->a, s->b, s->ring_scratch);
}

static void core_exchange(void *state)
{
    bench *s = state;
    hqc_keygen(&s->private_key, s->secret, s->scratch);
    hqc_load_public(&s->public_key, s->private_key.ek);
    hqc_encaps(&s->public_key, s->ct, s->secret, s->a, s->scratch);
    hqc_decaps(&s->private_key, s->secret, s->ct, s->scratch);
}

static void two_ring_products(void *state)
{
    bench *s = state;
    gf2x_ring_mul_x2(&s->scheme->ring, (uint8_t *const[2]){s->work.vector, s->work.noise},
                     (const uint8_t *const[2]){s->a, s->b}, s->work.noise, s->work.kernel);
}

static void permute(void *state)
{
    bench *s = state;
    s->scheme->keccak->permute(&(keccak_job){.state = s->states[0]}, 0);
}

static void permute_for_other_cores(void *state)
{
    bench *s = state;
    s->other_keccak->permute(&(keccak_job){.state = s->states[0]}, 0);
}

static void permute_x2(void *state)
{
    bench *s = state;
    s->scheme->keccak->permute_x2(&(keccak_job){.state = s->states[0]},
                                  &(keccak_job){.state = s->states[1]}, 0);
}

static void hash_ciphertext(void *state)
{
    bench *s = state;
    keccak_sponge sponge;
    hqc_hash_j_start(&sponge, s->scheme, s->secret, s->a, s->b, s->ct);
    keccak_run(&sponge);
}

static void key_support(void *state)
{
    bench *s = state;
    keccak_sponge stream;
    hqc_stream_start(&stream, s->scheme, s->a);
    hqc_sample_key_support(s->scheme, &s->support, &stream, NULL);
}

static void noise_support(void *state)
{
    bench *s = state;
    hqc_sample_noise_support(s->scheme, &s->support, s->a);
}

static void support_to_dense(void *state)
{
    bench *s = state;
    hqc_support_to_dense(s->scheme, s->work.vector, &s->support, s->work.kernel);
}

static void encode(void *state)
{
    bench *s = state;
    s->scheme->kernels->reed_solomon_encode(&s->scheme->code, s->word, s->a);
    s->scheme->kernels->reed_muller_add_encoding(s->scheme->params, s->work.vector, s->word);
}

static void reed_muller_decode(void *state)
{
    bench *s = state;
    s->scheme->kernels->reed_muller_decode(s->scheme->params, s->word, s->a);
}

static void reed_solomon_decode(void *state)
{
    bench *s = state;
    s->scheme->kernels->reed_solomon_decode(&s->scheme->code, s->secret, s->a);
}

static void wipe_work(void *state)
{
    bench *s = state;
    hqc_work_wipe(s->scheme, &s->work, s->work.ciphertext);
}

static bench *new_bench(const hqc_params *params, backend cpu)
{
    uint64_t seed = 1;
    bench *s = bench_memory(sizeof *s);
    seeded_bytes(&seed, s->a, params->n / 8);
    seeded_bytes(&seed, s->b, params->n / 8);
    s->scheme = hqc_scheme_init(bench_memory(hqc_scheme_size()), params, cpu);
    s->scratch = bench_memory(hqc_scratch_size(s->scheme));
    s->ring_scratch = bench_memory(s->scheme->ring.scratch_bytes);
    s->public_key = (hqc_key){.scheme = s->scheme, .ek = bench_memory(hqc_ek_size(s->scheme))};
    s->private_key = (hqc_key){.scheme = s->scheme,
                               .ek = bench_memory(hqc_ek_size(s->scheme)),
                               .secrets = bench_memory(sizeof(hqc_secrets))};
    cpu.features ^= CPU_GOLDEN_COVE;
    s->other_keccak = keccak_kernels_for(cpu);
    s->work = hqc_work_in(s->scheme, s->scratch);
    return s;
}

void bench_add_ring_product(const hqc_params *params, backend cpu)
{
    bench_add((bench_label){params->name, cpu.name, "ring product"}, ring_product,
              new_bench(params, cpu));
}

void bench_add_stages(const hqc_params *params, backend cpu)
{
    static const struct {
        const char *name;
        void (*run)(void *state);
    } stages[] = {
        {"- exchange without EVP", core_exchange},
        {"- two ring products", two_ring_products},
        {"- Keccak permutation", permute},
        {"- the same, for other cores", permute_for_other_cores},
        {"- two permutations", permute_x2},
        {"- hash the ciphertext", hash_ciphertext},
        {"- key support", key_support},
        {"- noise support", noise_support},
        {"- support to vector", support_to_dense},
        {"- encode", encode},
        {"- Reed-Muller decode", reed_muller_decode},
        {"- Reed-Solomon decode", reed_solomon_decode},
        {"- wipe", wipe_work},
    };
    bench *s = new_bench(params, cpu);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        if ((stages[i].run == permute_x2 && s->scheme->keccak->permute_x2 == NULL) ||
            (stages[i].run == permute_for_other_cores && s->other_keccak == s->scheme->keccak))
            continue;
        bench_add((bench_label){params->name, cpu.name, stages[i].name}, stages[i].run, s);
    }
}
