#include "gf2n/binary/product.h"

#include "base/assert.h"
#include "gf2n/support/bits.h"
#include "simd/clmul.h"

/* Up to this length Karatsuba's method beats Toom-Cook, given a carry-less instruction. */
#define KARATSUBA_WORDS 48

/* If it is not, the schoolbook's method is the fastest only for so short a factor. */
#define PORTABLE_SCHOOLBOOK_WORDS 2

_Static_assert(GF2N_MAX_PRODUCT_WORDS <= GF2X_MAX_WORDS, "gf2x must plan every length we offer");

/* a·b = low + (low + high + (a₀ + a₁)(b₀ + b₁))·X + high·X², where X is a whole number of limbs. */
static void karatsuba(const gf2n_binary_kernels *kernels, uint64_t *restrict wide,
                      const uint64_t *a, const uint64_t *b, size_t words,
                      uint64_t *restrict scratch)
{
    if (words <= UNROLLED_WORDS) {
        kernels->product[words - 1](wide, a, b);
        return;
    }
    const size_t low = (words + 3) >> 2 << 1, high = words - low;
    uint64_t *a_sum = scratch, *b_sum = a_sum + low, *middle = b_sum + low;

    for (size_t i = 0; i < high; i++) {
        a_sum[i] = a[i] ^ a[low + i];
        b_sum[i] = b[i] ^ b[low + i];
    }
    for (size_t i = high; i < low; i++) {
        a_sum[i] = a[i];
        b_sum[i] = b[i];
    }
    karatsuba(kernels, wide, a, b, low, middle);
    karatsuba(kernels, wide + 2 * low, a + low, b + low, high, middle);
    karatsuba(kernels, middle, a_sum, b_sum, low, middle + 2 * low);
    words_add(middle, wide, low + high);
    words_add(middle, wide + 2 * low, 2 * high);
    words_add(wide + low, middle, low + high);
}

static void portable_schoolbook(uint64_t *out, const uint64_t *longer, size_t long_words,
                                const uint64_t *shorter, size_t short_words)
{
    words_clear(out, long_words + short_words);
    for (size_t j = 0; j < short_words; j++) {
        for (size_t i = 0; i < long_words; i++) {
            const gf2x_wide term = gf2x_clmul(longer[i], shorter[j]);
            out[i + j] ^= term.low;
            out[i + j + 1] ^= term.high;
        }
    }
}

bool gf2n_binary_plan(task *work, binary_product *plan, size_t long_words, size_t short_words)
{
    const gf2n_binary_kernels *kernels = binary_kernels_for(work->cpu);
    const gf2n_wide_kernels *wide = wide_kernels_for(work->cpu);
    *plan = (binary_product){.long_words = long_words,
                             .short_words = short_words,
                             .depth = WIPE_FIELD,
                             .kernels = kernels,
                             .wide = wide};

    if (long_words == short_words &&
        long_words <= (kernels->native ? KARATSUBA_WORDS : UNROLLED_WORDS)) {
        plan->method = BY_KARATSUBA;
        plan->scratch_words = long_words > UNROLLED_WORDS ? 3 * long_words + 16 : 0;
        if (kernels->native)
            plan->depth = WIPE_SHORT;
    } else if (short_words <= (wide != NULL ? wide->schoolbook_words : PORTABLE_SCHOOLBOOK_WORDS)) {
        plan->method = BY_SCHOOLBOOK;
        plan->scratch_words = short_words > 1 ? short_words + 2 * SCHOOLBOOK_PADDING : 0;
        plan->depth = wide != NULL && short_words == 1 ? WIPE_LEAF : WIPE_SHORT;
    } else {
        plan->method = BY_TOOM_COOK;
        plan->toom_cook = gf2n_task_keep(gf2n_task_allocate(work, 1, sizeof *plan->toom_cook));
        if (plan->toom_cook == NULL)
            return false;
        gf2x_product_init(plan->toom_cook, work->cpu, long_words, short_words);
        plan->scratch_words = (plan->toom_cook->scratch_bytes + 7) >> 3;
        plan->depth =
            8 * plan->toom_cook->slice_words <= GF2X_SHORT_OPERAND_BYTES ? WIPE_FIELD : WIPE_LONG;
    }
    return true;
}

