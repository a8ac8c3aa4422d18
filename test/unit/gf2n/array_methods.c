/* The calls on whole arrays against the bit-by-bit model, apart and in place. */
#include "model.h"

/* A field for each kernel, reduction and method. */
/* clang-format off */
static const char *const specs[] = {
    "x+1", "sparse(5)", "aes", "binius8", "table(aes)", "sparse(11)", "binius16",
    /* One word: by shifts, with a middle term at x^(n/2) too, and by Barrett's method. */
    "sparse(17)", "x^18+x^9+1", "sparse(32)", "sparse(63)", "sparse(64)",
    "x^17+x^11+1", "x^63+x^62+1", "random(33,1)", "random(64,1)", "random(64,2)",
    /* Two words, and more. */
    "random(65,1)", "sparse(113)", "ghash", "polyval", "random(128,1)",
    "nist163", "random(200,1)", "x^607+x^502+1", "x^1279+x^216+1",
    /* Through the flat copy, and item by item. */
    "binius32", "binius64", "binius128", "sparse(3)/sparse(7)", "aes/sparse(5)", "aes/sparse(9)",
    "normal(sparse(36))", "normal(sparse(67))", "aes/sparse(17)",
};
/* clang-format on */

/* Around each size of vector, and past the runs that go through scratch. */
static const size_t counts[] = {0, 1, 2, 3, 7, 23, 24, 32, 33, 64, 67, 131};

enum {
    MOST_ITEMS = 131,
    MODELLED_ITEMS = 2,
};

/* Of the exact size, so that sanitizers see an overrun. The first item has every bit set. */
static void *draw_array(const gf2n_field *field, size_t count, uint64_t *seed)
{
    void *array = malloc(count * gf2n_array_stride(field) + (count == 0));
    uint8_t ones[GF2N_MAX_BYTES];
    assert_non_null(array);
    for (size_t i = 0; i < count; i++) {
        value item;
        draw(field, item, seed);
        if (i == 0)
            gf2n_from_random(field, item, memset(ones, 0xff, sizeof ones));
        gf2n_array_set(field, array, i, item);
    }
    return array;
}

static void assert_item(const gf2n_field *field, const void *array, size_t index,
                        const uint64_t *expected)
{
    value item;
    gf2n_array_get(field, item, array, index);
    assert_same(field, item, expected);
}

/* Arithmetic */

/* The model is slow, so it vouches for gf2n_mul on each array's first items, where it applies. */
static void multiply(const gf2n_field *field, const model *m, size_t index, uint64_t *out,
                     const uint64_t *a, const uint64_t *b)
{
    if (m != NULL && index < MODELLED_ITEMS)
        model_mul(m, out, a, b);
    else
        gf2n_mul(field, out, a, b);
}

typedef enum {
    ADD,
    MUL,
    SCALE,
    MUL_ADD,
    OPERATIONS
} operation;

static void apply(const gf2n_field *field, operation op, void *out, const void *a, const void *b,
                  const uint64_t *factor, size_t count)
{
    if (op == ADD)
        gf2n_array_add(field, out, a, b, count);
    else if (op == MUL)
        gf2n_array_mul(field, out, a, b, count);
    else if (op == SCALE)
        gf2n_array_scale(field, out, factor, b, count);
    else
        gf2n_array_mul_add(field, out, factor, b, count);
}

/* The output starts as a copy of a, and then stands for nothing, for a, or for both operands. */
static void check_operation(const gf2n_field *field, const model *m, operation op, size_t count,
                            uint64_t *seed)
{
    void *a = draw_array(field, count, seed), *b = draw_array(field, count, seed);
    void *out = draw_array(field, count, seed);
    value factor, x = {0}, y = {0}, expected;

    draw(field, factor, seed);
    for (size_t shared = 0; shared <= 2; shared++) {
        memcpy(out, a, count * gf2n_array_stride(field));
        apply(field, op, out, shared >= 1 ? out : a, shared == 2 ? out : b, factor, count);
        for (size_t i = 0; i < count; i++) {
            gf2n_array_get(field, x, a, i);
            gf2n_array_get(field, y, shared == 2 ? a : b, i);
            multiply(field, shared == 0 ? m : NULL, i, expected, op == MUL ? x : factor, y);
            if (op == ADD)
                gf2n_add(field, expected, x, y);
            if (op == MUL_ADD)
                gf2n_add(field, expected, x, expected);
            assert_item(field, out, i, expected);
        }
    }
    free(a);
    free(b);
    free(out);
}

static void check_dot(const gf2n_field *field, const model *m, size_t count, uint64_t *seed)
{
    void *a = draw_array(field, count, seed), *b = draw_array(field, count, seed);
    value expected = {0}, x = {0}, y = {0}, term;
    for (size_t i = 0; i < count; i++) {
        gf2n_array_get(field, x, a, i);
        gf2n_array_get(field, y, b, i);
        multiply(field, m, i, term, x, y);
        gf2n_add(field, expected, expected, term);
    }
    gf2n_array_dot(field, term, a, b, count);
    assert_same(field, term, expected);
    free(a);
    free(b);
}

