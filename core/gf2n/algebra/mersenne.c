/* The prime factors of 2^n − 1. */
#include "gf2n/algebra/group.h"

/*
 * The primes that divide 2^d − 1 and no lesser such number, without the largest for each d: that is
 * what remains of 2^d − 1. The test unit.structure_factors multiplies them out, and checks that
 * each is prime.
 */
static const struct {
    uint8_t d;
    uint64_t prime;
} lesser_primes[] = {
    {11, 23},
    {23, 47},
    {25, 601},
    {28, 29},
    {29, 233},
    {29, 1103},
    {35, 71},
    {36, 37},
    {37, 223},
    {39, 79},
    {41, 13367},
    {43, 431},
    {43, 9719},
    {44, 397},
    {45, 631},
    {47, 2351},
    {47, 4513},
    {48, 97},
    {50, 251},
    {51, 103},
    {51, 2143},
    {52, 53},
    {52, 157},
    {53, 6361},
    {53, 69431},
    {55, 881},
    {55, 3191},
    {57, 32377},
    {58, 59},
    {59, 179951},
    {60, 61},
    {63, 92737},
    {64, 641},
    {66, 67},
    {67, 193707721},
    {68, 137},
    {68, 953},
    {70, 281},
    {71, 228479},
    {71, 48544121},
    {72, 433},
    {73, 439},
    {73, 2298041},
    {74, 1777},
    {75, 100801},
    {76, 229},
    {76, 457},
    {79, 2687},
    {79, 202029703},
    {81, 2593},
    {81, 71119},
    {82, 83},
    {83, 167},
    {84, 1429},
    {87, 4177},
    {88, 353},
    {91, 911},
    {91, 112901153},
    {92, 277},
    {92, 1013},
    {92, 1657},
    {94, 283},
    {95, 191},
    {95, 420778751},
    {96, 193},
    {97, 11447},
    {99, 199},
    {99, 153649},
    {100, 101},
    {100, 8101},
    {101, 7432339208719},
    {102, 307},
    {102, 2857},
    {103, 2550183799},
    {104, 858001},
    {105, 29191},
    {105, 106681},
    {106, 107},
    {108, 246241},
    {109, 745988807},
    {110, 2971},
    {111, 321679},
    {111, 26295457},
    {112, 5153},
    {113, 3391},
    {113, 23279},
    {113, 65993},
    {113, 1868569},
    {114, 571},
    {115, 14951},
    {115, 4036961},
    {116, 107367629},
    {117, 937},
    {117, 6553},
    {117, 86113},
    {118, 2833},
    {118, 37171},
    {119, 239},
    {119, 20231},
    {119, 62983048367},
    {121, 727},
    {123, 3887047},
    {124, 5581},
    {124, 8681},
    {124, 49477},
    {125, 269089806001},
    {128, 274177},
};

/* Moves `prime` from `rest` to its place among the group's, as often as it divides. */
static void take_prime_vartime(unit_group *group, integer *rest, const integer *prime)
{
    for (integer quotient; gf2n_integer_divide(&quotient, rest, prime); *rest = quotient) {
        ASSERT(group->count < MAX_PRIME_FACTORS);
        size_t at = group->count++;
        for (; at > 0 && gf2n_magnitude_is_less(prime, &group->primes[at - 1]); at--)
            group->primes[at] = group->primes[at - 1];
        group->primes[at] = *prime;
    }
}

void gf2n_factor_mersenne_vartime(unit_group *group, size_t n)
{
    integer rest, prime, quotient;
    ASSERT(n >= 1 && n <= GF2N_MAX_GROUP_DEGREE);

    group->count = 0;
    gf2n_integer_set_mersenne(&rest, n);
    for (size_t d = 2; d <= n; d++) {
        if (n % d != 0)
            continue;
        for (size_t i = 0; i < COUNT_OF(lesser_primes) && lesser_primes[i].d <= d; i++) {
            if (lesser_primes[i].d == d)
                take_prime_vartime(group, &rest, gf2n_integer_set(&prime, lesser_primes[i].prime));
        }
        gf2n_integer_set_mersenne(&prime, d);
        for (size_t i = 0; i < group->count; i++) {
            if (gf2n_integer_divide(&quotient, &prime, &group->primes[i]))
                prime = quotient;
        }
        if (integer_bits_vartime(&prime) > 1) /* 2^6 − 1 has no prime of its own */
            take_prime_vartime(group, &rest, &prime);
    }
}