WIPED void gf2n_binary_mul(const binary_product *plan, uint64_t *out, const uint64_t *longer,
                           const uint64_t *shorter, uint64_t *scratch)
{
    if (plan->method == BY_KARATSUBA && plan->long_words <= UNROLLED_WORDS)
        plan->kernels->product[plan->long_words - 1](out, longer, shorter);
    else if (plan->method == BY_KARATSUBA)
        karatsuba(plan->kernels, out, longer, shorter, plan->long_words, scratch);
    else if (plan->method == BY_TOOM_COOK)
        gf2x_mul(plan->toom_cook, out, longer, shorter, scratch);
    else if (plan->wide != NULL)
        plan->wide->schoolbook(out, longer, plan->long_words, shorter, plan->short_words, scratch);
    else
        portable_schoolbook(out, longer, plan->long_words, shorter, plan->short_words);
}

/* The schoolbook's count of word products for short factors, and Karatsuba's above. */
uint64_t gf2n_binary_mul_price(size_t words)
{
    return words <= 4 ? words * words + 2 : 3 * gf2n_binary_mul_price((words + 1) >> 1);
}

/* Toom-4's count, down to the schoolbook's in vectors. */
uint64_t gf2n_binary_long_mul_price(size_t words)
{
    return words <= 16 ? 10 + (words * words * 3 >> 3)
                       : 7 * gf2n_binary_long_mul_price((words + 3) >> 2) + 2 * words;
}

/* The public calls */

struct gf2n_product {
    binary_product plan;
    bool swaps; /* whether the caller gives the shorter factor first */
    backend cpu;
};

static bool check_length(size_t words, gf2n_error *error)
{
    return (words >= 1 && words <= GF2N_MAX_PRODUCT_WORDS) ||
           gf2n_error_set(error, GF2N_ERROR_LIMIT, 0,
                          "a factor has %zu words; it must have 1 to %d", words,
                          GF2N_MAX_PRODUCT_WORDS);
}

gf2n_product *gf2n_product_new(size_t a_words, size_t b_words, const char *backend_name,
                               gf2n_error *error)
{
    backend cpu;
    if (!check_length(a_words, error) || !check_length(b_words, error) ||
        !gf2n_choose_backend(&cpu, backend_name, error))
        return NULL;
    task work;
    gf2n_task_begin(&work, cpu, UINT64_MAX, "a product");
    gf2n_product *product = gf2n_task_allocate(&work, 1, sizeof *product);
    if (product != NULL) {
        *product = (gf2n_product){.swaps = a_words < b_words, .cpu = cpu};
        gf2n_binary_plan(&work, &product->plan, max_size(a_words, b_words),
                         min_size(a_words, b_words));
    }
    return gf2n_task_end_with(&work, product, error);
}

void gf2n_product_free(gf2n_product *product)
{
    gf2n_object_free(product);
}

/* With room to align it, and so never zero: malloc's NULL always means failure. */
size_t gf2n_product_scratch_bytes(const gf2n_product *product)
{
    return product->plan.scratch_words * sizeof(uint64_t) + CACHE_LINE;
}

static LEAF_CALLER void times_word(const binary_product *plan, uint64_t *out,
                                   const uint64_t *longer, const uint64_t *word)
{
    plan->wide->schoolbook(out, longer, plan->long_words, word, 1, NULL);
    KEEP_MARGIN();
}

static ALWAYS_INLINE void multiply_and_wipe(const gf2n_product *product, uint64_t *out,
                                            const uint64_t *longer, const uint64_t *shorter,
                                            uint64_t *memory)
{
    const binary_product *plan = &product->plan;
    CALL_AND_WIPE(product->cpu, plan->depth, 0,
                  gf2n_binary_mul(plan, out, longer, shorter, memory));
    if (plan->scratch_words > 0)
        wipe(memory, plan->scratch_words * sizeof *memory);
}

static inline bool is_outside_result(const binary_product *plan, const uint64_t *out,
                                     const uint64_t *factor, size_t words)
{
    return are_disjoint(out, 8 * (plan->long_words + plan->short_words), factor, 8 * words);
}

void gf2n_product_mul(const gf2n_product *product, uint64_t *out, const uint64_t *a,
                      const uint64_t *b, void *scratch)
{
    const binary_product *plan = &product->plan;
    const uint64_t *longer = product->swaps ? b : a, *shorter = product->swaps ? a : b;

    ASSERT(is_outside_result(plan, out, longer, plan->long_words));
    ASSERT(is_outside_result(plan, out, shorter, plan->short_words));
    if (plan->depth == WIPE_LEAF)
        CALL_LEAF_AND_WIPE(product->cpu, times_word(plan, out, longer, shorter));
    else
        multiply_and_wipe(product, out, longer, shorter, align_to_line(scratch));
}
