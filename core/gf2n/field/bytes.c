/* Elements and arrays as bytes, and elements as hex. */
#include "gf2n/field/arithmetic.h"
#include "gf2n/field/extension.h"
#include "gf2n/field/items.h"

/* The order GF2N_GCM is little-endian after this map, which sends bit j of a byte to bit 7 − j. */
static const small_map bit_reversal = {{{0x0102040810204080}}};

/* Word `index` of a number of `size` bytes. */
static ALWAYS_INLINE uint64_t read_word(const uint8_t *bytes, size_t size, size_t index, bool big)
{
    const size_t first = 8 * index;
    uint64_t word = 0;
    if (first + 8 <= size)
        return big ? __builtin_bswap64(load64_le(bytes + size - first - 8))
                   : load64_le(bytes + first);
    for (size_t i = size; i-- > first;)
        word = word << 8 | bytes[big ? size - 1 - i : i];
    return word;
}

static ALWAYS_INLINE void write_word(uint8_t *bytes, size_t size, size_t index, bool big,
                                     uint64_t word)
{
    const size_t first = 8 * index;
    if (first + 8 <= size) {
        store64_le(bytes + (big ? size - first - 8 : first), big ? __builtin_bswap64(word) : word);
        return;
    }
    for (size_t i = first; i < size; i++, word >>= 8)
        bytes[big ? size - 1 - i : i] = (uint8_t)word;
}

void gf2n_read_bits(uint64_t *out, const uint8_t *bytes, size_t size, gf2n_order order, uint64_t at,
                    size_t count)
{
    words_clear(out, words_for(count));
    for (size_t done = 0, bits; done < count && (at + done) >> 3 < size; done += bits) {
        const size_t index = (size_t)((at + done) >> 3), skipped = (size_t)((at + done) & 7);
        uint64_t byte = bytes[order == GF2N_BIG_ENDIAN ? size - 1 - index : index];
        if (order == GF2N_GCM)
            byte = gf2n_small_apply(&bit_reversal, 8, byte);
        bits = min_size(8 - skipped, count - done);
        bits_poke(out, done, byte >> skipped & last_word_mask(bits), bits);
    }
}

/*
 * Conversions. An item has `bits` bits: the degree in an array, and whole words as an element. Each
 * goes through a copy, and is no shorter than its bytes. So they can be converted in place, if they
 * are read from the last and written from the first.
 */

/* Whether the items' memory is already their bytes, but for the order of the bits in each byte. */
static bool is_verbatim(const gf2n_field *field, size_t bits, size_t count, gf2n_order order)
{
    const size_t size = gf2n_bytes(field);
    return count > 1 && size == item_stride(bits) &&
           (size == 1 || (order != GF2N_BIG_ENDIAN && little_endian64(1) == 1));
}

static void copy_in_order(backend cpu, void *out, const void *in, size_t size, gf2n_order order)
{
    if (order == GF2N_GCM)
        linear_kernels_for(cpu)->for_item[0].map(out, &bit_reversal, in, size);
    else if (in != out)
        memcpy(out, in, size);
}

static WIPED void read_items(const gf2n_field *field, size_t bits, void *out, const uint8_t *bytes,
                             size_t count, gf2n_order order, uint64_t *copy)
{
    const size_t size = gf2n_bytes(field);
    const bool verbatim = is_verbatim(field, bits, count, order);

    for (size_t i = verbatim ? 0 : count; i-- > 0;) {
        for (size_t w = 0; w < field->words; w++)
            copy[w] = read_word(bytes + i * size, size, w, order == GF2N_BIG_ENDIAN);
        copy[field->words - 1] &= last_word_mask(field->degree);
        item_store(bits, out, i, copy);
    }
    copy_in_order(field->cpu, out, verbatim ? bytes : out, count * item_stride(bits), order);
}

