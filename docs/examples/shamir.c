/*
 * Shamir's secret sharing: five shares of 16 bytes, of which any three give back the secret, and
 * two tell nothing. Every call on the secret or a share is constant time.
 *
 *     cc shamir.c $(pkg-config --cflags --libs gf2n)
 */
#define _DEFAULT_SOURCE /* for getentropy, whose header differs by system */
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

#include <gf2n_poly.h>

enum {
    SHARES = 5,
    THRESHOLD = 3,
    SIZE = 16, /* bytes in an element of GF(2^128) */
    WORDS = 2,
};

static gf2n_error error = {.message = "no randomness"};

static void check(bool succeeded)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* Share i is f(i + 1), where f is random but for f(0), which is the secret. */
static void split(const gf2n_field *field, uint64_t shares[SHARES][WORDS], const uint8_t *secret)
{
    const uint64_t points[SHARES][WORDS] = {{1}, {2}, {3}, {4}, {5}};
    gf2n_poly f = {0};

    check(gf2n_poly_from_array(field, &f, NULL, THRESHOLD, &error));
    check(getentropy(f.coefficients, f.length * SIZE) == 0); /* any 128 bits are an element */
    check(gf2n_from_bytes(field, f.coefficients, secret, SIZE, GF2N_BIG_ENDIAN, &error));
    check(gf2n_poly_eval_array(field, shares, &f, points, SHARES, &error));
    gf2n_poly_free(&f); /* which wipes it */
}

static void combine(const gf2n_field *field, uint8_t *secret, const void *points,
                    const void *shares)
{
    gf2n_poly f = {0};
    check(gf2n_poly_interpolate(field, &f, points, shares, THRESHOLD, &error));
    check(gf2n_to_bytes(field, secret, SIZE, f.coefficients, GF2N_BIG_ENDIAN, &error));
    gf2n_poly_free(&f);
}

int main(void)
{
    const uint8_t secret[SIZE] = "attack at dawn";
    uint64_t shares[SHARES][WORDS], kept[THRESHOLD][WORDS];
    const uint64_t kept_points[THRESHOLD][WORDS] = {{2}, {4}, {5}};
    uint8_t recovered[SIZE];
    char hex[2 * SIZE + 1];
    gf2n_field *field = gf2n_parse_vartime("ghash", &error);
    check(field != NULL);

    split(field, shares, secret);
    for (int i = 0; i < SHARES; i++) {
        check(gf2n_to_hex(field, hex, sizeof hex, shares[i], GF2N_BIG_ENDIAN, &error));
        printf("share %d: %s\n", i + 1, hex);
    }
    for (size_t i = 0; i < THRESHOLD; i++)
        gf2n_array_set(field, kept, i, shares[kept_points[i][0] - 1]);
    combine(field, recovered, kept_points, kept);
    printf("from shares 2, 4 and 5: %.*s\n", SIZE, (const char *)recovered);
    gf2n_free(field);
    return EXIT_SUCCESS;
}
