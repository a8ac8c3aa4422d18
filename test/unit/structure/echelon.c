/* Elimination and long products, plain and packed, against the schoolbook on single elements. */
#include "structure_support.h"

typedef struct {
    size_t rows, columns;
    uint8_t *items;
} grid;

static const gf2n_field *field;
static uint64_t seed;

/* Each is exactly as long as it must be, for a sanitizer, and lives until the shape is done. */
static void *blocks[128];
static size_t block_count;

static void *allocate(size_t bytes)
{
    assert_true(block_count < COUNT_OF(blocks));
    blocks[block_count] = malloc(bytes + (bytes == 0));
    assert_non_null(blocks[block_count]);
    return memset(blocks[block_count++], 0xa5, bytes);
}

static size_t bytes_of(grid m)
{
    return m.rows * m.columns * gf2n_array_stride(field);
}

static grid unset(size_t rows, size_t columns)
{
    return (grid){rows, columns, allocate(bytes_of((grid){rows, columns, NULL}))};
}

static grid zeros(size_t rows, size_t columns)
{
    const grid m = unset(rows, columns);
    memset(m.items, 0, bytes_of(m));
    return m;
}

static uint64_t *get(uint64_t *out, grid m, size_t row, size_t column)
{
    gf2n_array_get(field, out, m.items, row * m.columns + column);
    return out;
}

static void set(grid m, size_t row, size_t column, const uint64_t *a)
{
    gf2n_array_set(field, m.items, row * m.columns + column, a);
}

static void assert_same_grid(grid a, grid b)
{
    if (memcmp(a.items, b.items, bytes_of(a)) != 0)
        fail_msg("matrices of %zu by %zu differ in %.60s", a.rows, a.columns, gf2n_spec(field));
}

/* The model */

static void add_row(grid to, size_t row, const uint64_t *factor, grid from, size_t from_row)
{
    const size_t bytes = bytes_of((grid){1, to.columns, NULL});
    value x, y;
    if (gf2n_degree(field) == 1) {
        for (size_t i = 0; *factor != 0 && i < bytes; i++)
            to.items[row * bytes + i] ^= from.items[from_row * bytes + i];
        return;
    }
    for (size_t i = 0; i < to.columns; i++) {
        gf2n_mul(field, x, factor, get(x, from, from_row, i));
        gf2n_add(field, x, x, get(y, to, row, i));
        set(to, row, i, x);
    }
}

static grid model_product(grid a, grid b)
{
    const grid out = zeros(a.rows, b.columns);
    value factor;
    for (size_t i = 0; i < a.rows * a.columns; i++)
        add_row(out, i / a.columns, get(factor, a, i / a.columns, i % a.columns), b, i % a.columns);
    return out;
}

static size_t model_echelon(grid m, size_t *pivots, uint64_t *determinant)
{
    size_t rank = 0;
    value x, one;
    gf2n_one(field, one);
    gf2n_one(field, determinant);
    for (size_t column = 0; column < m.columns && rank < m.rows; column++) {
        for (size_t row = rank + 1; row < m.rows && gf2n_is_zero(field, get(x, m, rank, column));
             row++)
            add_row(m, rank, one, m, row);
        gf2n_mul(field, determinant, determinant, get(x, m, rank, column));
        if (!gf2n_inv(field, x, x))
            continue;
        gf2n_add(field, x, x, one); /* r + (1/p + 1)·r = r/p */
        add_row(m, rank, x, m, rank);
        for (size_t row = 0; row < m.rows; row++) {
            if (row != rank)
                add_row(m, row, get(x, m, row, column), m, rank);
        }
        pivots[rank++] = column;
    }
    return rank;
}

/* With `gaps`, about a third of the columns repeat an earlier one, and a run of them is zero. */
static grid draw_grid(size_t rows, size_t columns, bool gaps)
{
    const grid m = zeros(rows, columns);
    value x;
    for (size_t column = 0; column < columns; column++) {
        const size_t pick = seeded_below(&seed, 65536);
        for (size_t row = 0; row < rows && !(gaps && column / 40 == 1); row++) {
            draw(field, x, &seed);
            set(m, row, column, gaps && pick % 3 == 0 ? get(x, m, row, pick % (column + 1)) : x);
        }
    }
    return m;
}

