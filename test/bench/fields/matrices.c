/* Products and elimination against M4RI over GF(2), and against M4RIE at 8 and 16 bits. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_M4RIE
#include <m4rie/m4rie.h>
#endif

#include "versus.h"

/* The product is of a by b, and elimination is on a. */
static struct {
    gf2n_field *field;
    size_t rows, columns;
    void *a, *b, *out;
    uint64_t *packed_a, *packed_b, *packed_out;
} m;

static void require(bool done)
{
    if (!done)
        bench_fail("an elimination failed");
}

/* clang-format off */
#define JOB(name, call) static void name(void *state) { (void)state; call; }
JOB(our_product, gf2n_matrix_mul(m.field, m.out, m.a, m.b, m.rows, m.columns, m.columns))
JOB(our_echelon, require(gf2n_matrix_echelon_vartime(m.field, m.out, NULL, NULL, m.a, m.rows, m.columns, NULL)))
JOB(packed_product, gf2n_packed_mul(m.field, m.packed_out, m.packed_a, m.packed_b, m.rows, m.columns, m.columns))
JOB(packed_echelon, require(gf2n_packed_echelon_vartime(m.field, m.packed_out, NULL, NULL, m.packed_a, m.rows, m.columns, NULL)))
JOB(packed_systematic, require(gf2n_packed_systematic(m.field, m.packed_out, m.packed_a, m.rows, m.columns, NULL)))
/* clang-format on */

#ifdef HAVE_M4RIE
/* Over GF(2) only the bits of each matrix, `x`, are used. */
static mzed_t *a, *b, *out;

static mzed_t *to_peer(const void *items, size_t rows)
{
    const size_t degree = gf2n_degree(m.field);
    uint8_t terms[17] = {0};
    word modulus = 0;
    mzed_t *copy = bench_memory(sizeof *copy);

    gf2n_modulus(m.field, terms);
    for (size_t i = 0; i <= degree; i++)
        modulus |= (word)terms[i] << i;
    if (degree == 1) {
        *copy = (mzed_t){.x = mzd_init((rci_t)rows, (rci_t)m.columns), .w = 1};
    } else {
        static gf2e *field;
        if (field == NULL || field->minpoly != modulus)
            field = gf2e_init(modulus);
        copy = mzed_init(field, (rci_t)rows, (rci_t)m.columns);
    }
    for (size_t i = 0; i < rows * m.columns; i++) {
        uint64_t entry;
        gf2n_array_get(m.field, &entry, items, i);
        mzed_write_elem(copy, (rci_t)(i / m.columns), (rci_t)(i % m.columns), entry);
    }
    return copy;
}

/* clang-format off */
JOB(m4ri_strassen, mzd_mul(out->x, a->x, b->x, 0))
JOB(m4ri_tables, mzd_mul_m4rm(out->x, a->x, b->x, 0))
JOB(m4ri_echelon, mzd_echelonize_m4ri(mzd_copy(out->x, a->x), 1, 0))
JOB(m4ri_pluq, mzd_echelonize_pluq(mzd_copy(out->x, a->x), 1))
JOB(m4rie_product, mzed_mul(out, a, b))
JOB(m4rie_echelon, mzed_echelonize(mzed_copy(out, a), 1))
/* clang-format on */

/* Adds the peer's methods, once each has given our result. */
static size_t add_peers(bench_job *jobs, bool is_product, const char *row)
{
    const bool by_bits = gf2n_degree(m.field) == 1;
    const mzed_t *ours = to_peer(m.out, m.rows);
    const size_t count = by_bits ? 2 : 1;

    a = to_peer(m.a, m.rows), b = to_peer(m.b, m.columns), out = to_peer(m.a, m.rows);
    jobs[0].run = by_bits ? (is_product ? m4ri_strassen : m4ri_echelon)
                          : (is_product ? m4rie_product : m4rie_echelon);
    jobs[1].run = is_product ? m4ri_tables : m4ri_pluq;
    for (size_t i = 0; i < count; i++) {
        jobs[i].run(NULL);
        jobs[i].is_long = true;
        if (!mzd_equal(out->x, ours->x))
            bench_fail("%s: the results differ", row);
    }
    return count;
}
#endif

static void time_row(const char *name, void (*ours)(void *), bool is_packed, double target)
{
    bench_job jobs[3] = {{.run = ours, .is_long = true}};
    size_t count = 1;
    char row[80];

    snprintf(row, sizeof row, "%s, GF(2^%zu), %zu x %zu", name, gf2n_degree(m.field), m.rows,
             m.columns);
    ours(NULL);
    if (is_packed)
        gf2n_packed_to_array(m.field, m.out, m.packed_out, m.rows, m.columns);
#ifdef HAVE_M4RIE
    count += add_peers(jobs + 1, ours == our_product || ours == packed_product, row);
#endif
    report(row, gf2n_degree(m.field) == 1 ? "M4RI" : "M4RIE", jobs, count, target);
}

static void draw_matrices(const char *spec, size_t rows, size_t columns)
{
    gf2n_free(m.field);
    m.field = open_field(spec);
    m.rows = rows, m.columns = columns;
    m.a = draw_items(m.field, rows * columns);
    m.b = draw_items(m.field, columns * columns);
    m.out = draw_items(m.field, rows * columns);
    if (gf2n_degree(m.field) > 1)
        return;
    m.packed_a = draw(rows * columns), m.packed_b = draw(columns * columns),
    m.packed_out = draw(rows * columns);
    gf2n_packed_from_array(m.field, m.packed_a, m.a, rows, columns);
    gf2n_packed_from_array(m.field, m.packed_b, m.b, columns, columns);
}

int main(int argc, char **argv)
{
    begin_table(argc, argv, "Matrices", 13);
    draw_matrices("x+1", 2048, 2048);
    time_row("packed echelon", packed_echelon, true, 1.5);
    time_row("echelon", our_echelon, false, 1.5);
    time_row("packed product", packed_product, true, 3);
    time_row("product", our_product, false, 3);
    do
        draw_matrices("x+1", 768, 3488);
    while (!gf2n_packed_systematic(m.field, m.packed_out, m.packed_a, m.rows, m.columns, NULL));
    time_row("packed systematic", packed_systematic, true, 0);
    for (size_t i = 0; i < 4; i++) {
        const size_t size = i % 2 == 0 ? 256 : 1024;
        draw_matrices(i < 2 ? "sparse(8)" : "sparse(16)", size, size);
        time_row("echelon", our_echelon, false, 1);
        time_row("product", our_product, false, 1);
    }
    return EXIT_SUCCESS;
}
