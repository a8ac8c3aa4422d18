/*
 * Elements of coprime degrees sum to one whose degree is the product, so each prime power in the
 * degree is matched by itself. Neither method looks for the roots of a large polynomial.
 */
#include "gf2n/algebra/map.h"
#include "gf2n/field/arithmetic.h"
#include "gf2n/field/extension.h"

/*
 * Matching two subfields of odd degree q, by Kummer theory (Lenstra; Allombert).
 *
 * Let a₀, a₁ … be a normal basis, ζ a primitive q-th root of unity and θ_k = Σ ζ^(ki)·a_i. Squaring
 * the a's multiplies θ₁ by 1/ζ, so θ₁^q lies in GF(2)(ζ). If κ^q is the ratio of that constant in
 * the two fields, some isomorphism sends θ₁ to κ·θ₁′, and so each coordinate of the one, in
 * powers of ζ, to the same coordinate of the other.
 *
 * θ₁ has up to q² bits, so it is never formed. Instead θ_k² is θ_2k times a power of ζ that is
 * the same in both fields, and θ_k·θ₁ is θ_(k+1) times a Jacobi sum, which the basis's table of
 * products gives. An addition chain then reaches θ_q = 1.
 */

typedef struct {
    const gf2n_field *field;
    bit_matrix conjugates;
    /* Row q + t ends in the coordinates of a₀·a_t. */
    bit_matrix products;
} normal_basis;

static bool try_basis_vartime(task *work, normal_basis *basis)
{
    const gf2n_field *field = basis->field;
    const bit_matrix *a = &basis->conjugates;
    const size_t q = a->rows;

    if (!gf2n_task_spend(work, q * (field->sqr_price + field->mul_price)))
        return false;
    words_clear(basis->products.words, 2 * q * basis->products.row_words);
    for (size_t t = 0; t < q; t++) {
        uint64_t *row = bit_matrix_row(&basis->products, t);
        if (t > 0)
            field->sqr(field, bit_matrix_row(a, t), bit_matrix_row(a, t - 1), work->scratch);
        words_copy(row, bit_matrix_row(a, t), field->words);
        bit_flip(row + field->words, t);
        field->mul(field, bit_matrix_row(&basis->products, q + t), bit_matrix_row(a, 0),
                   bit_matrix_row(a, t), work->scratch);
    }
    return gf2n_bit_matrix_eliminate_vartime(work, &basis->products, q, field->words);
}

static bool find_basis_vartime(task *work, normal_basis *basis, const gf2n_field *field, size_t q)
{
    basis->field = field;
    if (!gf2n_bit_matrix_init(work, &basis->conjugates, q, field->degree) ||
        !gf2n_bit_matrix_init(work, &basis->products, 2 * q, 64 * field->words + q))
        return false;

    uint64_t *first = bit_matrix_row(&basis->conjugates, 0);
    for (uint64_t state = 0; !task_failed(work);) {
        gf2n_bits_draw(first, field->degree, &state);
        if (field->trace(field, first, work->scratch) == 0 ||
            !gf2n_task_spend(work, field->degree * field->sqr_price))
            continue;
        gf2n_field_relative_trace(field, first, first, field->degree, q, work->scratch);
        if (try_basis_vartime(work, basis))
            return true;
    }
    return false;
}

/* θ_k·θ₁/θ_(k+1) = Σ ζ^(t − (k+1)·i), over the i and t for which a₀·a_t has the term a_i. */
static bool jacobi_sum_vartime(task *work, const gf2n_field *roots, uint64_t *out,
                               const normal_basis *basis, size_t k)
{
    const size_t q = basis->conjugates.rows;
    if (!gf2n_task_spend(work, q * q / 2))
        return false;
    uint16_t *offsets = gf2n_task_allocate(work, 3 * q, sizeof *offsets);
    if (offsets == NULL)
        return false;
    uint16_t *counts = offsets + q; /* of each exponent below 2q */

    for (size_t i = 0; i < q; i++)
        offsets[i] = (uint16_t)((q - (k + 1)) * i % q);
    for (size_t t = 0; t < q; t++) {
        const uint64_t *row = bit_matrix_row(&basis->products, q + t) + basis->field->words;
        for (size_t word = 0; word < words_for(q); word++) {
            for (uint64_t rest = row[word]; rest != 0; rest &= rest - 1)
                counts[t + offsets[64 * word + (size_t)__builtin_ctzll(rest)]]++;
        }
    }
    uint8_t sum[GF2N_MAX_BYTES] = {0}; /* as a polynomial in ζ */
    for (size_t i = 0; i < q; i++)
        sum[i >> 3] |= (uint8_t)(((counts[i] ^ counts[q + i]) & 1) << (i & 7));
    gf2n_task_release(work, offsets);
    return gf2n_reduce(roots, out, sum, (q + 7) >> 3, GF2N_LITTLE_ENDIAN, &work->error);
}

