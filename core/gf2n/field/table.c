/* Logarithm tables. Their addresses depend on the elements, so nothing here is constant time. */
#include "gf2n/field/extension.h"
#include "gf2n/field/items.h"

_Static_assert(GF2N_MAX_TABLE_DEGREE <= SMALL_DEGREE, "an entry and an item are 16 bits");

/* exp[i] = g^i for a generator g, over two periods, so that a sum of logarithms is an index. */
typedef struct {
    gf2n_field field;
    uint16_t *log, *exp; /* one allocation */
} table_field;

static const table_field *tables_of(const gf2n_field *field)
{
    ASSERT(field->kind == FIELD_TABLE);
    return (const table_field *)field;
}

static size_t group_order(const gf2n_field *field)
{
    return ((size_t)1 << field->degree) - 1;
}

static void table_mul_vartime(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                              const uint64_t *b, uint64_t *scratch __attribute__((unused)))
{
    const size_t x = (size_t)*a & group_order(field), y = (size_t)*b & group_order(field);
    const table_field *table = tables_of(field);
    *out = x == 0 || y == 0 ? 0 : table->exp[table->log[x] + table->log[y]];
}

static void table_sqr_vartime(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                              uint64_t *scratch)
{
    table_mul_vartime(field, out, a, a, scratch);
}

static void table_inv_vartime(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                              uint64_t *scratch __attribute__((unused)))
{
    const size_t x = (size_t)*a & group_order(field);
    const table_field *table = tables_of(field);
    *out = x == 0 ? 0 : table->exp[group_order(field) - table->log[x]];
}

/* The order is odd, so a logarithm or its sum with the order is even. */
static void table_sqrt_vartime(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                               uint64_t *scratch __attribute__((unused)))
{
    const size_t x = (size_t)*a & group_order(field), log = tables_of(field)->log[x];
    *out = x == 0 ? 0 : tables_of(field)->exp[(log + (log & 1) * group_order(field)) >> 1];
}

static void table_solve(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                        uint64_t *scratch)
{
    field->below->solve(field->below, out, a, scratch);
}

static void table_mul_add_vartime(const gf2n_field *field, void *out, uint64_t factor,
                                  const void *in, size_t count)
{
    const size_t mask = group_order(field);
    if ((factor & mask) == 0)
        return;
    const uint16_t *log = tables_of(field)->log;
    const uint16_t *times_factor = tables_of(field)->exp + log[factor & mask];
    for (size_t i = 0; i < count; i++) {
        const size_t x = (size_t)small_item(field, in, i) & mask;
        if (x != 0)
            small_item_set(field, out, i, small_item(field, out, i) ^ times_factor[log[x]]);
    }
}

/* Fills the tables with the powers of `generator`, and tells whether it reached every unit. */
static bool tabulate_vartime(table_field *table, uint64_t generator, uint64_t *scratch)
{
    const gf2n_field *field = &table->field;
    const size_t order = group_order(field);
    uint64_t power = field->one[0];
    for (size_t i = 0; i < order; i++) {
        if (i > 0 && power == field->one[0])
            return false;
        table->exp[i] = table->exp[order + i] = (uint16_t)power;
        table->log[power] = (uint16_t)i;
        field->below->mul(field->below, &power, &power, &generator, scratch);
    }
    return true;
}

gf2n_field *gf2n_table_new_vartime(task *work, const gf2n_field *inner)
{
    ASSERT(inner->degree <= GF2N_MAX_TABLE_DEGREE);
    table_field *table = gf2n_field_new(work, sizeof *table, FIELD_TABLE, inner->degree, inner);
    if (table == NULL)
        return NULL;
    gf2n_field *field = &table->field;

    const size_t order = group_order(field);
    if (gf2n_task_spend(work, 2 * order * inner->mul_price))
        table->log = gf2n_task_keep(gf2n_task_allocate(work, 3 * order + 1, sizeof *table->log));
    if (table->log == NULL)
        return NULL;
    table->exp = table->log + order + 1;
    field->one[0] = inner->one[0];
    /* From the top, because in a tower the small numbers lie in a subfield. */
    for (uint64_t generator = order; !tabulate_vartime(table, generator, work->scratch);)
        generator--;

    field->mul = table_mul_vartime;
    field->sqr = table_sqr_vartime;
    field->inv = table_inv_vartime;
    field->sqrt = table_sqrt_vartime;
    field->solve = table_solve;
    ASSERT(inner->trace == gf2n_field_trace_by_mask);
    field->trace = gf2n_field_trace_by_mask;
    field->trace_mask[0] = inner->trace_mask[0];
    field->mul_add_vartime = table_mul_add_vartime;
    field->mul_price = field->sqr_price = 4;
    field->mul_depth = WIPE_LEAF;
    field->depth = WIPE_SHORT;
    field->scratch_words = inner->scratch_words;
    return gf2n_field_finish_vartime(work, field);
}