static WIPED void write_items(const gf2n_field *field, size_t bits, uint8_t *out, const void *in,
                              size_t count, gf2n_order order, uint64_t *copy)
{
    const size_t size = gf2n_bytes(field);
    const bool verbatim = is_verbatim(field, bits, count, order);

    for (size_t i = 0; !verbatim && i < count; i++) {
        item_load(bits, copy, in, i);
        for (size_t w = 0; w < field->words; w++)
            write_word(out + i * size, size, w, order == GF2N_BIG_ENDIAN, copy[w]);
    }
    copy_in_order(field->cpu, out, verbatim ? in : out, count * size, order);
}

/* The bits beyond the degree in the value at this index. Only they leave this function. */
static WIPED uint64_t excess_of(const gf2n_field *field, const uint8_t *bytes, size_t index,
                                gf2n_order order)
{
    const size_t size = gf2n_bytes(field), top = order == GF2N_BIG_ENDIAN ? 0 : size - 1;
    uint64_t excess = (uint64_t)bytes[index * size + top] >> (field->degree - 8 * (size - 1));
    CT_DECLASSIFY(&excess, sizeof excess, "bits beyond the degree are zero in every element");
    return excess;
}

static bool check_order(const gf2n_field *field, gf2n_order order, gf2n_error *error)
{
    return is_given(field, "the field", error) &&
           (order == GF2N_BIG_ENDIAN || order == GF2N_LITTLE_ENDIAN || order == GF2N_GCM ||
            gf2n_error_set(error, GF2N_ERROR_RANGE, 0, "%d is not a byte order", (int)order));
}

bool gf2n_check_layout(const gf2n_field *field, const size_t *size, gf2n_order order,
                       gf2n_error *error)
{
    if (!check_order(field, order, error))
        return false;
    if (order == GF2N_GCM && (field->degree & 7) != 0)
        return gf2n_error_set(error, GF2N_ERROR_RANGE, 0,
                              "the gcm order needs a degree that 8 divides, not %zu",
                              field->degree);
    return size == NULL || *size == gf2n_bytes(field) ||
           gf2n_error_set(error, GF2N_ERROR_RANGE, 0,
                          "the length is %zu, but an element of GF(2^%zu) has %zu byte%s", *size,
                          field->degree, gf2n_bytes(field), field->degree > 8 ? "s" : "");
}

bool gf2n_refuse_too_large(const gf2n_field *field, size_t bits, gf2n_error *error)
{
    return gf2n_error_set(error, GF2N_ERROR_RANGE, 0,
                          "bit %zu is set, but an element of GF(2^%zu) has only bits 0 to %zu",
                          bits - 1, field->degree, field->degree - 1);
}

void gf2n_from_random(const gf2n_field *field, uint64_t *out, const uint8_t *random)
{
    CALL_AND_WIPE(
        field->cpu, WIPE_SHORT, field->words,
        read_items(field, 64 * field->words, out, random, 1, GF2N_LITTLE_ENDIAN, scratch));
}

static bool from_bytes(const gf2n_field *field, bool is_array, void *out, const uint8_t *bytes,
                       size_t count, gf2n_order order, gf2n_error *error)
{
    for (size_t i = 0; (field->degree & 7) != 0 && i < count; i++) {
        const uint64_t excess = excess_of(field, bytes, i, order);
        if (excess != 0 && !is_array)
            return gf2n_refuse_too_large(field, field->degree + top_bit(excess) + 1, error);
        if (excess != 0)
            return gf2n_error_set(error, GF2N_ERROR_RANGE, 0,
                                  "the value at index %zu is too large: an element of GF(2^%zu) "
                                  "has only bits 0 to %zu",
                                  i, field->degree, field->degree - 1);
    }
    CALL_AND_WIPE(field->cpu, WIPE_SHORT, field->words,
                  read_items(field, is_array ? field->degree : 64 * field->words, out, bytes, count,
                             order, scratch));
    return true;
}

static bool to_bytes(const gf2n_field *field, bool is_array, uint8_t *out, const void *in,
                     size_t count, gf2n_order order)
{
    CALL_AND_WIPE(field->cpu, WIPE_SHORT, field->words,
                  write_items(field, is_array ? field->degree : 64 * field->words, out, in, count,
                              order, scratch));
    return true;
}

