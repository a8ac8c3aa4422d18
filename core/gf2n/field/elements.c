/* The public calls on single elements. */
#include "gf2n/field/arithmetic.h"
#include "gf2n/field/flat.h"

/* Ends a call that is too short to use the stack. Its result waits in memory meanwhile. */
static ALWAYS_INLINE uint64_t wipe_registers_but(backend cpu, uint64_t result)
{
    volatile uint64_t in_memory = result;
    wipe_registers(cpu);
    return take_result(&in_memory);
}

void gf2n_zero(const gf2n_field *field, uint64_t *out)
{
    words_clear(out, field->words);
}

void gf2n_one(const gf2n_field *field, uint64_t *out)
{
    words_copy(out, field->one, field->words);
}

void gf2n_add(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    for (size_t i = 0; i < field->words; i++)
        out[i] = a[i] ^ b[i];
    wipe_registers(field->cpu);
}

static LEAF_CALLER void run_product(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                                    const uint64_t *b)
{
    field->mul(field, out, a, b, NULL);
    KEEP_MARGIN();
}

/* A short square, a look-up or a rotation. */
static LEAF_CALLER void run_unary(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                                  unary_operation *operation)
{
    operation(field, out, a, NULL);
    KEEP_MARGIN();
}

/* A square if b is NULL. It is a function of its own, so that a short product sets up no frame. */
static NEVER_INLINE NO_CANARY void long_product(const gf2n_field *field, uint64_t *out,
                                                const uint64_t *a, const uint64_t *b)
{
    CALL_AND_WIPE(field->cpu, field->mul_depth, field->mul_scratch_words,
                  b != NULL ? field->mul(field, out, a, b, scratch)
                            : field->sqr(field, out, a, scratch));
}

void gf2n_mul(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    if (field->mul_depth == WIPE_LEAF)
        CALL_LEAF_AND_WIPE(field->cpu, run_product(field, out, a, b));
    else
        long_product(field, out, a, b);
}

void gf2n_sqr(const gf2n_field *field, uint64_t *out, const uint64_t *a)
{
    if (field->mul_depth == WIPE_LEAF || field->kind == FIELD_NORMAL)
        CALL_LEAF_AND_WIPE(field->cpu, run_unary(field, out, a, field->sqr));
    else
        long_product(field, out, a, NULL);
}

NO_CANARY void gf2n_sqrt(const gf2n_field *field, uint64_t *out, const uint64_t *a)
{
    if (field->kind == FIELD_TABLE || field->kind == FIELD_NORMAL)
        CALL_LEAF_AND_WIPE(field->cpu, run_unary(field, out, a, field->sqrt));
    else
        CALL_AND_WIPE(field->cpu, field->depth,
                      field->kind == FIELD_FLAT ? flat_sqrt_scratch_words(field)
                                                : field->scratch_words,
                      field->sqrt(field, out, a, scratch));
}

/* 1/b if a is NULL. Returns a mask of whether b is not zero. */
static WIPED uint64_t divide(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                             const uint64_t *b, uint64_t *inverse)
{
    field->inv(field, inverse, b, inverse + field->words);
    if (a == NULL)
        words_copy(out, inverse, field->words);
    else
        field->mul(field, out, a, inverse, inverse + field->words);
    return ~words_mask_zero(inverse, field->words);
}

bool gf2n_div(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    volatile uint64_t divisible;
    CALL_AND_WIPE(field->cpu, field->depth, field->words + field->scratch_words,
                  divisible = divide(field, out, a, b, scratch));
    return take_result(&divisible) & 1;
}

bool gf2n_inv(const gf2n_field *field, uint64_t *out, const uint64_t *a)
{
    if (field->kind != FIELD_TABLE)
        return gf2n_div(field, out, NULL, a);
    CALL_LEAF_AND_WIPE(field->cpu, run_unary(field, out, a, field->inv));
    return *out != 0;
}

