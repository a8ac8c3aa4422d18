#include "ratios.h"

#include <stdio.h>

#include "base/compiler.h"
#include "bench_field.h"
#include "seeded.h"

typedef struct {
    gf2n_field *field;
    uint64_t a[GF2N_MAX_WORDS], b[GF2N_MAX_WORDS], out[GF2N_MAX_WORDS];
} operands;

/* clang-format off */
#define OPERATION(name, call) static void name(void *state) { operands *s = state; call; }
OPERATION(product, gf2n_mul(s->field, s->out, s->a, s->b))
OPERATION(inverse, gf2n_inv(s->field, s->out, s->a))
OPERATION(root, gf2n_sqrt(s->field, s->out, s->a))
OPERATION(trace, gf2n_trace(s->field, s->a))
OPERATION(solve, gf2n_solve(s->field, s->out, s->a))

#define IN(spec, operation) {spec, #operation, operation}

typedef struct {
    const char *spec, *name;
    void (*run)(void *state);
} measure;

static const struct {
    measure timed, unit;
    double target;
} ratios[] = {
    {IN("nist233", root), IN("nist233", product), 3},
    {IN("nist571", root), IN("nist571", product), 3},
    {IN("sparse(1024)", root), IN("sparse(1024)", product), 3},
    {IN("nist233", trace), IN("nist233", product), 0.5},
    {IN("nist571", trace), IN("nist571", product), 0.5},
    {IN("sparse(1024)", trace), IN("sparse(1024)", product), 0.5},
    {IN("nist233", solve), IN("nist233", product), 20},
    {IN("nist571", solve), IN("nist571", product), 20},
    {IN("sparse(1024)", solve), IN("sparse(1024)", product), 20},
    {IN("table(aes)", inverse), IN("table(aes)", product), 2},
    {IN("binius128", product), IN("ghash", product), 12},
    {IN("binius128", inverse), IN("ghash", inverse), 2},
    {IN("sparse(8)/sparse(128)", product), IN("sparse(1024)", product), 6},
    {IN("sparse(16)/sparse(64)", product), IN("sparse(1024)", product), 6},
    {IN("sparse(64)/sparse(16)", product), IN("sparse(1024)", product), 6},
    {IN("sparse(128)/sparse(8)", product), IN("sparse(1024)", product), 6},
    {IN("sparse(8)/random(128,1)", inverse), IN("sparse(1024)", inverse), 3},
    {IN("sparse(128)/sparse(8)", inverse), IN("sparse(1024)", inverse), 3},
    {IN("normal(ghash)", product), IN("ghash", product), 12},
    {IN("normal(nist163)", product), IN("nist163", product), 12},
    {IN("normal(nist233)", product), IN("nist233", product), 12},
};
/* clang-format on */

static bench_job prepare(const measure *m, operands *s)
{
    uint8_t bytes[2][GF2N_MAX_BYTES];
    uint64_t seed = 1;

    s->field = open_field(m->spec);
    seeded_bytes(&seed, bytes, sizeof bytes);
    gf2n_from_random(s->field, s->a, bytes[0]);
    gf2n_from_random(s->field, s->b, bytes[1]);
    return (bench_job){.run = m->run, .state = s};
}

void report_ratios(double seconds)
{
    operands *states = bench_memory(2 * sizeof *states);
    const size_t count = COUNT_OF(ratios);

    printf("\n%-31s %7s   %-20s %7s %6s %7s\n", "Operation", "time", "against", "time", "ratio",
           "target");
    for (size_t i = 0; i < count; i++) {
        const measure *timed = &ratios[i].timed, *unit = &ratios[i].unit;
        bench_job jobs[] = {prepare(timed, &states[0]), prepare(unit, &states[1])};
        bench_time(jobs, COUNT_OF(jobs), seconds / (double)count);
        printf("%-23s %-7s %7.0f   %-12s %-7s %7.0f %6.2f %7g\n", timed->spec, timed->name,
               jobs[0].best[0], unit->spec, unit->name, jobs[1].best[0],
               jobs[0].best[0] / jobs[1].best[0], ratios[i].target);
        gf2n_free(states[0].field);
        gf2n_free(states[1].field);
    }
}
