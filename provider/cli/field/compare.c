/* The experiment of the ZEN library: one field, one program, and many representations. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "bench.h"
#include "field.h"

enum {
    PRODUCT,
    SQUARE,
    INVERSE,
    OPERATIONS
};
enum {
    MAX_REPRESENTATIONS = 24 + FIELD_MAX_OWN_SPECS,
    LEAST_COLUMN = 36
};

typedef struct {
    char spec[64]; /* as it is shown */
    gf2n_field *field;
    double setup_seconds;
    uint64_t a[GF2N_MAX_WORDS], b[GF2N_MAX_WORDS], result[GF2N_MAX_WORDS];
} representation;

typedef struct {
    representation items[MAX_REPRESENTATIONS];
    bench_job jobs[MAX_REPRESENTATIONS * OPERATIONS];
    size_t count;
    uint64_t budget;
    bool failed;
} comparison;

static void multiply(void *state)
{
    representation *r = state;
    gf2n_mul(r->field, r->result, r->a, r->b);
}

static void square(void *state)
{
    representation *r = state;
    gf2n_sqr(r->field, r->result, r->a);
}

static void invert(void *state)
{
    representation *r = state;
    gf2n_inv(r->field, r->result, r->a);
}

/* Any dense operands will do; only tables care, and only that they are not zero. */
static void choose_operands(representation *r)
{
    uint8_t bytes[GF2N_MAX_BYTES + 2];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(167 * i + 91);
    gf2n_from_random(r->field, r->a, bytes);
    gf2n_from_random(r->field, r->b, bytes + 2);
}

static double nanoseconds(const comparison *c, size_t item, size_t column)
{
    return c->jobs[item * OPERATIONS + column].best[0];
}

/* Pasted characters would upset the columns, so such a spec is shown spelled out. */
static void set_label(representation *r, const char *spec)
{
    for (const char *next = spec; *next != '\0'; next++) {
        if (*next < ' ' || *next > '~') {
            spec = gf2n_spec(r->field);
            break;
        }
    }
    if ((size_t)snprintf(r->spec, sizeof r->spec, "%s", spec) >= sizeof r->spec)
        memcpy(r->spec + sizeof r->spec - sizeof "...", "...", sizeof "...");
}

/* One of ours that is over the budget is left out with a note; any other fault is fatal. */
static void add_spec(comparison *c, const char *spec, bool is_users)
{
    representation *r = &c->items[c->count];
    gf2n_error error;
    if (c->failed)
        return;
    for (size_t i = 0; i < c->count && !is_users; i++) {
        if (strcmp(spec, c->items[i].spec) == 0)
            return;
    }
    const double start = bench_seconds();
    r->field = gf2n_parse_with_vartime(spec, NULL, c->budget, &error);
    r->setup_seconds = bench_seconds() - start;
    if (r->field == NULL) {
        c->failed = is_users || error.status != GF2N_ERROR_BUDGET;
        report_error("%s%.60s: %s", c->failed ? "" : "leaving out ", spec, error.message);
        return;
    }
    set_label(r, spec);
    choose_operands(r);
    bench_job *jobs = &c->jobs[c->count++ * OPERATIONS];
    jobs[PRODUCT] = (bench_job){.run = multiply, .state = r};
    jobs[SQUARE] = (bench_job){.run = square, .state = r};
    jobs[INVERSE] = (bench_job){.run = invert, .state = r};
}

static void PRINTF_LIKE(2) add(comparison *c, const char *format, ...)
{
    char spec[48];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(spec, sizeof spec, format, arguments);
    va_end(arguments);
    add_spec(c, spec, false);
}

static void add_towers(comparison *c, size_t n, size_t width)
{
    if (n <= width || n % width != 0)
        return;
    add(c, "sparse(%zu)/random(%zu,1)", width, n / width);
    add(c, "sparse(%zu)/sparse(%zu)", width, n / width);
    if (width <= GF2N_MAX_TABLE_DEGREE) {
        add(c, "table(sparse(%zu))/random(%zu,1)", width, n / width);
        add(c, "table(sparse(%zu))/sparse(%zu)", width, n / width);
    }
}

