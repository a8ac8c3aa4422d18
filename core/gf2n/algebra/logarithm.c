/*
 * Logarithms, by Pohlig and Hellman's method. Once e is known modulo m, what remains is
 *
 *     h = g^y,      where g = base^m,  h = a/base^(e mod m)  and  e = (e mod m) + m·y
 *
 * If g has order r, and p is a prime of r, the powers h^(r/p) and g^(r/p) lie in the group of order
 * p, where a search finds y mod p in about √p products. That multiplies m by p.
 */
#include <inttypes.h>

#include "gf2n/algebra/group.h"

/* Baby steps and giant steps search exponents of up to this many bits, in 3 MiB. */
#define SHORT_BITS 32

/* Pollard's rho takes longer primes, while twice one fits a word. */
#define RHO_BITS 63
#define RHO_MULTIPLIERS_LOG 5
#define RHO_MULTIPLIERS (1 << RHO_MULTIPLIERS_LOG)

#define SEARCH_STEP_PRICE 4 /* beside its product, in steps of the budget */

typedef struct {
    task *work;
    const unit_group *group;
    bool *skipped;
    unit g, h;
    integer known, modulus, order; /* e mod m, m and r */
} logarithm;

static unit power_vartime(logarithm *l, unit a, const integer *e)
{
    return gf2n_unit_pow_vartime(l->work, l->group, a, e);
}

static size_t hash(unit a, unsigned bits)
{
    return (size_t)((a.word[0] ^ a.word[1]) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits));
}

/* Either search takes about 2√p products. Without overflow, for any p below 2^RHO_BITS. */
static uint64_t search_price_vartime(const logarithm *l, uint64_t p)
{
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 31; bit > 0; bit >>= 1) {
        if ((root | bit) * (root | bit) <= p)
            root |= bit;
    }
    return 2 * root * (l->group->fast->mul_price + SEARCH_STEP_PRICE);
}

/* No budget pays for UINT64_MAX steps. */
static bool spend(logarithm *l, uint64_t steps, const integer *prime)
{
    task *work = l->work;
    if (steps < work->budget - work->spent)
        return gf2n_task_spend(work, steps);
    if (steps == UINT64_MAX)
        return task_fail(work, GF2N_ERROR_BUDGET,
                         "no budget admits this logarithm: the element's order has the prime "
                         "factor %s, of %zu bits",
                         exponent_text(prime), integer_bits_vartime(prime));
    return task_fail(work, GF2N_ERROR_BUDGET,
                     "%s takes more than the budget of %" PRIu64 " steps: an element's order has "
                     "the prime factor %s, of %zu bits, which takes %" PRIu64 " steps",
                     work->what, work->budget, exponent_text(prime), integer_bits_vartime(prime),
                     steps);
}

/* Shanks's search */

typedef struct {
    unit power; /* zero in a free slot */
    uint64_t j;
} baby_step;

static baby_step *slot_for_vartime(baby_step *table, unsigned bits, unit power)
{
    size_t at = hash(power, bits);
    while (!units_equal_vartime(table[at].power, (unit){{0}}) &&
           !units_equal_vartime(table[at].power, power))
        at = (at + 1) & (((size_t)1 << bits) - 1);
    return &table[at];
}

/*
 * The least y with g^y = h, if it has at most `bits` bits: with s steps of each kind, h/g^(i·s) is
 * among the g^j for y = i·s + j. g must have an order of at least s.
 */
static bool search_short_vartime(logarithm *l, uint64_t *y, unit g, unit h, size_t bits)
{
    const unsigned half = (unsigned)(bits + 1) / 2;
    const uint64_t steps = UINT64_C(1) << half;
    baby_step *table = gf2n_task_allocate(l->work, (size_t)2 << half, sizeof *table);
    unit power = {{l->group->fast->one[0], l->group->fast->one[1]}};
    bool found = false;

    if (table == NULL)
        return false;
    for (uint64_t j = 0; j < steps; j++) {
        *slot_for_vartime(table, half + 1, power) = (baby_step){power, j};
        unit_mul(l->work, l->group, &power, &g);
    }
    l->group->fast->inv(l->group->fast, power.word, power.word, l->work->scratch);
    for (uint64_t i = 0; i < steps && !found; i++) {
        const baby_step *match = slot_for_vartime(table, half + 1, h);
        found = units_equal_vartime(match->power, h);
        *y = i * steps + match->j;
        unit_mul(l->work, l->group, &h, &power);
    }
    gf2n_task_release(l->work, table);
    return found;
}

