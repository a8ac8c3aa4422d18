#include "versus.h"

#include <stdio.h>
#include <string.h>

#include "seeded.h"

static double seconds; /* for each row */

void *draw(size_t size)
{
    static uint64_t seed = 1;
    void *memory = bench_memory(size);
    seeded_bytes(&seed, memory, size);
    return memory;
}

void *draw_items(const gf2n_field *field, size_t count)
{
    const uint8_t *bytes = draw(count * gf2n_bytes(field));
    void *items = bench_memory(count * gf2n_array_stride(field));
    uint64_t element[GF2N_MAX_WORDS];
    for (size_t i = 0; i < count; i++) {
        gf2n_from_random(field, element, bytes + i * gf2n_bytes(field));
        gf2n_array_set(field, items, i, element);
    }
    return items;
}

void require_same(const void *ours, const void *peers, size_t size, const char *row)
{
    if (memcmp(ours, peers, size) != 0)
        bench_fail("%s: the results differ", row);
}

void begin_table(int argc, char **argv, const char *title, size_t rows)
{
    const bool timed = argc == 3 && strcmp(argv[1], "--seconds") == 0;
    if (argc > 1 && !timed)
        bench_fail("usage: %s [--seconds N]", argv[0]);
    seconds = (timed ? bench_parse_seconds(argv[2]) : 12) / (double)rows;
    printf("\n%-40s %11s  %-12s%11s %6s %7s\n", title, bench_unit, "peer", "its", "ratio",
           "target");
}

void report(const char *row, const char *peer, bench_job *jobs, size_t count, double target)
{
    bench_time(jobs, count, seconds);
    printf("%-40s %11.0f  %-12s", row, jobs[0].best[0], peer);
    if (count == 1) {
        printf("%11s\n", "missing");
        return;
    }
    double best = jobs[1].best[0];
    for (size_t i = 2; i < count; i++)
        best = jobs[i].best[0] < best ? jobs[i].best[0] : best;
    const double ratio = jobs[0].best[0] / best;
    printf("%11.0f %6.2f", best, ratio);
    if (target > 0)
        printf(" %7.2f%s", target, ratio > target ? "  missed" : "");
    printf("\n");
}