void gf2n_pow(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint8_t *exponent,
              size_t exponent_size)
{
    CALL_AND_WIPE(field->cpu, WIPE_FIELD,
                  gf2n_field_pow_extra_words(field) + field->mul_scratch_words,
                  gf2n_field_pow(field, out, a, exponent, exponent_size, scratch));
}

static NEVER_INLINE unsigned trace_by_products(const gf2n_field *field, const uint64_t *a)
{
    volatile uint64_t trace;
    CALL_AND_WIPE(field->cpu, WIPE_FIELD, field->scratch_words,
                  trace = field->trace(field, a, scratch));
    return (unsigned)take_result(&trace);
}

unsigned gf2n_trace(const gf2n_field *field, const uint64_t *a)
{
    if (field->trace != gf2n_field_trace_by_mask)
        return trace_by_products(field, a);
    return (unsigned)wipe_registers_but(field->cpu, words_dot(a, field->trace_mask, field->words));
}

/* The two roots are r and r + 1. */
static WIPED uint64_t solve(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                            uint64_t *scratch)
{
    const size_t words = field->words;
    const uint64_t solvable = ~ct_mask_bit(field->trace(field, a, scratch));
    uint64_t *other = scratch;

    field->solve(field, out, a, scratch);
    words_copy(other, out, words);
    words_add(other, field->one, words);
    words_add_if(out, gf2n_words_mask_less(other, out, words), field->one, words);
    words_keep_if(out, solvable, words);
    return solvable;
}

bool gf2n_solve(const gf2n_field *field, uint64_t *out, const uint64_t *a)
{
    const bool is_linear = (field->roots.words != NULL || field->kind == FIELD_NORMAL) &&
                           field->trace == gf2n_field_trace_by_mask;
    volatile uint64_t solvable;
    CALL_AND_WIPE(field->cpu, is_linear ? WIPE_SHORT : WIPE_FIELD,
                  is_linear ? field->words
                            : SOLVE_EXTRA_ELEMENTS * field->words + field->scratch_words,
                  solvable = solve(field, out, a, scratch));
    return take_result(&solvable) & 1;
}

bool gf2n_is_zero(const gf2n_field *field, const uint64_t *a)
{
    return wipe_registers_but(field->cpu, words_mask_zero(a, field->words)) & 1;
}

bool gf2n_equal(const gf2n_field *field, const uint64_t *a, const uint64_t *b)
{
    return wipe_registers_but(field->cpu, words_mask_equal(a, b, field->words)) & 1;
}

/* 0, 1 or 2, for less, equal and greater. */
static WIPED uint64_t compare_as_numbers(const uint64_t *a, const uint64_t *b, size_t words)
{
    return (gf2n_words_mask_less(b, a, words) & 1) + (~gf2n_words_mask_less(a, b, words) & 1);
}

int gf2n_compare(const gf2n_field *field, const uint64_t *a, const uint64_t *b)
{
    volatile uint64_t order;
    CALL_AND_WIPE(field->cpu, WIPE_SHORT, 0, order = compare_as_numbers(a, b, field->words));
    return (int)take_result(&order) - 1;
}

/* The barriers keep the loops out of vectors, whose set-up would spill the mask to the stack. */

void gf2n_select(const gf2n_field *field, uint64_t *out, uint64_t condition, const uint64_t *a,
                 const uint64_t *b)
{
    const uint64_t mask = ct_mask_nonzero(condition);
    for (size_t i = 0; i < field->words; i++)
        out[i] = ct_barrier(ct_select(mask, a[i], b[i]));
    wipe_registers(field->cpu);
}

void gf2n_swap(const gf2n_field *field, uint64_t condition, uint64_t *a, uint64_t *b)
{
    const uint64_t mask = ct_mask_nonzero(condition);
    for (size_t i = 0; i < field->words; i++) {
        const uint64_t difference = ct_barrier(mask & (a[i] ^ b[i]));
        a[i] ^= difference;
        b[i] ^= difference;
    }
    wipe_registers(field->cpu);
}
