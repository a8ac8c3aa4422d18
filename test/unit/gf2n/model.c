#include "model.h"

static void add_bits(uint64_t *out, size_t to, const uint64_t *in, size_t from, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (has_bit(in, from + i))
            flip_bit(out, to + i);
    }
}

static void get_coefficient(uint64_t *out, const uint64_t *in, size_t index, size_t width)
{
    memset(out, 0, (width + 63) / 64 * sizeof *out);
    add_bits(out, 0, in, index * width, width);
}

static const char *read_coefficient(const char *text, uint64_t *out)
{
    memset(out, 0, sizeof(value));
    out[0] = *text != '{';
    if (*text != '{')
        return text + (*text == '1');
    const size_t digits = strcspn(++text, "}");
    for (size_t i = 0; i < digits; i++) {
        const char digit[] = {text[digits - 1 - i], '\0'};
        out[i / 16] |= (uint64_t)strtoul(digit, NULL, 16) << 4 * (i % 16);
    }
    return text + digits + 1;
}

static const char *read_exponent(const char *text, size_t *exponent)
{
    char *end;
    *exponent = text[0] == 'x';
    if (text[0] != 'x' || text[1] != '^')
        return text + *exponent;
    *exponent = strtoul(text + 2, &end, 10);
    return end;
}

void model_init(model *m, const char *spec)
{
    memset(m, 0, sizeof *m);
    m->degree[0] = 1;
    do {
        const size_t width = m->degree[m->extensions];
        size_t exponent;
        value coefficient;
        assert_true(m->extensions < MODEL_EXTENSIONS);
        spec = read_exponent(spec, &exponent);
        m->degree[m->extensions + 1] = width * exponent;
        while (*spec == '+') {
            spec = read_exponent(read_coefficient(spec + 1, coefficient), &exponent);
            add_bits(m->tail[m->extensions], exponent * width, coefficient, 0, width);
        }
        m->extensions++;
    } while (*spec++ == '/');
}

/* Horner's rule over GF(2), a word at a time so that large degrees stay quick. */
static void binary_mul(const model *m, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    const size_t n = m->degree[1], words = (n + 63) / 64;
    memset(out, 0, words * sizeof *out);
    for (size_t i = n; i-- > 0;) {
        const bool overflows = has_bit(out, n - 1), adds = has_bit(b, i);
        if (overflows)
            flip_bit(out, n - 1);
        for (size_t w = words; w-- > 0;)
            out[w] = (out[w] << 1 | (w > 0 ? out[w - 1] >> 63 : 0)) ^
                     (overflows ? m->tail[0][w] : 0) ^ (adds ? a[w] : 0);
    }
}

/* Horner's rule again: out ← out·x + a·b_i. */
static void extension_mul(const model *m, size_t extension, uint64_t *out, const uint64_t *a,
                          const uint64_t *b)
{
    if (extension == 0) {
        binary_mul(m, out, a, b);
        return;
    }
    const size_t n = m->degree[extension + 1], width = m->degree[extension], length = n / width;
    const size_t size = (n + 63) / 64 * sizeof *out;
    value next, top, factor, coefficient, term;

    memset(out, 0, size);
    for (size_t i = length; i-- > 0;) {
        get_coefficient(top, out, length - 1, width);
        get_coefficient(factor, b, i, width);
        memset(next, 0, size);
        add_bits(next, width, out, 0, n - width);
        for (size_t j = 0; j < 2 * length; j++) {
            get_coefficient(coefficient, j < length ? a : m->tail[extension], j % length, width);
            extension_mul(m, extension - 1, term, coefficient, j < length ? factor : top);
            add_bits(next, j % length * width, term, 0, width);
        }
        memcpy(out, next, size);
    }
}

void model_mul(const model *m, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    extension_mul(m, m->extensions - 1, out, a, b);
}

void model_evaluate(const model *m, size_t extension, const gf2n_map *map, const gf2n_field *target,
                    uint64_t *out, const uint64_t *x)
{
    const size_t width = m->degree[extension];
    gf2n_one(target, out);
    for (size_t i = m->degree[extension + 1] / width; i-- > 0;) {
        value coefficient = {0};
        get_coefficient(coefficient, m->tail[extension], i, width);
        gf2n_map_apply(map, coefficient, coefficient);
        gf2n_mul(target, out, out, x);
        gf2n_add(target, out, out, coefficient);
    }
}