/* θ₁^q, but for a power of ζ that depends on q alone. */
static bool kummer_constant_vartime(task *work, const gf2n_field *roots, uint64_t *out,
                                    const normal_basis *basis)
{
    const size_t q = basis->conjugates.rows;
    element sum;

    gf2n_one(roots, out);
    for (unsigned bit = top_bit(q); bit-- > 0;) {
        roots->sqr(roots, out, out, work->scratch);
        if ((q >> bit & 1) == 0)
            continue;
        if (!jacobi_sum_vartime(work, roots, sum, basis, (q >> bit) - 1))
            return false;
        roots->mul(roots, out, out, sum, work->scratch);
    }
    return true;
}

/* Adds the constant coordinate of factor·θ₁ to `out`. Overwrites the factor. */
static void add_coordinate_vartime(const gf2n_field *roots, uint64_t *out,
                                   const normal_basis *basis, uint64_t *factor, uint64_t *scratch)
{
    element zeta;
    gf2n_extension_x(roots, zeta);
    for (size_t i = 0; i < basis->conjugates.rows; i++) {
        if (factor[0] & 1)
            words_add(out, bit_matrix_row(&basis->conjugates, i), basis->field->words);
        roots->mul(roots, factor, factor, zeta, scratch);
    }
}

static bool match_bases_vartime(task *work, const gf2n_field *roots,
                                generated_subfield subfields[2], const normal_basis bases[2],
                                size_t p)
{
    const size_t q = bases[0].conjugates.rows;
    element ratio, factor;

    if (!gf2n_task_spend(work, 4 * q * roots->mul_price) ||
        !kummer_constant_vartime(work, roots, ratio, &bases[0]) ||
        !kummer_constant_vartime(work, roots, factor, &bases[1]))
        return false;
    roots->inv(roots, factor, factor, work->scratch);
    roots->mul(roots, ratio, ratio, factor, work->scratch);
    gf2n_cyclotomic_root_vartime(roots, factor, ratio, q, p, work->scratch);
    add_coordinate_vartime(roots, subfields[1].generator, &bases[1], factor, work->scratch);
    gf2n_one(roots, factor);
    add_coordinate_vartime(roots, subfields[0].generator, &bases[0], factor, work->scratch);
    return true;
}

/* For a degree that is a power of the odd prime p. */
static bool add_kummer_generators_vartime(task *work, generated_subfield subfields[2],
                                          size_t degree, size_t p)
{
    normal_basis bases[2] = {0};
    const uint64_t mark = work->allocations;
    const gf2n_field *roots =
        gf2n_cyclotomic_new_vartime(work, field_prime(subfields[0].field), degree, p);
    const bool matched = roots != NULL &&
                         find_basis_vartime(work, &bases[0], subfields[0].field, degree) &&
                         find_basis_vartime(work, &bases[1], subfields[1].field, degree) &&
                         match_bases_vartime(work, roots, subfields, bases, p);
    gf2n_task_release_since(work, mark);
    return matched;
}

/*
 * If c has trace one in a field, x² + x = c defines its quadratic extension, where c·x has trace
 * one again. Starting from c = 1, that gives a tower of subfields of degrees 2, 4, 8 and so on. The
 * two roots of each step are conjugates, so whichever are found, the last x has the same minimal
 * polynomial in both fields.
 */
static bool add_artin_schreier_vartime(task *work, generated_subfield *s, unsigned steps)
{
    const gf2n_field *field = s->field;
    const size_t top = (size_t)1 << steps;
    bit_matrix of_trace_one; /* row i lies in the subfield of degree 2^(i+1) */
    if (!gf2n_task_spend(work, (field->degree + 8 * top) * field->sqr_price +
                                   steps * steps * field->mul_price) ||
        !gf2n_bit_matrix_init(work, &of_trace_one, steps, field->degree))
        return false;

    const uint64_t *above = field->of_trace_one;
    for (size_t i = steps, degree = field->degree; i-- > 0; degree = (size_t)2 << i) {
        gf2n_field_relative_trace(field, bit_matrix_row(&of_trace_one, i), above, degree,
                                  (size_t)2 << i, work->scratch);
        above = bit_matrix_row(&of_trace_one, i);
    }
    element c, x;
    gf2n_one(field, c);
    for (size_t i = 0; i < steps; i++) {
        gf2n_field_solve(field, x, c, (size_t)2 << i, bit_matrix_row(&of_trace_one, i),
                         work->scratch);
        field->mul(field, c, c, x, work->scratch);
        if (i + 1 == steps)
            words_add(s->generator, x, field->words);
    }

    return true;
}

bool gf2n_match_generators_vartime(task *work, generated_subfield subfields[2], size_t degree)
{
    const unsigned twos = (unsigned)__builtin_ctzll(degree);
    for (size_t i = 0; i < 2; i++) {
        gf2n_one(subfields[i].field, subfields[i].generator);
        if (twos > 0 && !add_artin_schreier_vartime(work, &subfields[i], twos))
            return false;
    }
    degree >>= twos;
    for (size_t p = 3; degree > 1; p += 2) {
        size_t power = 1;
        for (; degree % p == 0; degree /= p)
            power *= p;
        if (power > 1 && !add_kummer_generators_vartime(work, subfields, power, p))
            return false;
    }
    return true;
}
