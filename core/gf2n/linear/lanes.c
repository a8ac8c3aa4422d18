#include "gf2n/linear/lanes.h"

#include "gf2n/support/wipe.h"

static size_t longer_side(const bit_matrix *m)
{
    return max_size(m->rows, m->columns);
}

void gf2n_lanes_prepare(const bit_matrix *m, uint64_t *lanes)
{
    m->kernels->word_map_prepare(lanes + WORD_MAP_BATCH * words_for(longer_side(m)), m->words,
                                 m->row_words, m->rows, lane_planes(longer_side(m)));
}

/* The kernel takes whole batches of words, as many on each side. Others are copied into a batch. */
void gf2n_lanes_apply(const bit_matrix *m, uint64_t *lanes, void *out, const void *in, size_t count,
                      bool add)
{
    const size_t words = words_for(longer_side(m)), planes = lane_planes(longer_side(m));
    const bool suits_kernel =
        item_stride(m->rows) == 8 * words && item_stride(m->columns) == 8 * words;
    uint64_t *batch = lanes, *byte_maps = batch + WORD_MAP_BATCH * words;
    size_t at = suits_kernel ? count & ~(WORD_MAP_BATCH - 1) : 0;

    ASSERT(suits_kernel || !add);
    m->kernels->word_map_apply(byte_maps, planes, out, in, at, add);
    for (; at < count; at += WORD_MAP_BATCH) {
        const size_t items = min_size(WORD_MAP_BATCH, count - at);
        words_clear(batch, WORD_MAP_BATCH * words);
        for (size_t i = 0; i < items; i++)
            item_load(m->rows, batch + i * words, in, at + i);
        m->kernels->word_map_apply(byte_maps, planes, batch, batch, WORD_MAP_BATCH, false);
        if (add)
            words_add((uint64_t *)out + at * words, batch, items * words);
        for (size_t i = 0; !add && i < items; i++)
            item_store(m->columns, out, at + i, batch + i * words);
    }
}

static bool fills_lanes(const bit_matrix *m, size_t count)
{
    return longer_side(m) <= 8 * MAX_PLANES && count >= MIN_LINEAR_ITEMS;
}

size_t gf2n_bit_matrix_scratch_words(const bit_matrix *m, size_t count)
{
    return fills_lanes(m, count) ? lane_words(longer_side(m)) : 2 * words_for(longer_side(m));
}

WIPED void gf2n_bit_matrix_apply_each(const bit_matrix *m, void *out, const void *in, size_t count,
                                      uint64_t *scratch)
{
    ASSERT(
        same_or_disjoint(out, count * item_stride(m->columns), in, count * item_stride(m->rows)));
    if (!fills_lanes(m, count)) {
        for (size_t i = 0; i < count; i++) {
            item_load(m->rows, scratch + m->row_words, in, i);
            bit_matrix_apply(m, scratch, scratch + m->row_words);
            item_store(m->columns, out, i, scratch);
        }
    } else if (longer_side(m) <= SMALL_DEGREE && item_stride(m->rows) == item_stride(m->columns)) {
        small_map map = {0};
        for (size_t bit = 0; bit < m->rows; bit++)
            small_map_add_row(&map, bit, m->words[bit]);
        m->kernels->for_item[m->rows > 8].map(out, &map, in, count);
    } else {
        gf2n_lanes_prepare(m, scratch);
        gf2n_lanes_apply(m, scratch, out, in, count, false);
    }
}

void gf2n_bit_matrix_apply_and_wipe(backend cpu, const bit_matrix *m, void *out, const void *in,
                                    size_t count)
{
    CALL_AND_WIPE(cpu, WIPE_LANES, gf2n_bit_matrix_scratch_words(m, count),
                  gf2n_bit_matrix_apply_each(m, out, in, count, scratch));
}
