/* The additive transform, against what a program can write for itself; and how its time grows. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gf2n_poly.h"
#include "versus.h"

enum {
    BITS = 16,
    POINTS = 1 << BITS,
    WIDE = 16, /* bytes in binius128 */
};

static gf2n_field *binius16, *binius128, *ghash;

/* The rivals take their twiddles from a table. That of block b in layer j is at POINTS/2^(j+1) + b.
 */
static uint16_t twiddles[POINTS];

static gf2n_transform *open_transform(const gf2n_field *field, size_t dimension)
{
    gf2n_transform *transform = gf2n_transform_new_vartime(field, NULL, dimension, NULL, NULL);
    if (transform == NULL)
        bench_fail("out of memory");
    return transform;
}

/* They are values of the basis element W_j. */
static void list_twiddles(void)
{
    gf2n_transform *transform = open_transform(binius16, BITS);
    for (size_t j = 0; j < BITS; j++) {
        uint16_t *values = bench_memory(sizeof twiddles);
        values[(size_t)1 << j] = 1;
        gf2n_transform_forward(transform, values, 1);
        for (size_t block = 0; block < (size_t)POINTS >> (j + 1); block++)
            twiddles[(POINTS >> (j + 1)) + block] = values[block << (j + 1)];
    }
    gf2n_transform_free(transform);
}

typedef struct {
    const gf2n_field *field;
    gf2n_transform *transform;
    uint8_t *items;
    size_t count; /* of points; for by_array_calls(), of layers that it takes in ghash */
} job;

static void ours(void *state)
{
    job *j = state;
    gf2n_transform_forward(j->transform, j->items, 1);
}

/* Zero's logarithm leads to the zeros that end the table of powers, so the loop has no branch. */
static uint32_t logs[POINTS];
static uint16_t powers[4 * POINTS + 1];

static void list_logarithms(void)
{
    uint64_t generator, power = 1;
    if (!gf2n_generator_vartime(binius16, &generator, NULL))
        bench_fail("there is no generator");
    logs[0] = 2 * POINTS;
    for (uint32_t i = 0; i < POINTS - 1; i++, gf2n_mul(binius16, &power, &power, &generator)) {
        powers[i] = powers[i + POINTS - 1] = (uint16_t)power;
        logs[power] = i;
    }
}

static void by_logarithms(void *state)
{
    uint16_t *items = (uint16_t *)((job *)state)->items;
    for (size_t half = POINTS / 2, index = 1; half > 0; half /= 2) {
        for (uint16_t *low = items; low < items + POINTS; low += 2 * half) {
            const uint16_t *times_twiddle = powers + logs[twiddles[index++]];
            for (size_t i = 0; i < half; i++) {
                low[i] ^= times_twiddle[logs[low[half + i]]];
                low[half + i] ^= low[i];
            }
        }
    }
}

/*
 * The best that the calls on arrays allow in binius128. Long blocks are arrays over binius16. The
 * last layers are whole arrays in ghash, with the twiddles laid out beforehand, and with the items
 * of a run transposed so that each half is one array.
 */
enum {
    RUN = 256,
    MOST_FLAT_LAYERS = 5
};

typedef uint64_t wide_item[2];

static gf2n_map *to_ghash, *from_ghash;

static const wide_item *flat_twiddles(size_t layers)
{
    static wide_item *tables[MOST_FLAT_LAYERS + 1];
    if (tables[layers] != NULL)
        return (const wide_item *)tables[layers];
    wide_item *next = tables[layers] = bench_memory(layers * POINTS / 2 * WIDE);
    for (size_t first = 0; first < POINTS; first += RUN) {
        for (size_t j = layers; j-- > 0;) {
            for (size_t i = 0; i < RUN; i++) {
                const size_t row = i / (RUN >> layers),
                             point = first + (i % (RUN >> layers) << layers) + row;
                if (!(row >> j & 1))
                    gf2n_map_apply(to_ghash, *next++,
                                   (wide_item){twiddles[(POINTS + point) >> (j + 1)]});
            }
        }
    }
    return (const wide_item *)tables[layers];
}