/* Pollard's rho */

static uint64_t mul_mod_vartime(uint64_t a, uint64_t b, uint64_t p)
{
    integer product;
    gf2n_integer_mul_add(gf2n_integer_set(&product, a), b, 0);
    return gf2n_integer_divide_by_word_vartime(&product, p);
}

/* a/b = a·b^(p−2) */
static uint64_t divide_mod_vartime(uint64_t a, uint64_t b, uint64_t p)
{
    for (uint64_t e = p - 2; e > 0; e >>= 1) {
        if (e & 1)
            a = mul_mod_vartime(a, b, p);
        b = mul_mod_vartime(b, b, p);
    }
    return a;
}

/*
 * Walks by the multiplier that each point's hash picks, until it meets the point where its length
 * last doubled (Brent's method). Counts how often the cycle uses each multiplier.
 */
static void find_cycle_vartime(logarithm *l, uint64_t *counts, const unit *multipliers)
{
    unit point = multipliers[0];
    for (uint64_t length = 1;; length *= 2) {
        const unit start = point;
        memset(counts, 0, RHO_MULTIPLIERS * sizeof *counts);
        for (uint64_t i = 0; i < length; i++) {
            const size_t choice = hash(point, RHO_MULTIPLIERS_LOG);
            counts[choice]++;
            unit_mul(l->work, l->group, &point, &multipliers[choice]);
            if (units_equal_vartime(point, start))
                return;
        }
    }
}

/* The multipliers g^u·h^v of a cycle have the product one, so Σu + y·Σv = 0 modulo p. */
static uint64_t search_by_rho_vartime(logarithm *l, unit g, unit h, uint64_t p)
{
    for (uint64_t state = 0;;) {
        uint64_t u[RHO_MULTIPLIERS], v[RHO_MULTIPLIERS], counts[RHO_MULTIPLIERS];
        uint64_t u_sum = 0, v_sum = 0;
        unit multipliers[RHO_MULTIPLIERS];
        integer e;

        gf2n_bits_draw(u, 8 * sizeof u, &state);
        gf2n_bits_draw(v, 8 * sizeof v, &state);
        for (size_t i = 0; i < RHO_MULTIPLIERS; i++) {
            const unit of_h = power_vartime(l, h, gf2n_integer_set(&e, v[i]));
            multipliers[i] = power_vartime(l, g, gf2n_integer_set(&e, u[i]));
            unit_mul(l->work, l->group, &multipliers[i], &of_h);
        }
        find_cycle_vartime(l, counts, multipliers);
        for (size_t i = 0; i < RHO_MULTIPLIERS; i++) {
            u_sum = (u_sum + mul_mod_vartime(u[i], counts[i], p)) % p;
            v_sum = (v_sum + mul_mod_vartime(v[i], counts[i], p)) % p;
        }
        if (v_sum != 0)
            return divide_mod_vartime(p - u_sum, v_sum, p);
    }
}

/* Pohlig and Hellman's steps */

static void add_to_known_vartime(logarithm *l, uint64_t y)
{
    integer term = l->modulus;
    gf2n_integer_mul_add(&term, y, 0);
    gf2n_integer_add(&l->known, &term);
}