static void add_all(comparison *c, size_t n)
{
    static const size_t usual_widths[] = {8, 16, 64, 128};

    add(c, "random(%zu,1)", n);
    add(c, "sparse(%zu)", n);
    for (size_t i = 0; i < COUNT_OF(usual_widths); i++)
        add_towers(c, n, usual_widths[i]);
    if (n <= 8 || n % 8 != 0) {
        /* None of those is a subfield, so take the largest that is. */
        size_t width = n / 2;
        while (width > 1 && n % width != 0)
            width--;
        if (width > 1)
            add_towers(c, n, width);
    }
    if (n >= 4 && n <= 128 && (n & (n - 1)) == 0)
        add(c, "binius%zu", n);
    if (n <= GF2N_MAX_TABLE_DEGREE)
        add(c, "table(sparse(%zu))", n);
    add(c, "normal(sparse(%zu))", n);
}

static void print_table(const comparison *c)
{
    const size_t degree = gf2n_degree(c->items[0].field);
    bool one_degree = true;
    int width = LEAST_COLUMN;
    for (size_t i = 0; i < c->count; i++) {
        const int length = (int)strlen(c->items[i].spec);
        width = length > width ? length : width;
        one_degree &= gf2n_degree(c->items[i].field) == degree;
    }
    if (one_degree)
        printf("GF(2^%zu)", degree);
    else
        fputs("Fields of several degrees", stdout);
    printf(" on the %s back end\n\n", gf2n_backend(c->items[0].field));
    printf("%-*s %10s %12s %12s %12s\n", width, "representation", "set-up ms", "product ns",
           "square ns", "inverse ns");
    bool any_tabulated = false;
    for (size_t i = 0; i < c->count; i++) {
        const representation *r = &c->items[i];
        const bool tabulated = !gf2n_is_constant_time(r->field);
        printf("%-*s %10.2f %12.1f %12.1f %12.1f%s\n", width, r->spec, r->setup_seconds * 1e3,
               nanoseconds(c, i, PRODUCT), nanoseconds(c, i, SQUARE), nanoseconds(c, i, INVERSE),
               tabulated ? " *" : "");
        any_tabulated |= tabulated;
    }
    puts(any_tabulated ? "\n* not constant time\n" : "");
}

/* NULL if none qualifies. */
static const representation *fastest(const comparison *c, size_t column, bool constant_time)
{
    const representation *best = NULL;
    double least = 0;
    for (size_t i = 0; i < c->count; i++) {
        if ((!constant_time || gf2n_is_constant_time(c->items[i].field)) &&
            (best == NULL || nanoseconds(c, i, column) < least)) {
            best = &c->items[i];
            least = nanoseconds(c, i, column);
        }
    }
    return best;
}

static void print_fastest(const comparison *c)
{
    static const char *const names[OPERATIONS] = {"product:", "square:", "inverse:"};
    for (size_t column = 0; column < OPERATIONS; column++) {
        const representation *best = fastest(c, column, false), *safe = fastest(c, column, true);
        if (best != NULL)
            printf("Fastest %-8s %s", names[column], best->spec);
        if (safe != NULL && safe != best)
            printf("; in constant time, %s", safe->spec);
        putchar('\n');
    }
}

static void add_own(comparison *c, size_t degree, const char *spec)
{
    add_spec(c, spec, true);
    if (c->failed || degree == 0)
        return;
    const representation *r = &c->items[c->count - 1];
    c->failed = gf2n_degree(r->field) != degree;
    if (c->failed)
        report_error("%s has degree %zu, not %zu; a first operand of digits alone is the degree",
                     r->spec, gf2n_degree(r->field), degree);
}

bool field_compare(size_t degree, char *const *specs, size_t count, double seconds, uint64_t budget)
{
    comparison *c = calloc(1, sizeof *c);
    if (c == NULL)
        return REPORT_FAILURE("out of memory");

    c->budget = budget;
    for (size_t i = 0; i < count; i++)
        add_own(c, degree, specs[i]);
    if (degree > 0)
        add_all(c, degree);
    const bool done =
        !c->failed && c->count > 0 &&
        bench_run(&bench_wall_clock, c->jobs, c->count * OPERATIONS, seconds * (double)c->count);
    if (done) {
        print_table(c);
        print_fastest(c);
    }
    for (size_t i = 0; i < c->count; i++)
        gf2n_free(c->items[i].field);
    free(c);
    return done;
}