static void by_array_calls(void *state)
{
    const size_t layers = ((job *)state)->count, columns = RUN >> layers;
    const wide_item *twiddle = flat_twiddles(layers);
    wide_item *items = (wide_item *)((job *)state)->items, run[RUN], products[RUN / 2];

    for (size_t half = POINTS / 2, index = 1; half >= (size_t)1 << layers; half /= 2) {
        for (wide_item *low = items; low < items + POINTS; low += 2 * half) {
            gf2n_array_mul_add(binius16, low, &(uint64_t){twiddles[index++]}, low + half, 8 * half);
            gf2n_array_add(binius16, low + half, low + half, low, 8 * half);
        }
    }
    gf2n_array_map_apply(to_ghash, items, items, POINTS);
    for (wide_item *first = items; first < items + POINTS; first += RUN) {
        for (size_t i = 0; i < RUN; i++)
            memcpy(run[(i & ((1U << layers) - 1)) * columns + (i >> layers)], first[i], WIDE);
        for (size_t half = RUN / 2; half >= columns; half /= 2) {
            for (wide_item *low = run; low < run + RUN; low += 2 * half, twiddle += half) {
                gf2n_array_mul(ghash, products, twiddle, low + half, half);
                gf2n_array_add(ghash, low, low, products, half);
                gf2n_array_add(ghash, low + half, low + half, low, half);
            }
        }
        for (size_t i = 0; i < RUN; i++)
            memcpy(first[i], run[(i & ((1U << layers) - 1)) * columns + (i >> layers)], WIDE);
    }
    gf2n_array_map_apply(from_ghash, items, items, POINTS);
}

/* The way back is the twist that undoes the way there. */
static void open_maps(void)
{
    const uint64_t *element = draw(WIDE);
    to_ghash = gf2n_map_new_vartime(binius128, ghash, 0, NULL);
    for (size_t twist = 0; to_ghash != NULL && twist < 128; twist++) {
        wide_item image;
        gf2n_map_free(from_ghash);
        from_ghash = gf2n_map_new_vartime(ghash, binius128, twist, NULL);
        gf2n_map_apply(to_ghash, image, element);
        gf2n_map_apply(from_ghash, image, image);
        if (gf2n_equal(binius128, image, element))
            return;
    }
    bench_fail("no map leads back from ghash");
}

static void against(const char *row, const gf2n_field *field, const char *name,
                    void (*rival)(void *), size_t variants, double target)
{
    const size_t bytes = POINTS * gf2n_array_stride(field);
    const void *given = draw(bytes);
    job states[1 + MOST_FLAT_LAYERS];
    bench_job jobs[1 + MOST_FLAT_LAYERS];

    for (size_t i = 0; i <= variants; i++) {
        states[i] = (job){field, i == 0 ? open_transform(field, BITS) : NULL,
                          memcpy(bench_memory(bytes), given, bytes), i};
        jobs[i] = (bench_job){.run = i == 0 ? ours : rival, .state = &states[i]};
        jobs[i].run(&states[i]);
        require_same(states[0].items, states[i].items, bytes, row);
    }
    report(row, name, jobs, 1 + variants, target);
    gf2n_transform_free(states[0].transform);
}

static void interpolate(void *state)
{
    job *j = state;
    gf2n_poly out = {0};
    if (!gf2n_poly_interpolate(j->field, &out, j->items, j->items, j->count, NULL))
        bench_fail("an interpolation failed");
    gf2n_poly_free(&out);
}

/* Ten times the points in 15 times the time is, at the same exponent, eight times in 11.5. */
static void growth(const char *name, void (*run)(void *), const char *spec, size_t dimension)
{
    gf2n_field *field = open_field(spec);
    job states[2];
    bench_job jobs[2];
    char row[64], smaller[16];

    for (size_t i = 0; i < 2; i++) {
        const size_t count = (size_t)1 << (dimension - 3 * i);
        states[i] =
            (job){field, open_transform(field, dimension - 3 * i), draw_items(field, count), count};
        jobs[i] = (bench_job){.run = run, .state = &states[i], .is_long = true};
    }
    snprintf(row, sizeof row, "%s, %s, 2^%zu", name, spec, dimension);
    snprintf(smaller, sizeof smaller, "ours at 2^%zu", dimension - 3);
    report(row, smaller, jobs, 2, run == ours ? 11.5 : 0);
    gf2n_transform_free(states[0].transform);
    gf2n_transform_free(states[1].transform);
    gf2n_free(field);
}

int main(int argc, char **argv)
{
    binius16 = open_field("binius16"), binius128 = open_field("binius128"),
    ghash = open_field("ghash");
    list_twiddles();
    list_logarithms();
    open_maps();

    begin_table(argc, argv, "Additive transforms", 9);
    against("forward, binius16, 2^16", binius16, "logarithms", by_logarithms, 1, 0.25);
    against("forward, binius128, 2^16", binius128, "array calls", by_array_calls, MOST_FLAT_LAYERS,
            0.5);
    growth("forward", ours, "binius16", 16);
    growth("forward", ours, "binius128", 16);
    growth("forward", ours, "binius128", 19);
    growth("forward", ours, "ghash", 16);
    growth("forward", ours, "ghash", 22);
    growth("forward", ours, "binius32", 24);
    growth("interpolation", interpolate, "ghash", 16);
    return EXIT_SUCCESS;
}