static bool take_prime_vartime(logarithm *l, const integer *p)
{
    integer minus_y = l->order, y_number;
    gf2n_integer_divide(&l->order, &l->order, p);
    const unit g = power_vartime(l, l->g, &l->order), h = power_vartime(l, l->h, &l->order);
    uint64_t y;

    if (integer_bits_vartime(p) > SHORT_BITS)
        y = search_by_rho_vartime(l, g, h, p->words[0]);
    else if (!search_short_vartime(l, &y, g, h, integer_bits_vartime(p)))
        return false;
    gf2n_integer_subtract(&minus_y, gf2n_integer_set(&y_number, y));
    const unit inverse = power_vartime(l, l->g, &minus_y);
    unit_mul(l->work, l->group, &l->h, &inverse);
    add_to_known_vartime(l, y);
    l->g = power_vartime(l, l->g, p);
    return gf2n_integer_mul(&l->modulus, p);
}

/* `left` has the primes of l->order. Before a long one, it tries if the rest of e is short. */
static bool take_primes_vartime(logarithm *l, uint32_t left)
{
    uint64_t y, price = 0;
    for (; left != 0; left &= left - 1) {
        const integer *p = &l->group->primes[__builtin_ctz(left)];
        if (integer_bits_vartime(p) > SHORT_BITS)
            break;
        if (!spend(l, search_price_vartime(l, p->words[0]), p) || !take_prime_vartime(l, p))
            return false;
    }
    if (left == 0)
        return true;
    const integer *largest = &l->group->primes[top_bit(left)];
    if (!spend(l, search_price_vartime(l, UINT64_C(1) << SHORT_BITS), largest))
        return false;
    if (search_short_vartime(l, &y, l->g, l->h, SHORT_BITS)) {
        add_to_known_vartime(l, y);
        return true;
    }
    for (uint32_t rest = left; rest != 0; rest &= rest - 1)
        price += search_price_vartime(l, l->group->primes[__builtin_ctz(rest)].words[0]);
    if (!spend(l, integer_bits_vartime(largest) <= RHO_BITS ? price : UINT64_MAX, largest))
        return false;
    if (l->skipped != NULL)
        return *l->skipped = true;
    for (; left != 0; left &= left - 1)
        take_prime_vartime(l, &l->group->primes[__builtin_ctz(left)]);
    return true;
}

/* The group is cyclic, so a is a power of the base exactly if its order divides the base's. */
bool gf2n_group_log_vartime(task *work, const unit_group *group, integer *out, const uint64_t *a,
                            const uint64_t *base, bool *skipped)
{
    logarithm l = {.work = work, .group = group};
    integer least = {0}, base_order;
    l.skipped = skipped;

    if (!gf2n_unit_from_vartime(work, group, &l.h, a, "the element") ||
        (base == NULL && !gf2n_next_generator_vartime(work, group, &least)) ||
        !gf2n_unit_from_vartime(work, group, &l.g, base == NULL ? least.words : base, "the base"))
        return false;
    const uint32_t primes = gf2n_unit_order_vartime(work, group, &l.order, l.h);
    gf2n_unit_order_vartime(work, group, &base_order, l.g);

    /* Then e is a multiple of their quotient. */
    if (!gf2n_integer_divide(&l.modulus, &base_order, &l.order))
        return task_fail(work, GF2N_ERROR_NO_RESULT,
                         "the element is no power of the base: its order is %s, which does not "
                         "divide the base's, %s",
                         exponent_text(&l.order), exponent_text(&base_order));
    l.g = power_vartime(&l, l.g, &l.modulus);
    if (!take_primes_vartime(&l, primes))
        return false;
    *out = l.known;
    return true;
}

bool gf2n_log_vartime(const gf2n_field *field, uint8_t out[GF2N_EXPONENT_BYTES], const uint64_t *a,
                      const uint64_t *base, gf2n_error *error)
{
    task work;
    integer e;
    const unit_group *group = gf2n_group_begin_vartime(&work, field, "this logarithm");
    if (group != NULL && gf2n_group_log_vartime(&work, group, &e, a, base, NULL))
        gf2n_words_to_bytes(out, GF2N_EXPONENT_BYTES, e.words);
    return gf2n_task_end(&work, error);
}