static void arithmetic_agrees_with_the_model(void **state)
{
    static model tower;
    uint64_t seed = 1;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        gf2n_field *field = open_field("%s", specs[i]);
        const model *m = strchr(gf2n_spec(field), '(') == NULL ? &tower : NULL;
        if (m != NULL)
            model_init(&tower, gf2n_spec(field));
        for (size_t c = 0; c < (gf2n_words(field) <= 2 ? COUNT_OF(counts) : 4); c++) {
            const model *used = counts[c] == 3 || counts[c] == 33 ? m : NULL;
            for (operation op = ADD; op < OPERATIONS; op++)
                check_operation(field, used, op, counts[c], &seed);
            check_dot(field, used, counts[c], &seed);
        }
        /* Long arrays of these are scaled by another method. */
        for (operation op = SCALE; gf2n_degree(field) <= 32 && op <= MUL_ADD; op++)
            check_operation(field, m, op, 1027, &seed);
        gf2n_free(field);
    }
}

static void the_factor_may_lie_in_the_array(void **state)
{
    uint64_t seed = 2;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        gf2n_field *field = open_field("%s", specs[i]);
        const size_t count = 40;
        uint64_t *x = draw_array(field, count, &seed), *expected = draw_array(field, count, &seed);
        value factor;
        draw(field, factor, &seed);
        memcpy(x, factor, gf2n_words(field) * sizeof *x);
        gf2n_array_scale(field, expected, factor, x, count);
        gf2n_array_scale(field, x, x, x, count);
        assert_memory_equal(x, expected, count * gf2n_array_stride(field));
        free(x);
        free(expected);
        gf2n_free(field);
    }
}

/* Bytes */

static void check_bytes(const gf2n_field *field, gf2n_order order, size_t count, uint64_t *seed)
{
    const size_t size = gf2n_bytes(field), stride = gf2n_array_stride(field);
    void *array = draw_array(field, count, seed), *other = draw_array(field, count, seed);
    uint8_t *bytes = malloc(count * size + (count == 0)), single[GF2N_MAX_BYTES];
    value item;

    assert_true(gf2n_array_to_bytes(field, bytes, array, count, order, NULL));
    for (size_t i = 0; i < count; i++) {
        gf2n_array_get(field, item, array, i);
        assert_true(gf2n_to_bytes(field, single, size, item, order, NULL));
        assert_memory_equal(bytes + i * size, single, size);
    }
    assert_true(gf2n_array_from_bytes(field, other, bytes, count, order, NULL));
    assert_memory_equal(other, array, count * stride);
    assert_true(gf2n_array_to_bytes(field, other, other, count, order, NULL));
    assert_memory_equal(other, bytes, count * size);
    assert_true(gf2n_array_from_bytes(field, other, other, count, order, NULL));
    assert_memory_equal(other, array, count * stride);
    free(array);
    free(other);
    free(bytes);
}

static void bytes_agree_with_single_elements(void **state)
{
    uint64_t seed = 3;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        gf2n_field *field = open_field("%s", specs[i]);
        for (size_t count = 0; count <= 70; count += 35) {
            check_bytes(field, GF2N_BIG_ENDIAN, count, &seed);
            check_bytes(field, GF2N_LITTLE_ENDIAN, count, &seed);
            if (gf2n_degree(field) % 8 == 0)
                check_bytes(field, GF2N_GCM, count, &seed);
        }
        gf2n_free(field);
    }
}

static void bad_bytes_are_named_and_write_nothing(void **state)
{
    uint8_t bytes[] = {0x07, 0x01, 0x08, 0x02, 0x03, 0x08};
    uint16_t out[3] = {1, 2, 3};
    gf2n_error error;
    (void)state;
    gf2n_field *field = open_field("sparse(11)");

    assert_false(gf2n_array_from_bytes(field, out, bytes, 3, GF2N_BIG_ENDIAN, &error));
    assert_int_equal(error.status, GF2N_ERROR_RANGE);
    assert_contains(error.message, "index 1 ");
    assert_false(gf2n_array_from_bytes(field, out, bytes, 3, GF2N_LITTLE_ENDIAN, &error));
    assert_contains(error.message, "index 2 ");
    assert_false(gf2n_array_from_bytes(field, out, bytes, 1, GF2N_GCM, &error));
    assert_contains(error.message, "8 divides");
    assert_memory_equal(out, ((uint16_t[]){1, 2, 3}), sizeof out);
    assert_false(gf2n_array_to_bytes(field, bytes, out, 3, GF2N_GCM, NULL));
    assert_int_equal(bytes[0], 0x07);
    gf2n_free(field);
}

/* Maps */

