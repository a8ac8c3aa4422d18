/* Orders and generators. For a prime p of N = 2^n − 1, a^(N/p) = 1 if the order divides N/p. */
#include "gf2n/algebra/group.h"

#include "gf2n/field/arithmetic.h"

bool gf2n_group_fits(task *work, size_t degree)
{
    return degree <= GF2N_MAX_GROUP_DEGREE ||
           task_fail(work, GF2N_ERROR_LIMIT,
                     "orders, generators, logarithms and primitive moduli need the factors of "
                     "2^n - 1, which this library has up to degree %d, not %zu",
                     GF2N_MAX_GROUP_DEGREE, degree);
}

unit_group *gf2n_group_new_vartime(task *work, const gf2n_field *field)
{
    unit_group *group =
        gf2n_group_fits(work, field->degree) ? gf2n_task_allocate(work, 1, sizeof *group) : NULL;
    if (group == NULL)
        return NULL;
    group->given = field;
    group->fast = field_flat_copy(field) != NULL ? field->change.field : field;
    gf2n_factor_mersenne_vartime(group, field->degree);
    for (size_t i = 0; i < group->count; i++) {
        integer *cofactor = gf2n_integer_set_mersenne(&group->cofactors[i], field->degree);
        gf2n_integer_divide(cofactor, cofactor, &group->primes[i]);
    }
    return group;
}

unit_group *gf2n_group_begin_vartime(task *work, const gf2n_field *field, const char *what)
{
    return gf2n_task_begin_in(work, field, what) && gf2n_task_add_scratch(work)
               ? gf2n_group_new_vartime(work, field)
               : NULL;
}

static unit unit_of(const unit_group *group, const uint64_t *a)
{
    unit u = {{0}};
    if (group->fast != group->given)
        bit_matrix_apply(&group->given->change.there, u.word, a);
    else
        words_copy(u.word, a, group->fast->words);
    return u;
}

bool gf2n_unit_from_vartime(task *work, const unit_group *group, unit *out, const uint64_t *a,
                            const char *name)
{
    if (!is_given(a, name, task_error(work)))
        return false;
    const size_t bits = gf2n_bits_length_vartime(a, group->given->words);
    if (bits == 0)
        return task_fail(work, GF2N_ERROR_NO_RESULT,
                         "%s is zero, which is not in the multiplicative group", name);
    if (bits > group->given->degree)
        return task_fail(work, GF2N_ERROR_RANGE, "%s has %zu bits, too many for GF(2^%zu)", name,
                         bits, group->given->degree);
    *out = unit_of(group, a);
    return true;
}

unit gf2n_unit_pow_vartime(task *work, const unit_group *group, unit a, const integer *e)
{
    unit power = {{0}};
    gf2n_field_pow_vartime(group->fast, power.word, a.word, e, work->scratch);
    return power;
}

static bool is_root_of_one_vartime(task *work, const unit_group *group, unit a, const integer *e)
{
    return field_equal_vartime(group->fast, gf2n_unit_pow_vartime(work, group, a, e).word,
                               group->fast->one);
}

uint32_t gf2n_unit_order_vartime(task *work, const unit_group *group, integer *out, unit a)
{
    uint32_t primes = 0;
    gf2n_integer_set_mersenne(out, group->fast->degree);
    for (size_t i = 0; i < group->count; i++) {
        integer lesser;
        gf2n_integer_divide(&lesser, out, &group->primes[i]);
        if (is_root_of_one_vartime(work, group, a, &lesser))
            *out = lesser;
        else
            primes |= UINT32_C(1) << i;
    }
    return primes;
}

bool gf2n_generates_vartime(task *work, const unit_group *group, const uint64_t *a)
{
    const gf2n_field *fast = group->fast;
    const unit u = unit_of(group, a);
    for (size_t i = 0; i < group->count; i++) {
        if (!gf2n_task_spend(work, fast->degree * (fast->mul_price + fast->sqr_price)) ||
            is_root_of_one_vartime(work, group, u, &group->cofactors[i]))
            return false;
    }
    return true;
}

/* The least generator */

static bool lies_in_subfield_vartime(task *work, const unit_group *group, const uint64_t *a,
                                     size_t degree)
{
    const unit u = unit_of(group, a);
    unit conjugate = {{0}};
    gf2n_field_frobenius(group->fast, conjugate.word, u.word, degree, work->scratch);
    return units_equal_vartime(conjugate, u);
}

/*
 * If a is no generator, nor are the 2^k numbers from it on, for the k that this returns. A proper
 * subfield that holds both a and each of the lowest k bits holds every number that differs from a
 * only there. So in binius128 the runs double, and pass over the first 2^64 in 64 steps.
 */
static size_t run_in_subfield_vartime(task *work, const unit_group *group, const uint64_t *a)
{
    const size_t n = group->given->degree;
    size_t most = 0;
    for (size_t degree = n / 2; degree > most; degree--) {
        if (n % degree != 0 || !lies_in_subfield_vartime(work, group, a, degree))
            continue;
        size_t bits = 0;
        while (bits < degree && !bit_at(a, bits) &&
               lies_in_subfield_vartime(work, group, (uint64_t[2]){UINT64_C(1) << bits}, degree))
            bits++;
        most = max_size(most, bits);
    }
    return most;
}

bool gf2n_next_generator_vartime(task *work, const unit_group *group, integer *number)
{
    integer run;
    if (number->length == 0)
        gf2n_integer_set(number, 1);
    while (integer_bits_vartime(number) <= group->given->degree && !task_failed(work)) {
        if (gf2n_generates_vartime(work, group, number->words))
            return true;
        const size_t k = run_in_subfield_vartime(work, group, number->words);
        bit_flip(gf2n_integer_set(&run, 0)->words, k);
        gf2n_integer_trim(&run, 2);
        gf2n_integer_add(number, &run);
    }
    return false;
}

/* The public calls */

bool gf2n_order_vartime(const gf2n_field *field, uint8_t out[GF2N_EXPONENT_BYTES],
                        const uint64_t *a, gf2n_error *error)
{
    task work;
    integer order;
    unit u;
    const unit_group *group = gf2n_group_begin_vartime(&work, field, "this order");
    if (group != NULL && gf2n_unit_from_vartime(&work, group, &u, a, "the element")) {
        gf2n_unit_order_vartime(&work, group, &order, u);
        gf2n_words_to_bytes(out, GF2N_EXPONENT_BYTES, order.words);
    }
    return gf2n_task_end(&work, error);
}

bool gf2n_is_generator_vartime(const gf2n_field *field, const uint64_t *a, gf2n_error *error)
{
    task work;
    integer order;
    unit u;
    const unit_group *group = gf2n_group_begin_vartime(&work, field, "this test");
    if (group != NULL && gf2n_unit_from_vartime(&work, group, &u, a, "the element") &&
        gf2n_unit_order_vartime(&work, group, &order, u) + 1 != UINT32_C(1) << group->count)
        (void)task_fail(&work, GF2N_ERROR_NO_RESULT,
                        "the element is no generator: its order is %s, not 2^%zu - 1",
                        exponent_text(&order), field->degree);
    return gf2n_task_end(&work, error);
}

bool gf2n_generator_vartime(const gf2n_field *field, uint64_t *out, gf2n_error *error)
{
    task work;
    integer least = {0};
    const unit_group *group = gf2n_group_begin_vartime(&work, field, "finding a generator");
    if (group != NULL && gf2n_next_generator_vartime(&work, group, &least))
        words_copy(out, least.words, field->words);
    return gf2n_task_end(&work, error);
}