/* Packed copies, with stray bits beyond each row, and their comparison, which allows none. */

static uint64_t *packed_room(size_t rows, size_t columns)
{
    return allocate(8 * rows * GF2N_PACKED_WORDS(columns));
}

static uint64_t *packed(grid m)
{
    uint64_t *words = packed_room(m.rows, m.columns);
    gf2n_packed_from_array(field, words, m.items, m.rows, m.columns);
    for (size_t row = 1; row <= m.rows && m.columns % 64 != 0; row++)
        words[row * GF2N_PACKED_WORDS(m.columns) - 1] |= UINT64_MAX << m.columns % 64;
    return words;
}

static void assert_packed(const uint64_t *words, grid m)
{
    const size_t width = 64 * GF2N_PACKED_WORDS(m.columns);
    const grid unpacked = unset(m.rows, m.columns);
    for (size_t i = 0; i < m.rows * width; i++) {
        const size_t column = i % width;
        if ((words[i / 64] >> i % 64 & 1) !=
            (column < m.columns ? m.items[i / width * m.columns + column] : 0))
            fail_msg("row %zu, column %zu of %zu by %zu is wrong", i / width, column, m.rows,
                     m.columns);
    }
    gf2n_packed_to_array(field, unpacked.items, words, m.rows, m.columns);
    assert_same_grid(unpacked, m);
}

/* The checks */

static void check_product_and_transpose(grid a)
{
    const grid b = draw_grid(a.columns, a.rows / 2 + 35, false), expected = model_product(a, b);
    const grid product = unset(a.rows, b.columns), transposed = unset(a.columns, a.rows);
    value x, y;

    gf2n_matrix_mul(field, product.items, a.items, b.items, a.rows, a.columns, b.columns);
    assert_same_grid(product, expected);
    gf2n_matrix_transpose(field, transposed.items, a.items, a.rows, a.columns);
    for (size_t i = 0; i < a.rows * a.columns; i++)
        assert_same(field, get(x, a, i / a.columns, i % a.columns),
                    get(y, transposed, i % a.columns, i / a.columns));
    if (gf2n_degree(field) > 1)
        return;
    uint64_t *out = packed_room(a.rows, b.columns);
    gf2n_packed_mul(field, out, packed(a), packed(b), a.rows, a.columns, b.columns);
    assert_packed(out, expected);
    out = packed_room(a.columns, a.rows);
    gf2n_packed_transpose(field, out, packed(a), a.rows, a.columns);
    assert_packed(out, transposed);
}

static void check_kernel(grid a, grid form, const size_t *pivots, size_t rank)
{
    const grid expected = zeros(a.columns - rank, a.columns),
               ours = unset(expected.rows, a.columns);
    size_t dimension;
    gf2n_error error;
    value x;

    for (size_t column = 0, passed = 0; column < a.columns; column++) {
        if (passed < rank && pivots[passed] == column) {
            passed++;
            continue;
        }
        gf2n_one(field, x);
        set(expected, column - passed, column, x);
        for (size_t row = 0; row < rank; row++)
            set(expected, column - passed, pivots[row], get(x, form, row, column));
    }
    assert_true(gf2n_matrix_kernel_vartime(field, ours.items, ours.rows, &dimension, a.items,
                                           a.rows, a.columns, NULL));
    assert_int_equal(dimension, expected.rows);
    if (dimension > 0)
        assert_refused(gf2n_matrix_kernel_vartime(field, ours.items, dimension - 1, &dimension,
                                                  a.items, a.rows, a.columns, &error),
                       &error, GF2N_ERROR_RANGE, "there is room for");
    assert_same_grid(ours, expected);
    if (gf2n_degree(field) > 1)
        return;
    uint64_t *out = packed_room(dimension, a.columns);
    assert_true(gf2n_packed_kernel_vartime(field, out, a.columns, &dimension, packed(a), a.rows,
                                           a.columns, NULL));
    assert_packed(out, expected);
}

