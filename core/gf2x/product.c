#include "gf2x/product.h"

#include <string.h>

#include "gf2x/clmul.h"

void gf2x_product_init(gf2x_product *product, backend cpu, size_t a_words, size_t b_words)
{
    (void)cpu;
    *product = (gf2x_product){a_words, b_words, 0};
}

void gf2x_mul(const gf2x_product *product, uint64_t *out, const uint64_t *a, const uint64_t *b,
              void *scratch)
{
    (void)scratch;
    memset(out, 0, (product->a_words + product->b_words) * sizeof *out);
    for (size_t i = 0; i < product->a_words; i++) {
        for (size_t j = 0; j < product->b_words; j++) {
            const gf2x_wide term = gf2x_clmul(a[i], b[j]);
            out[i + j] ^= term.low;
            out[i + j + 1] ^= term.high;
        }
    }
}
