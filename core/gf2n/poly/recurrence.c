/* Berlekamp and Massey's algorithm, with masks for its branches and no inverse until the end. */
#include "gf2n/poly/recurrence.h"

#include "gf2n/poly/ring.h"

typedef struct {
    size_t count, d;
    uint8_t *sequence; /* last term first */
    uint8_t *current;  /* C, a multiple of the recurrence m so far, with m's top term lowest */
    uint8_t *earlier;  /* B, which is C before it last grew. Reading it one item lower gives x·B */
} recurrence;

static void swap_bytes_if(uint64_t mask, void *restrict a, void *restrict b, size_t size)
{
    uint8_t *first = a, *second = b;
    for (size_t i = 0; i < size; i++) {
        const uint8_t difference = (first[i] ^ second[i]) & (uint8_t)mask;
        first[i] ^= difference;
        second[i] ^= difference;
    }
}

/*
 * If C errs at term i and its length L is at most i/2, it grows: B takes its place, and the two
 * errors are exchanged too. Not inlined, so that no secret is in a register across the other calls.
 */
static NEVER_INLINE void grow_if_needed(const gf2n_field *k, uint64_t *length, uint64_t *errors,
                                        void *c, void *b, size_t count, size_t i)
{
    const uint64_t grows = ~words_mask_zero(errors, k->words) & ~ct_mask_less(i, 2 * *length);
    *length = ct_select(grows, i + 1 - *length, *length);
    words_swap_if(errors, errors + k->words, grows, k->words);
    swap_bytes_if(grows, c, b, count * item_bytes(k));
}

/* m is C reversed over L + 1 terms: reversed over d + 1, then moved down by each bit of d − L. */
static NEVER_INLINE void reverse(const gf2n_field *k, uint8_t *out, size_t *degree,
                                 const recurrence *r, const uint64_t *length)
{
    const size_t d = r->d, stride = item_bytes(k), size = (d + 1) * stride;
    uint8_t *m = r->earlier;

    memset(m + size, 0, d * stride);
    for (size_t i = 0; i <= d; i++)
        memcpy(m + i * stride, r->current + (d - i) * stride, stride);
    for (size_t shift = 1; shift <= d; shift *= 2)
        ct_select_bytes(m, ct_mask_nonzero((d - *length) & shift), m + shift * stride, m, size);
    memcpy(out, m, size);
    *degree = (size_t)*length;
}

/* With errors e_C and e_B, e_B·C + e_C·B has none, whether or not the two were exchanged. */
static WIPED void find(const gf2n_field *k, void *out, size_t *degree, const recurrence *r,
                       uint64_t *length)
{
    uint64_t *c_error = length + 1, *b_error = c_error + k->words;

    *length = 0;
    gf2n_one(k, b_error);
    item_set(k, r->current, 0, k->one);
    item_set(k, r->earlier, r->count, k->one);
    for (size_t i = 0; i < r->count; i++) {
        const size_t start = r->count - 1 - i, count = min_size(i + 1, r->d) + 1;
        void *b = item_at(k, r->earlier, start);
        gf2n_array_dot(k, c_error, r->current, item_at(k, r->sequence, start),
                       min_size(i, r->d) + 1);
        grow_if_needed(k, length, c_error, r->current, b, count, i);
        gf2n_array_scale(k, r->current, b_error, r->current, count);
        gf2n_array_mul_add(k, r->current, c_error, b, count);
    }
    gf2n_array_get(k, c_error, r->current, 0);
    gf2n_inv(k, c_error, c_error);
    gf2n_array_scale(k, r->current, c_error, r->current, r->d + 1);
    reverse(k, out, degree, r, length);
}

void gf2n_recurrence_find(const gf2n_field *k, void *out, size_t *degree, void *memory,
                          size_t count, size_t d)
{
    const recurrence r = {count, d, memory, item_at(k, memory, count),
                          item_at(k, memory, count + d + 1)};
    CALL_AND_WIPE(k->cpu, WIPE_FIELD, 1 + 2 * k->words, find(k, out, degree, &r, scratch));
}

static WIPED bool from_sequence(const gf2n_field *field, gf2n_poly *out, size_t *degree,
                                const void *sequence, size_t count, gf2n_error *error)
{
    task work;
    poly_ring ring;
    poly terms = {0}, m = {0};

    gf2n_task_begin_in(&work, field, "a recurrence of this length");
    gf2n_ring_init(&ring, &work, field, RING_SECRET_ITEMS);
    if (gf2n_ring_check_length(&ring, price_min(count, UINT64_MAX - 1) + 1,
                               "the longest recurrence of these terms"))
        gf2n_task_spend(&work, price_times(2 * count, gf2n_items_mul_add_price(field, count)));
    gf2n_ring_import_array(&ring, &terms, sequence, count, "term");
    uint8_t *memory = gf2n_task_allocate(&work, recurrence_items(count, count), item_bytes(field));
    size_t *found = gf2n_task_allocate(&work, 1, sizeof *found);
    if (gf2n_ring_resize(&ring, &m, count + 1)) {
        for (size_t i = 0; i < count; i++)
            memcpy(item_at(field, memory, i), ring_item(&ring, &terms, count - 1 - i),
                   item_bytes(field));
        gf2n_recurrence_find(ring.field, m.words, found, memory, count, count);
        gf2n_ring_export(&ring, &out, &m, 1);
    }
    if (ring_ok(&ring) && degree != NULL)
        *degree = *found;
    return gf2n_task_end(&work, error);
}

bool gf2n_poly_recurrence(const gf2n_field *field, gf2n_poly *out, size_t *degree,
                          const void *sequence, size_t count, gf2n_error *error)
{
    RETURN_WIPED(field, WIPE_LONG, out, error,
                 from_sequence(field, out, degree, sequence, count, error));
}
