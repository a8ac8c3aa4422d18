/*
 * A Reed-Solomon erasure code of 32,768 + 32,768 shards in GF(2^16), which recovers from any half
 * in n log n time, as Lin, Chung and Han showed. Shard i holds f(i), for an f of degree below
 * 32,768.
 *
 *     cc long_erasure.c $(pkg-config --cflags --libs gf2n)
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gf2n.h>

enum {
    BITS = 16,
    SHARDS = 1 << BITS,
    DATA = SHARDS / 2,
    UNITS = SHARDS - 1, /* the modulus of logarithms */
    WIDTH = 32,         /* items in a shard */
};

typedef uint16_t shard[WIDTH];

static void apply(const gf2n_field *field, void (*step)(const gf2n_transform *, void *, size_t),
                  shard *shards, size_t dimension, uint64_t offset)
{
    gf2n_error error;
    gf2n_transform *transform = gf2n_transform_new_vartime(field, NULL, dimension, &offset, &error);
    if (transform == NULL) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    step(transform, shards, WIDTH);
    gf2n_transform_free(transform);
}

/* The data are f's values on a subspace, and the parity those on its coset. */
static void encode(const gf2n_field *field, shard *shards)
{
    memcpy(shards + DATA, shards, DATA * sizeof *shards);
    apply(field, gf2n_transform_inverse, shards + DATA, BITS - 1, 0);
    apply(field, gf2n_transform_forward, shards + DATA, BITS - 1, DATA);
}

/* Modulo UNITS this is its own inverse, and turns a convolution by XOR into a product. */
static void walsh_hadamard(uint32_t *a)
{
    for (size_t bit = 1; bit < SHARDS; bit *= 2) {
        for (size_t i = 0; i < SHARDS; i = (i + bit + 1) & ~bit) {
            const uint32_t sum = a[i] + a[i + bit], difference = a[i] + UNITS - a[i + bit];
            a[i] = sum % UNITS;
            a[i + bit] = difference % UNITS;
        }
    }
}

/*
 * With L = ∏(x + e) over the lost e, the values of f·L are known everywhere, and where L is zero
 * f = (f·L)′/L′. The sum of log(i + e) over e ≠ i is the logarithm of L(i), or of L′(i) if i is
 * lost.
 */
static void decode(const gf2n_field *field, shard *shards, const bool *lost)
{
    static uint32_t logs[SHARDS], locator[SHARDS];
    static uint64_t powers[SHARDS] = {1};
    static shard work[SHARDS];

    logs[0] = 0;
    for (uint32_t i = 0; i < UNITS; i++) {
        logs[powers[i]] = i;
        gf2n_mul(field, &powers[i + 1], &powers[i], &(uint64_t){2});
    }
    for (size_t i = 0; i < SHARDS; i++)
        locator[i] = lost[i];
    walsh_hadamard(logs);
    walsh_hadamard(locator);
    for (size_t i = 0; i < SHARDS; i++)
        locator[i] = locator[i] * logs[i] % UNITS;
    walsh_hadamard(locator);

    for (size_t i = 0; i < SHARDS; i++)
        gf2n_array_scale(field, work[i], lost[i] ? &(uint64_t){0} : &powers[locator[i]], shards[i],
                         WIDTH);
    apply(field, gf2n_transform_inverse, work, BITS, 0);
    apply(field, gf2n_transform_derivative, work, BITS, 0);
    apply(field, gf2n_transform_forward, work, BITS, 0);
    for (size_t i = 0; i < SHARDS; i++) {
        if (lost[i])
            gf2n_array_scale(field, shards[i], &powers[UNITS - locator[i]], work[i], WIDTH);
    }
}

int main(void)
{
    static shard sent[SHARDS], received[SHARDS];
    static bool lost[SHARDS];
    gf2n_field *field = gf2n_parse_vartime("primitive(16)", NULL);
    uint32_t noise = 1;
    bool agree = field != NULL;

    for (size_t i = 0; i < (size_t)DATA * WIDTH; i++)
        sent[i / WIDTH][i % WIDTH] = (uint16_t)((noise = noise * 69069 + 1) >> 16);
    for (int round = 0; agree && round < 2; round++) { /* all the data, and then a scattered half */
        encode(field, sent);
        memcpy(received, sent, sizeof sent);
        for (size_t i = 0, left = DATA; i < SHARDS; left -= lost[i++]) {
            lost[i] = (round == 0 ? 0 : (noise = noise * 69069 + 1) >> 8) % (SHARDS - i) < left;
            if (lost[i])
                memset(received[i], 0xff, sizeof(shard));
        }
        decode(field, received, lost);
        agree = memcmp(received, sent, sizeof sent) == 0;
    }
    printf("%s %d shards from %d.\n", agree ? "Recovered" : "Did not recover", SHARDS, DATA);
    gf2n_free(field);
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
