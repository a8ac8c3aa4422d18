#include "gf2n/text/writer.h"

#include <stdio.h>

#include "gf2n/field/items.h"

void gf2n_write_text(writer *out, const char *text)
{
    const size_t size = strlen(text) + 1;
    if (task_failed(out->work))
        return;
    if (out->length + size > out->capacity) {
        out->capacity = 2 * (out->length + size) + 32;
        char *grown = gf2n_task_allocate(out->work, out->capacity, 1);
        if (grown == NULL)
            return;
        if (out->text != NULL)
            memcpy(grown, out->text, out->length);
        gf2n_task_release(out->work, out->text);
        out->text = grown;
    }
    memcpy(out->text + out->length, text, size);
    out->length += size - 1;
}

void gf2n_write_hex(writer *out, const uint64_t *a, size_t words)
{
    for (size_t i = (max_size(gf2n_bits_length_vartime(a, words), 1) + 3) >> 2; i-- > 0;)
        gf2n_write_text(out, (char[]){"0123456789abcdef"[bits_peek(a, 4 * i, 4)], '\0'});
}

void gf2n_write_element(writer *out, const uint64_t *a, size_t words)
{
    gf2n_write_text(out, "{");
    gf2n_write_hex(out, a, words);
    gf2n_write_text(out, "}");
}

void gf2n_write_polynomial(writer *out, const gf2n_field *base, const void *coefficients,
                           size_t length)
{
    const size_t start = out->length;
    element coefficient = {0};

    for (size_t i = length; i-- > 0;) {
        char power[24] = "x";
        item_get(base, coefficient, coefficients, i);
        if (field_is_zero_vartime(base, coefficient))
            continue;
        const bool is_one = field_equal_vartime(base, coefficient, base->one);
        gf2n_write_text(out, out->length > start ? "+" : "");
        if (!is_one)
            gf2n_write_element(out, coefficient, base->words);
        if (i > 1)
            snprintf(power, sizeof power, "x^%zu", i);
        gf2n_write_text(out, i > 0 ? power : is_one ? "1" : "");
    }
    gf2n_write_text(out, out->length == start ? "0" : "");
}