static void check_map(const gf2n_field *from, const gf2n_field *to, const gf2n_map *map,
                      size_t count, uint64_t *seed)
{
    const size_t size = count * gf2n_array_stride(from);
    void *source = draw_array(from, count, seed), *back = draw_array(from, count, seed);
    void *image = draw_array(to, count, seed);
    bool all_in_image = true;
    value item, expected;

    const bool reported = gf2n_array_map_invert(map, back, image, count);
    for (size_t i = 0; i < count; i++) {
        gf2n_array_get(to, item, image, i);
        all_in_image &= gf2n_map_invert(map, expected, item);
        assert_item(from, back, i, expected);
    }
    assert_int_equal(reported, all_in_image);

    gf2n_array_map_apply(map, image, source, count);
    for (size_t i = 0; i < count; i++) {
        gf2n_array_get(from, item, source, i);
        gf2n_map_apply(map, expected, item);
        assert_item(to, image, i, expected);
    }
    if (gf2n_array_stride(from) == gf2n_array_stride(to)) {
        gf2n_array_map_apply(map, back, memcpy(back, source, size), count);
        assert_memory_equal(back, image, size);
    }
    assert_true(gf2n_array_map_invert(
        map, back, gf2n_array_stride(from) == gf2n_array_stride(to) ? back : image, count));
    assert_memory_equal(back, source, size);
    free(source);
    free(back);
    free(image);
}

static void maps_agree_with_single_elements(void **state)
{
    static const char *const pairs[][2] = {
        {"sparse(4)", "aes"},           {"aes", "binius8"},           {"aes", "binius16"},
        {"sparse(16)", "binius16"},     {"sparse(11)", "sparse(33)"}, {"aes", "ghash"},
        {"sparse(32)", "binius32"},     {"binius32", "sparse(64)"},   {"sparse(35)", "sparse(70)"},
        {"sparse(67)", "random(67,1)"}, {"ghash", "binius128"},       {"aes", "sparse(136)"},
    };
    uint64_t seed = 4;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        gf2n_field *from = open_field("%s", pairs[i][0]), *to = open_field("%s", pairs[i][1]);
        gf2n_map *map = open_map(from, to, 1);
        for (size_t c = 0; c < COUNT_OF(counts); c++)
            check_map(from, to, map, counts[c], &seed);
        gf2n_map_free(map);
        gf2n_free(from);
        gf2n_free(to);
    }
}

/* Matrices */

static void check_matrix(const gf2n_field *field, size_t rows, size_t columns, size_t count,
                         uint64_t *seed)
{
    void *entries = draw_array(field, rows * columns, seed), *in[10], *out[10];
    gf2n_array_matrix *matrix = gf2n_array_matrix_new(field, entries, rows, columns, NULL);
    value entry;

    assert_non_null(matrix);
    for (size_t i = 0; i < rows + columns; i++)
        *(i < rows ? &out[i] : &in[i - rows]) = draw_array(field, count, seed);
    gf2n_array_matrix_mul(matrix, out, (const void *const *)in, count);
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            gf2n_array_get(field, entry, entries, row * columns + column);
            gf2n_array_mul_add(field, out[row], entry, in[column], count);
        }
        for (size_t i = 0; i < count * gf2n_array_stride(field); i++)
            assert_int_equal(((uint8_t *)out[row])[i], 0);
    }
    for (size_t i = 0; i < rows + columns; i++)
        free(i < rows ? out[i] : in[i - rows]);
    free(entries);
    gf2n_array_matrix_free(matrix);
}

static void a_matrix_sums_its_scaled_shards(void **state)
{
    static const char *const fields[] = {"aes", "sparse(5)", "binius16", "sparse(64)", "binius128"};
    static const size_t lengths[] = {0, 31, 32, 63, 64, 65, MOST_ITEMS};
    uint64_t seed = 5;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        gf2n_field *field = open_field("%s", fields[i]);
        for (size_t rows = 1; rows <= (gf2n_degree(field) <= 16 ? 9 : 2); rows++) {
            for (size_t c = 0; c < COUNT_OF(lengths); c++)
                check_matrix(field, rows, 1 + (rows + c) % 5, lengths[c], &seed);
        }
        if (gf2n_degree(field) % 8 == 0 && gf2n_degree(field) <= 16) /* more than one run */
            check_matrix(field, 5, 1, 32771 / gf2n_array_stride(field), &seed);
        gf2n_free(field);
    }
}

static void a_matrix_of_no_or_too_many_entries_is_refused(void **state)
{
    static const size_t shapes[][2] = {{0, 1}, {1, 0}, {257, 256}, {SIZE_MAX / 2 + 2, 2}};
    (void)state;
    gf2n_field *field = open_field("aes");
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        gf2n_error error;
        assert_null(gf2n_array_matrix_new(field, "", shapes[i][0], shapes[i][1], &error));
        assert_int_equal(error.status, GF2N_ERROR_LIMIT);
        assert_contains(error.message, "1 to 65536 entries");
    }
    gf2n_array_matrix_free(NULL);
    gf2n_free(field);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_agrees_with_the_model),
        cmocka_unit_test(the_factor_may_lie_in_the_array),
        cmocka_unit_test(bytes_agree_with_single_elements),
        cmocka_unit_test(bad_bytes_are_named_and_write_nothing),
        cmocka_unit_test(maps_agree_with_single_elements),
        cmocka_unit_test(a_matrix_sums_its_scaled_shards),
        cmocka_unit_test(a_matrix_of_no_or_too_many_entries_is_refused),
    };
    return run_on_backends(argc, argv, tests, COUNT_OF(tests));
}
