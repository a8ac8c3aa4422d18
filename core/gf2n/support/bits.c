#include "gf2n/support/bits.h"

#include "base/bytes.h"

void gf2n_bits_add(uint64_t *out, size_t to, const uint64_t *in, size_t from, size_t count)
{
    const size_t head = min_size(-to & 63, count);
    if (head > 0)
        bits_poke(out, to, bits_peek(in, from, head), head);

    const size_t whole = (count - head) >> 6, rest = (count - head) & 63;
    const size_t shift = (from + head) & 63;
    out += (to + head) >> 6;
    in += (from + head) >> 6;
    if (shift == 0) {
        words_add(out, in, whole);
    } else {
        for (size_t i = 0; i < whole; i++)
            out[i] ^= in[i] >> shift | in[i + 1] << (64 - shift);
    }
    if (rest > 0)
        out[whole] ^= bits_peek(in + whole, shift, rest);
}

uint64_t gf2n_words_mask_less(const uint64_t *a, const uint64_t *b, size_t words)
{
    uint64_t borrow = 0;
    for (size_t i = 0; i < words; i++) {
        const uint64_t difference = a[i] - b[i] - borrow;
        borrow = ct_barrier((~a[i] & b[i]) | (~(a[i] ^ b[i]) & difference)) >> 63;
    }
    return ct_mask_bit(borrow);
}

size_t gf2n_bits_length_vartime(const uint64_t *a, size_t words)
{
    while (words > 0 && a[words - 1] == 0)
        words--;
    return words == 0 ? 0 : 64 * (words - 1) + top_bit(a[words - 1]) + 1;
}

void gf2n_bits_draw(uint64_t *out, size_t count, uint64_t *state)
{
    for (size_t at = 0; at < count; at += 64) {
        uint64_t z = *state += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        out[at >> 6] = (z ^ z >> 31) & last_word_mask(min_size(count - at, 64));
    }
}
