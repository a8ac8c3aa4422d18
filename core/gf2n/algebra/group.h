/* The multiplicative group of a field of at most 128 bits, which is cyclic of order 2^n − 1. */
#ifndef GF2N_ALGEBRA_GROUP_H
#define GF2N_ALGEBRA_GROUP_H

#include "gf2n/field/field.h"

#define MAX_PRIME_FACTORS 17 /* of 2^120 − 1 */

/* An order or a logarithm in decimal, which lives to the end of the block. 2^128 has 39 digits. */
#define exponent_text(e) gf2n_integer_text_vartime((char[40]){0}, 40, e)

/* Orders and logarithms are the same in any representation, so they are found in the fastest. */
typedef struct {
    const gf2n_field *given, *fast;
    size_t count;
    integer primes[MAX_PRIME_FACTORS];    /* of the order, rising, each as often as it divides */
    integer cofactors[MAX_PRIME_FACTORS]; /* the order over each of its primes */
} unit_group;

/* An element of group->fast. A word that it does not use is zero. */
typedef struct {
    uint64_t word[2];
} unit;

/* Fails `work` if the group of GF(2^degree) is too large to be factored here. */
bool gf2n_group_fits(task *work, size_t degree);

/* Fills the primes and their count with those of 2^n − 1. */
void gf2n_factor_mersenne_vartime(unit_group *group, size_t n);

/* The field may still be a ring, as long as its modulus is irreducible whenever it is used. */
unit_group *gf2n_group_new_vartime(task *work, const gf2n_field *field);

/* The same in a new task, with scratch, that gf2n_task_end() ends even if this gives NULL. */
unit_group *gf2n_group_begin_vartime(task *work, const gf2n_field *field, const char *what);

/* Takes an operand in group->given, which `name` describes. Fails if it is zero. */
bool gf2n_unit_from_vartime(task *work, const unit_group *group, unit *out, const uint64_t *a,
                            const char *name);

static inline bool units_equal_vartime(unit a, unit b)
{
    return a.word[0] == b.word[0] && a.word[1] == b.word[1];
}

static inline void unit_mul(task *work, const unit_group *group, unit *a, const unit *factor)
{
    group->fast->mul(group->fast, a->word, a->word, factor->word, work->scratch);
}

unit gf2n_unit_pow_vartime(task *work, const unit_group *group, unit a, const integer *e);

/* Returns the primes of that order: bit i stands for group->primes[i]. */
uint32_t gf2n_unit_order_vartime(task *work, const unit_group *group, integer *out, unit a);

/* Of an element of group->given that is not zero. It pays, and is false if `work` fails. */
bool gf2n_generates_vartime(task *work, const unit_group *group, const uint64_t *a);

/* Raises `number` to the first generator from there on. False if there is none, or `work` fails. */
bool gf2n_next_generator_vartime(task *work, const unit_group *group, integer *number);

/* As gf2n_log_vartime(). Given `skipped`, it pays for a long search, but only sets that flag. */
bool gf2n_group_log_vartime(task *work, const unit_group *group, integer *out, const uint64_t *a,
                            const uint64_t *base, bool *skipped);

#endif
