/* The public calls on maps between fields. */
#include "gf2n/algebra/map.h"

#include "gf2n/linear/lanes.h"

gf2n_map *gf2n_map_new_vartime(const gf2n_field *from, const gf2n_field *to, size_t twist,
                               gf2n_error *error)
{
    task work;
    if (!is_given(from, "the field", error) || !is_given(to, "the target field", error))
        return NULL;
    gf2n_task_begin(&work, to->cpu, price_min(from->budget, to->budget), "setting this up");
    /* An isomorphism of the largest degree costs about one budget, and more if its draws fail. */
    work.budget = price_times(work.budget, 4);

    gf2n_map *map = gf2n_task_allocate(&work, 1, sizeof *map);
    if (gf2n_task_add_scratch(&work) && gf2n_map_build_vartime(&work, map, from, to, twist)) {
        gf2n_task_keep(map->forward.memory);
        gf2n_task_keep(map->backward.memory);
    }
    return gf2n_task_end_with(&work, map, error);
}

void gf2n_map_free(gf2n_map *map)
{
    gf2n_object_free(map);
}

static WIPED void apply(const bit_matrix *forward, uint64_t *out, const uint64_t *a,
                        uint64_t *image)
{
    bit_matrix_apply(forward, image, a);
    words_copy(out, image, forward->row_words);
}

void gf2n_map_apply(const gf2n_map *map, uint64_t *out, const uint64_t *a)
{
    CALL_AND_WIPE(map->cpu, WIPE_SHORT, map->forward.row_words,
                  apply(&map->forward, out, a, scratch));
}

void gf2n_array_map_apply(const gf2n_map *map, void *out, const void *in, size_t count)
{
    gf2n_bit_matrix_apply_and_wipe(map->cpu, &map->forward, out, in, count);
}

/*
 * `backward` inverts the map on its image, so an item lies there if it maps back to itself. Items
 * have at least `least_bits` bits in memory. Returns a mask of whether all lie in the image.
 */
static WIPED uint64_t invert(const gf2n_map *map, void *out, const void *in, size_t count,
                             size_t least_bits, uint64_t *item)
{
    const size_t words = map->forward.row_words;
    uint64_t *source = item + words, *image = source + words, all_in_image = UINT64_MAX;

    for (size_t i = 0; i < count; i++) {
        item_load(max_size(map->backward.rows, least_bits), item, in, i);
        bit_matrix_apply(&map->backward, source, item);
        if (map->forward.rows < map->backward.rows) {
            bit_matrix_apply(&map->forward, image, source);
            const uint64_t in_image = words_mask_equal(image, item, words);
            words_keep_if(source, in_image, map->backward.row_words);
            all_in_image &= in_image;
        }
        item_store(max_size(map->forward.rows, least_bits), out, i, source);
    }
    return all_in_image;
}

static bool invert_and_wipe(const gf2n_map *map, void *out, const void *in, size_t count,
                            size_t least_bits)
{
    volatile uint64_t in_image;
    CALL_AND_WIPE(map->cpu, WIPE_SHORT, 3 * map->forward.row_words,
                  in_image = invert(map, out, in, count, least_bits, scratch));
    return take_result(&in_image) & 1;
}

bool gf2n_map_invert(const gf2n_map *map, uint64_t *out, const uint64_t *a)
{
    return invert_and_wipe(map, out, a, 1, 64);
}

bool gf2n_array_map_invert(const gf2n_map *map, void *out, const void *in, size_t count)
{
    if (map->forward.rows < map->backward.rows)
        return invert_and_wipe(map, out, in, count, 1);
    gf2n_bit_matrix_apply_and_wipe(map->cpu, &map->backward, out, in, count);
    return true;
}
