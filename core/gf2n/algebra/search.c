/* The searches for a modulus. A candidate is skipped only where a theorem says it is reducible. */
#include "gf2n/algebra/moduli.h"
#include "gf2n/poly/split.h"

typedef struct {
    task *work;
    gf2n_field *ring;
    modulus *f; /* the candidate */
    size_t words, tried;
} search;

/* True ends the search: the candidate is irreducible, or `work` has failed. */
static bool try_candidate_vartime(search *s)
{
    if (s->ring == NULL)
        return true;
    if (++s->tried > GF2N_MAX_CANDIDATES)
        return !task_fail(s->work, GF2N_ERROR_BUDGET,
                          "the search found no modulus within its budget of %d candidates",
                          GF2N_MAX_CANDIDATES);
    return gf2n_extension_try_vartime(s->work, s->ring, s->f->tail, true) || task_failed(s->work);
}

/* Shapes that are reducible whatever their coefficients */

/* x^d + c can be irreducible only if every prime that divides d divides 2^width − 1. */
static bool binomial_must_factor_vartime(size_t d, size_t width)
{
    for (size_t p = 2; d > 1; p++) {
        if (d % p != 0)
            continue;
        size_t power = 1;
        for (size_t i = 0; i < width; i++)
            power = 2 * power % p;
        if (power != 1)
            return true;
        while (d % p == 0)
            d /= p;
    }
    return false;
}

/* Swan's theorem: the discriminant of x^d + a·x^k + b shows an even number of factors. */
static bool trinomial_must_factor_vartime(size_t d, size_t k, size_t width)
{
    if (d % 2 == 0)
        return k % 2 == 0 || (d != 2 * k && (width % 2 == 0 || d / 2 * k % 4 <= 1));
    const size_t even = k % 2 == 0 ? k : d - k;
    return width == 1 && (d % 8 == 3 || d % 8 == 5) == (2 * d % even != 0);
}

/* An affine polynomial, whose exponents are all 0 or powers of two, factors above degree 4. */
static bool may_be_affine(size_t d)
{
    return d > 4 && (d & (d - 1)) == 0;
}

static bool shape_must_factor_vartime(const modulus *f, size_t words)
{
    const size_t top = gf2n_bits_length_vartime(f->tail, words);
    size_t terms = 0, last = 0, any_odd = f->length & 1;
    bool affine = may_be_affine(f->length);
    element coefficient;

    for (size_t k = 1; k * f->width < top; k++) {
        bits_extract(coefficient, f->tail, k * f->width, f->width);
        if (gf2n_bits_length_vartime(coefficient, words_for(f->width)) == 0)
            continue;
        terms++;
        last = k;
        any_odd |= k & 1;
        affine = affine && (k & (k - 1)) == 0;
    }
    if (affine || !any_odd)
        return true;
    if (terms == 0)
        return binomial_must_factor_vartime(f->length, f->width);
    return terms == 1 && trinomial_must_factor_vartime(f->length, last, f->width);
}

/* sparse */

/*
 * Squaring every coefficient preserves irreducibility. So where the others are all one, a constant
 * fails if its conjugate has failed.
 */
static bool has_lesser_conjugate_vartime(const search *s, uint64_t constant)
{
    uint64_t conjugate = constant;
    for (size_t i = 1; i < s->f->width && conjugate >= constant; i++)
        s->f->base->sqr(s->f->base, &conjugate, &conjugate, s->work->scratch);
    return conjugate < constant;
}

/* Tries x^d + x^a + x^b + x^c + t, for a few constants t. An exponent of 0 is no term. */
static bool try_terms_vartime(search *s, size_t a, size_t b, size_t c, uint64_t *state)
{
    modulus *f = s->f;
    const size_t exponents[3] = {a, b, c}, draws = 2 * f->length + 64;
    const bool all = f->width < 16 && ((size_t)1 << f->width) - 1 <= draws;
    element constant = {0};

    words_clear(f->tail, s->words);
    for (size_t i = 0; i < 3 && exponents[i] > 0; i++)
        modulus_add_power(f, f->tail, exponents[i]);
    if (b == 0 && trinomial_must_factor_vartime(f->length, a, f->width))
        return false;
    if (f->width > 1 ? shape_must_factor_vartime(f, s->words) : ((f->length | a | b | c) & 1) == 0)
        return false;
    for (size_t i = 1; i <= (all ? ((size_t)1 << f->width) - 1 : draws); i++) {
        constant[0] = i;
        if (!all)
            gf2n_bits_draw(constant, f->width, state);
        else if (has_lesser_conjugate_vartime(s, i))
            continue;
        gf2n_bits_add(f->tail, 0, constant, 0, f->width);
        if (try_candidate_vartime(s))
            return true;
        gf2n_bits_add(f->tail, 0, constant, 0, f->width);
    }
    return false;
}

