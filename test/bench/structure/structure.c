/* Minimal polynomials against NTL, and the other calls on a subfield against one product. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "bench_support.h"
#include "gf2n.h"
#include "ntl.h"
#include "ntl_tower.h"
#include "seeded.h"

typedef struct {
    gf2n_field *field;
    const gf2n_field *base;
    gf2n_subfield *subfield;
    uint64_t a[GF2N_MAX_WORDS], factor[GF2N_MAX_WORDS], out[2 * GF2N_MAX_WORDS];
} subject;

/* clang-format off */
#define JOB(name, call) static void name(void *state) { subject *s = state; call; }
JOB(minpoly, if (gf2n_subfield_minpoly(s->subfield, s->out, s->a, NULL) == 0) bench_fail("no memory"))
JOB(set_up, gf2n_subfield_free(gf2n_subfield_new_vartime(s->base, s->field, NULL)))
JOB(mul, gf2n_mul(s->field, s->out, s->a, s->a))
JOB(scale, gf2n_subfield_scale(s->subfield, s->out, s->factor, s->a))
JOB(frobenius, gf2n_subfield_frobenius(s->subfield, s->out, s->a, 1))
JOB(norm, gf2n_subfield_norm(s->subfield, s->out, s->a))
JOB(trace, gf2n_subfield_trace(s->subfield, s->out, s->a))
/* clang-format on */

static void open_subject(subject *s, const char *spec)
{
    uint8_t random[GF2N_MAX_BYTES];
    uint64_t seed = 1;
    gf2n_error error;

    s->field = gf2n_parse_vartime(spec, &error);
    if (s->field == NULL)
        bench_fail("%s: %s", spec, error.message);
    s->base = gf2n_base(s->field);
    s->subfield = gf2n_subfield_new_vartime(s->base, s->field, &error);
    if (s->subfield == NULL)
        bench_fail("%s: %s", spec, error.message);
    seeded_bytes(&seed, random, sizeof random);
    gf2n_from_random(s->field, s->a, random);
    gf2n_from_random(s->base, s->factor, random);
}

/* NTL's copy of the subject, once it gives the same polynomial. */
static struct ntl_tower *open_peer(subject *s)
{
    const size_t d = gf2n_modulus_degree(s->field), stride = gf2n_array_stride(s->base);
    uint8_t base_modulus[GF2N_MAX_DEGREE + 1];
    uint64_t items[COUNT_OF(s->out)];

    gf2n_modulus(s->base, base_modulus);
    gf2n_modulus(s->field, items);
    struct ntl_tower *ntl = ntl_tower_open(base_modulus, gf2n_degree(s->base), items, d, stride);
    gf2n_to_coefficients(s->field, items, s->a);
    ntl_tower_load(ntl, items);
    ntl_tower_irredpoly(ntl);
    ntl_tower_result(ntl, items);
    minpoly(s);
    if (memcmp(items, s->out, (d + 1) * stride) != 0)
        bench_fail("NTL has another minimal polynomial in %s", gf2n_spec(s->field));
    return ntl;
}

static void report(const char *spec, double seconds)
{
    static subject s;
    open_subject(&s, spec);
    struct ntl_tower *ntl = open_peer(&s);
    bench_job jobs[] = {
        {.run = minpoly, .state = &s},
        {.run = ntl_tower_minpoly, .state = ntl},
        {.run = ntl_tower_irredpoly, .state = ntl},
        {.run = set_up, .state = &s},
        {.run = mul, .state = &s},
        {.run = scale, .state = &s},
        {.run = frobenius, .state = &s},
        {.run = norm, .state = &s},
        {.run = trace, .state = &s},
    };
    bench_time(jobs, COUNT_OF(jobs), seconds);

    const double peer = jobs[1].best[0] < jobs[2].best[0] ? jobs[1].best[0] : jobs[2].best[0];
    printf("%-30s %9.0f %9.0f %6.1f", spec, jobs[0].best[0], peer, peer / jobs[0].best[0]);
    for (size_t i = 3; i < COUNT_OF(jobs); i++)
        printf(" %9.0f", jobs[i].best[0]);
    printf("\n");
    ntl_tower_close(ntl);
    gf2n_subfield_free(s.subfield);
    gf2n_free(s.field);
}

int main(int argc, char **argv)
{
    /* The first two have the sizes in which a Goppa code's polynomial is found this way. */
    static const char *const specs[] = {
        "x^12+x^3+1/x^64+x^3+x+{2}",
        "sparse(13)/x^128+x^7+x^2+x+1",
        "aes/sparse(16)",
        "ghash/sparse(8)",
    };
    const bool timed = argc == 3 && strcmp(argv[1], "--seconds") == 0;
    if (argc > 1 && !timed)
        bench_fail("usage: structure_bench [--seconds N]");
    const double seconds = timed ? bench_parse_seconds(argv[2]) : 4;

    printf("Towers over their bases, in %s on %s\n", bench_unit, bench_cpu_name());
    printf("Peer: NTL %s, %s PCLMULQDQ; the faster of MinPolyMod and IrredPolyMod\n\n",
           ntl_version(), ntl_uses_pclmul() ? "with" : "without");
    printf("%-30s %9s %9s %6s %9s %9s %9s %9s %9s %9s\n", "", "minpoly", "NTL", "ratio", "set-up",
           "mul", "scale", "frobenius", "norm", "trace");
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        report(specs[i], seconds / 4);
    return EXIT_SUCCESS;
}
