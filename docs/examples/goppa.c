/*
 * A binary Goppa code with Classic McEliece's smallest sizes: a public key, and the decoding of 64
 * errors from their syndrome. It shows the algebra, and is no KEM: its random numbers are seeded,
 * and its shuffle is not constant time.
 *
 *     cc goppa.c $(pkg-config --cflags --libs gf2n)
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gf2n_poly.h>

enum {
    M = 12,
    N = 3488,
    T = 64,
    CHECKS = M * T,
};

static gf2n_error error;
static uint16_t support[1 << M], weights[N]; /* the α, and 1/g(α) */
static uint8_t public_key[CHECKS][N];

static void check(bool succeeded)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static uint64_t draw(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return state ^ state >> 32;
}

/* g is the minimal polynomial of an element of GF(q^T). Column α has the bits of each α^i/g(α). */
static bool try_key(const gf2n_field *field, const gf2n_field *gf2, const gf2n_subfield *tower)
{
    uint64_t element[M * T / 64];
    uint16_t g[T + 1], row[N];

    for (size_t i = 0; i < M * T / 64; i++)
        element[i] = draw();
    for (size_t i = 0; i < 1 << M; i++) {
        const size_t other = draw() % (i + 1);
        support[i] = support[other];
        support[other] = (uint16_t)i;
    }
    check(gf2n_subfield_minpoly(tower, g, element, &error) == T);
    check(gf2n_poly_eval_array(field, row, &(gf2n_poly){g, T + 1, 0}, support, N, &error));
    gf2n_array_inv(field, weights, row, N);

    memcpy(row, weights, sizeof row);
    for (size_t i = 0; i < T; i++) {
        for (size_t bit = 0; bit < M; bit++) {
            for (size_t j = 0; j < N; j++)
                public_key[M * i + bit][j] = row[j] >> bit & 1;
        }
        gf2n_array_mul(field, row, row, support, N);
    }
    const bool exists = gf2n_matrix_systematic(gf2, public_key, public_key, CHECKS, N, &error);
    check(exists || error.status == GF2N_ERROR_NO_RESULT);
    return exists;
}

/*
 * The key starts with the identity, so the syndrome, padded with zeros, is a codeword plus the
 * errors. The code of g is also that of g², whose 2T sums Σ α^i/g(α)² over the errors follow the
 * recurrence ∏(x + α).
 */
static void decode(const gf2n_field *field, uint8_t errors[N], const uint8_t syndrome[CHECKS])
{
    uint16_t word[CHECKS], terms[CHECKS], sums[2 * T], values[N];
    gf2n_poly locator = {0};

    for (size_t j = 0; j < CHECKS; j++)
        word[j] = syndrome[j];
    gf2n_array_mul(field, terms, weights, weights, CHECKS);
    for (size_t i = 0; i < sizeof sums / sizeof *sums; i++) {
        gf2n_matrix_mul(field, &sums[i], terms, word, 1, CHECKS, 1);
        gf2n_array_mul(field, terms, terms, support, CHECKS);
    }
    check(gf2n_poly_recurrence(field, &locator, NULL, sums, sizeof sums / sizeof *sums, &error));
    check(gf2n_poly_eval_array(field, values, &locator, support, N, &error));
    for (size_t j = 0; j < N; j++)
        errors[j] = values[j] == 0;
    gf2n_poly_free(&locator);
}

int main(void)
{
    uint8_t errors[N] = {0}, syndrome[CHECKS], found[N];
    gf2n_field *extension = gf2n_parse_vartime("z^12+z^3+1/y^64+y^3+y+z", &error);
    check(extension != NULL);
    const gf2n_field *field = gf2n_base(extension), *gf2 = gf2n_base(field);
    gf2n_subfield *tower = gf2n_subfield_new_vartime(field, extension, &error);
    check(tower != NULL);

    while (!try_key(field, gf2, tower)) /* which 29% pass */
        ;
    for (size_t weight = 0; weight < T;) {
        const size_t at = draw() % N;
        weight += !errors[at];
        errors[at] = 1;
    }
    gf2n_matrix_mul(gf2, syndrome, public_key, errors, CHECKS, N, 1);
    decode(field, found, syndrome);

    const bool agree = memcmp(found, errors, N) == 0;
    printf("%s all %d errors in %d bits.\n", agree ? "Found" : "Did not find", T, N);
    gf2n_subfield_free(tower);
    gf2n_free(extension);
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