static void check_systematic_form(grid a, grid form, bool exists)
{
    const grid ours = unset(a.rows, a.columns);
    gf2n_error error;

    assert_int_equal(gf2n_matrix_systematic(field, ours.items, a.items, a.rows, a.columns, &error),
                     exists);
    assert_same_grid(ours, exists ? form : unset(a.rows, a.columns));
    if (!exists)
        assert_int_equal(error.status,
                         a.rows > a.columns ? GF2N_ERROR_RANGE : GF2N_ERROR_NO_RESULT);
    if (gf2n_degree(field) > 1)
        return;
    uint64_t *words = packed(a);
    assert_int_equal(gf2n_packed_systematic(field, words, words, a.rows, a.columns, NULL), exists);
    if (exists)
        assert_packed(words, form);
}

static void check_solution(grid a, size_t rank)
{
    const grid b = model_product(a, draw_grid(a.columns, 3, false)), x = unset(a.columns, 3);
    const grid inverse = unset(a.rows, a.rows);
    const bool has_inverse = a.rows == a.columns && rank == a.rows;

    assert_true(
        gf2n_matrix_solve_vartime(field, x.items, a.items, b.items, a.rows, a.columns, 3, NULL));
    assert_same_grid(model_product(a, x), b);
    if (a.rows == a.columns)
        assert_int_equal(gf2n_matrix_inv_vartime(field, inverse.items, a.items, a.rows, NULL),
                         has_inverse);
    if (has_inverse)
        assert_same_grid(model_product(inverse, b), x);
    if (gf2n_degree(field) > 1)
        return;
    uint64_t *out = packed_room(a.columns, 3), *words = packed(a);
    assert_true(
        gf2n_packed_solve_vartime(field, out, words, packed(b), a.rows, a.columns, 3, NULL));
    assert_packed(out, x);
    if (has_inverse) {
        assert_true(gf2n_packed_inv_vartime(field, words, words, a.rows, NULL));
        assert_packed(words, inverse);
    }
}

static void check_elimination(grid a)
{
    const grid form = unset(a.rows, a.columns), ours = unset(a.rows, a.columns);
    size_t *pivots = allocate(a.rows * sizeof *pivots), *found = allocate(a.rows * sizeof *found),
           count;
    value determinant, x;

    memcpy(form.items, a.items, bytes_of(a));
    const size_t rank = model_echelon(form, pivots, determinant);
    assert_true(gf2n_matrix_echelon_vartime(field, ours.items, &count, found, a.items, a.rows,
                                            a.columns, NULL));
    assert_int_equal(count, rank);
    assert_memory_equal(found, pivots, a.rows * sizeof *pivots);
    assert_same_grid(ours, form);
    assert_true(gf2n_matrix_rank_vartime(field, &count, a.items, a.rows, a.columns, NULL));
    assert_int_equal(count, rank);
    if (a.rows == a.columns) {
        assert_true(gf2n_matrix_determinant_vartime(field, x, a.items, a.rows, NULL));
        assert_same(field, x, determinant);
    }
    if (gf2n_degree(field) == 1) {
        uint64_t *words = packed(a);
        assert_true(gf2n_packed_rank_vartime(field, &count, words, a.rows, a.columns, NULL));
        assert_int_equal(count, rank);
        assert_true(
            gf2n_packed_echelon_vartime(field, words, NULL, NULL, words, a.rows, a.columns, NULL));
        assert_packed(words, form);
    }
    if (a.columns < 1000) /* or it has millions of entries */
        check_kernel(a, form, pivots, rank);
    check_systematic_form(a, form, rank == a.rows && (rank == 0 || pivots[rank - 1] == rank - 1));
    check_solution(a, rank);
}