/* The standards' order: every trinomial, and then the pentanomials. */
static bool sparse_binary_vartime(search *s)
{
    const size_t d = s->f->length;
    /* A trinomial is irreducible together with its reverse. */
    for (size_t a = 1; a <= d / 2; a++) {
        if (try_terms_vartime(s, a, 0, 0, NULL))
            return true;
    }
    for (size_t a = 3; a < d; a++) {
        for (size_t b = 2; b < a; b++) {
            for (size_t c = 1; c < b; c++) {
                if (try_terms_vartime(s, a, b, c, NULL))
                    return true;
            }
        }
    }
    return false;
}

/* Up to three middle terms, lowest first. Only the constant costs products in a reduction. */
static bool sparse_tower_vartime(search *s)
{
    uint64_t state = 0;
    for (size_t a = 1; a < s->f->length; a++) {
        for (size_t b = 0; b < a; b++) {
            for (size_t c = 0; c < max_size(b, 1); c++) {
                if (try_terms_vartime(s, a, b, c, &state))
                    return true;
            }
        }
    }
    return false;
}

static bool sparse_vartime(search *s)
{
    if (s->f->length > 1)
        return s->f->width == 1 ? sparse_binary_vartime(s) : sparse_tower_vartime(s);
    modulus_add_power(s->f, s->f->tail, 0);
    return try_candidate_vartime(s);
}

/* smallest */

/* The next multiple of 2^bit. */
static void next_multiple(uint64_t *number, size_t bit)
{
    words_clear(number, bit >> 6);
    number[bit >> 6] &= UINT64_MAX << (bit & 63);
    for (; bit_at(number, bit); bit++)
        bit_flip(number, bit);
    bit_flip(number, bit);
}

/* The trace is linear, so the least constant that makes x² + {1}x + t irreducible is one bit. */
static bool smallest_quadratic_vartime(search *s)
{
    for (size_t bit = 0; bit < s->f->width; bit++) {
        words_clear(s->f->tail, s->words);
        bit_flip(s->f->tail, s->f->width);
        bit_flip(s->f->tail, bit);
        if (try_candidate_vartime(s))
            return true;
    }
    return false;
}

/* Counts up. An irreducible polynomial of every degree exists, so the count cannot overflow. */
static bool smallest_vartime(search *s)
{
    modulus *f = s->f;
    element linear;
    if (f->length <= 2)
        return f->length == 1 ? try_candidate_vartime(s) : smallest_quadratic_vartime(s);

    if (may_be_affine(f->length))
        bit_flip(f->tail, 3 * f->width);
    for (;;) {
        if (shape_must_factor_vartime(f, s->words)) {
            /* The shape changes when the linear term appears, or when it carries. */
            bits_extract(linear, f->tail, f->width, f->width);
            const bool has_linear = gf2n_bits_length_vartime(linear, words_for(f->width)) > 0;
            next_multiple(f->tail, has_linear ? 2 * f->width : f->width);
        } else if (try_candidate_vartime(s)) {
            return true;
        } else {
            next_multiple(f->tail, 0);
        }
    }
}

/* random */

static bool random_vartime(search *s, uint64_t state)
{
    do {
        gf2n_bits_draw(s->f->tail, s->f->length * s->f->width, &state);
        s->f->tail[0] |= s->f->width == 1;
    } while (!try_candidate_vartime(s));
    return true;
}

bool gf2n_search_modulus_vartime(task *work, gf2n_field *ring, modulus *found, search_kind kind,
                                 uint64_t seed)
{
    search s = {work, ring, found, words_for(found->length * found->width), 0};
    bool ended;

    words_clear(found->tail, GF2N_MAX_WORDS);
    if (kind == SEARCH_RANDOM)
        ended = random_vartime(&s, seed);
    else
        ended = kind == SEARCH_SPARSE ? sparse_vartime(&s) : smallest_vartime(&s);
    if (!ended)
        return task_fail(work, GF2N_ERROR_BUDGET, "no candidate of this search is irreducible");
    return !task_failed(work);
}