bool gf2n_from_bytes(const gf2n_field *field, uint64_t *out, const uint8_t *bytes, size_t size,
                     gf2n_order order, gf2n_error *error)
{
    return gf2n_check_layout(field, &size, order, error) &&
           from_bytes(field, false, out, bytes, 1, order, error);
}

bool gf2n_to_bytes(const gf2n_field *field, uint8_t *out, size_t size, const uint64_t *a,
                   gf2n_order order, gf2n_error *error)
{
    return gf2n_check_layout(field, &size, order, error) &&
           to_bytes(field, false, out, a, 1, order);
}

bool gf2n_array_from_bytes(const gf2n_field *field, void *out, const uint8_t *bytes, size_t count,
                           gf2n_order order, gf2n_error *error)
{
    return gf2n_check_layout(field, NULL, order, error) &&
           from_bytes(field, true, out, bytes, count, order, error);
}

bool gf2n_array_to_bytes(const gf2n_field *field, uint8_t *out, const void *in, size_t count,
                         gf2n_order order, gf2n_error *error)
{
    return gf2n_check_layout(field, NULL, order, error) &&
           to_bytes(field, true, out, in, count, order);
}

/* Hex */

static char hex_digit(unsigned nibble)
{
    /* Not ct_mask_less(), whose 64-bit temporaries a 32-bit CPU spills to the stack. */
    const unsigned letter_mask = (unsigned)ct_barrier(9 - nibble) >> 8;
    return (char)('0' + nibble + (letter_mask & ('a' - '0' - 10)));
}

/* Replaces `size` bytes by their digits, from the last, so that none is overwritten unread. */
static WIPED void expand_to_hex(char *text, size_t size)
{
    text[2 * size] = '\0';
    for (size_t place = size; place-- > 0;) {
        const unsigned byte = (uint8_t)text[place];
        text[2 * place] = hex_digit(byte >> 4);
        text[2 * place + 1] = hex_digit(byte & 15);
    }
}

bool gf2n_to_hex(const gf2n_field *field, char *out, size_t capacity, const uint64_t *a,
                 gf2n_order order, gf2n_error *error)
{
    if (!is_given(field, "the field", error))
        return false;
    const size_t size = gf2n_bytes(field);
    if (capacity <= 2 * size)
        return gf2n_error_set(error, GF2N_ERROR_RANGE, 0,
                              "the hex needs %zu bytes, but has room for %zu", 2 * size + 1,
                              capacity);
    if (!gf2n_to_bytes(field, (uint8_t *)out, size, a, order, error))
        return false;
    CALL_AND_WIPE(field->cpu, WIPE_SHORT, 0, expand_to_hex(out, size));
    return true;
}

/* Reduction */

/* The polynomial is Σ piece_i·x^(i·length), where each piece is an element and x^length = tail. */
static WIPED void reduce(const gf2n_field *field, uint64_t *out, const uint8_t *bytes, size_t size,
                         gf2n_order order, uint64_t *sum)
{
    const size_t words = field->words;
    uint64_t *power = sum + words, *piece = power + words, *rest = piece + words;

    words_clear(sum, words);
    words_copy(power, field->one, words);
    for (uint64_t at = 0; at >> 3 < size; at += field->degree) {
        gf2n_read_bits(piece, bytes, size, order, at, field->degree);
        field->mul(field, piece, piece, power, rest);
        words_add(sum, piece, words);
        field->mul(field, power, power, modulus_of(field_top_extension(field))->tail, rest);
    }
    words_copy(out, sum, words);
}

bool gf2n_reduce(const gf2n_field *field, uint64_t *out, const uint8_t *bytes, size_t size,
                 gf2n_order order, gf2n_error *error)
{
    if (!check_order(field, order, error))
        return false;
    if (field_without_tables(field)->kind == FIELD_NORMAL)
        return gf2n_error_set(error, GF2N_ERROR_NO_RESULT, 0,
                              "the bits of a normal basis are no polynomial; reduce in the field "
                              "inside normal(), and map the result");
    CALL_AND_WIPE(field->cpu, WIPE_FIELD, 3 * field->words + field->mul_scratch_words,
                  reduce(field, out, bytes, size, order, scratch));
    return true;
}