/* The shapes pass a panel, a vector, a window, a square and a strip. */
static void in_every_field_and_shape(void (*check)(grid a))
{
    static const struct {
        const char *spec;
        size_t most_entries;
    } fields[] = {
        {"x+1", SIZE_MAX},  {"sparse(2)", 3000},
        {"aes", 3000},      {"table(sparse(12))", 3000},
        {"binius16", 3000}, {"binius32", 400},
        {"ghash", 400},     {"aes/sparse(9)", 400},
        {"nist163", 400},   {"normal(sparse(66))", 400},
    };
    static const size_t shapes[][2] = {
        {0, 0},   {0, 3},     {3, 0},     {1, 1},     {2, 2},     {5, 5},
        {3, 70},  {70, 3},    {19, 19},   {21, 131},  {37, 37},   {64, 64},
        {65, 65}, {128, 128}, {130, 257}, {200, 129}, {161, 161}, {40, 2100},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        gf2n_field *opened = open_field("%s", fields[i].spec);
        field = opened;
        seed = i;
        for (size_t j = 0; j < 3 * COUNT_OF(shapes); j++) {
            const size_t rows = shapes[j / 3][0], columns = shapes[j / 3][1];
            if (rows * columns <= fields[i].most_entries)
                check(draw_grid(rows, columns, j % 3 == 0));
            while (block_count > 0)
                free(blocks[--block_count]);
        }
        gf2n_free(opened);
    }
}

static void products_and_transposes_are_the_models(void **state)
{
    (void)state;
    in_every_field_and_shape(check_product_and_transpose);
}

static void each_result_of_elimination_is_the_models(void **state)
{
    (void)state;
    in_every_field_and_shape(check_elimination);
}

/* Zero matrices cost no work, but the same price. */
static void sizes_are_admitted_or_refused_before_the_work(void **state)
{
    gf2n_field *gf2 = open_field("x+1"), *aes = open_field("aes");
    uint64_t *words = calloc((size_t)6000 * GF2N_PACKED_WORDS(6000), 8), tiny[1] = {7};
    size_t count = 7;
    gf2n_error error;
    (void)state;

    assert_non_null(words);
    assert_true(gf2n_packed_rank_vartime(gf2, &count, words, 6000, 6000, NULL));
    assert_int_equal(count, 0);
    assert_refused(gf2n_packed_inv_vartime(gf2, words, words, 4096, &error), &error,
                   GF2N_ERROR_NO_RESULT, "rank 0");
    assert_refused(gf2n_packed_inv_vartime(gf2, tiny, tiny, 20000, &error), &error,
                   GF2N_ERROR_BUDGET, "20000 rows");
    assert_refused(gf2n_packed_systematic(gf2, tiny, tiny, 20000, 20000, &error), &error,
                   GF2N_ERROR_BUDGET, "20000 rows");
    assert_refused(gf2n_matrix_echelon_vartime(aes, tiny, NULL, NULL, tiny, 1, 300000000, &error),
                   &error, GF2N_ERROR_LIMIT, "256 MiB");
    assert_refused(gf2n_matrix_kernel_vartime(aes, tiny, 1, &count, tiny, 1000, 2000, &error),
                   &error, GF2N_ERROR_RANGE, "1000 or more");
    for (size_t huge = SIZE_MAX; huge > SIZE_MAX >> 4; huge = (huge >> 1) + 1) {
        assert_false(gf2n_matrix_determinant_vartime(aes, tiny, tiny, huge, NULL));
        assert_false(gf2n_packed_echelon_vartime(gf2, tiny, NULL, NULL, tiny, 16, huge, NULL));
        assert_false(gf2n_packed_solve_vartime(gf2, tiny, tiny, tiny, 0, huge, 16, NULL));
        assert_false(gf2n_matrix_systematic(aes, tiny, tiny, 16, huge, NULL));
    }
    assert_int_equal(tiny[0], 7);
    free(words);
    gf2n_free(aes);
    gf2n_free(gf2);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_and_transposes_are_the_models),
        cmocka_unit_test(each_result_of_elimination_is_the_models),
        cmocka_unit_test(sizes_are_admitted_or_refused_before_the_work),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
