/*
 * The experiment of the ZEN library, written once for any ring: find an irreducible polynomial,
 * print it, read it back over another representation, extend both rings by it, and time them.
 *
 *     cc zen.c $(pkg-config --cflags --libs gf2n)
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <gf2n_poly.h>

enum {
    BITS = 1024,
    PRODUCTS = 1000,
};

static gf2n_error error;

static void check(bool succeeded)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* A modulus is public, so any generator will do. */
static void draw(const gf2n_field *field, uint64_t *out, uint64_t *seed)
{
    uint8_t bytes[GF2N_MAX_BYTES];
    for (size_t i = 0; i < gf2n_bytes(field); i++) {
        *seed = *seed * 6364136223846793005U + 1442695040888963407U;
        bytes[i] = (uint8_t)(*seed >> 56);
    }
    gf2n_from_random(field, out, bytes);
}

/* x^degree plus a few random terms at the bottom. */
static void find_modulus(const gf2n_field *ring, gf2n_poly *f, size_t degree)
{
    uint64_t coefficient[GF2N_MAX_WORDS], seed = 1;

    check(gf2n_poly_from_array(ring, f, NULL, degree + 1, &error));
    gf2n_one(ring, coefficient);
    gf2n_array_set(ring, f->coefficients, degree, coefficient);
    while (!gf2n_poly_is_irreducible_vartime(ring, NULL, f, &error)) {
        check(error.status == GF2N_ERROR_REDUCIBLE);
        for (size_t i = 0; i < 4 + 12 / gf2n_degree(ring); i++) {
            draw(ring, coefficient, &seed);
            gf2n_array_set(ring, f->coefficients, i, coefficient);
        }
    }
}

/* Extends the ring by f, and gives a power of a fixed element there. */
static void time_products(const char *name, const gf2n_field *ring, const gf2n_poly *f,
                          uint64_t *power)
{
    uint64_t a[GF2N_MAX_WORDS], seed = 2;
    gf2n_field *field = gf2n_extend_vartime(ring, f, &error);
    check(field != NULL);
    draw(field, a, &seed);
    gf2n_one(field, power);

    const clock_t start = clock();
    for (int i = 0; i < PRODUCTS; i++)
        gf2n_mul(field, power, power, a);
    printf("  over %s: GF(2^%zu), %.0f ns a product\n", name, gf2n_degree(field),
           1e9 * (double)(clock() - start) / CLOCKS_PER_SEC / (double)PRODUCTS);
    gf2n_free(field);
}

/* The two specs name one ring, with the same elements. */
static void experiment(const char *spec, const char *other_spec)
{
    uint64_t power[GF2N_MAX_WORDS] = {0}, other_power[GF2N_MAX_WORDS] = {0};
    gf2n_poly f = {0};
    gf2n_field *ring = gf2n_parse_vartime(spec, &error);
    gf2n_field *other = gf2n_parse_vartime(other_spec, &error);
    check(ring != NULL && other != NULL);

    find_modulus(ring, &f, BITS / gf2n_degree(ring));
    char *text = gf2n_poly_to_text_vartime(ring, &f, &error);
    check(text != NULL);
    puts(text);
    time_products(spec, ring, &f, power);

    check(gf2n_poly_from_text_vartime(other, &f, text, &error));
    time_products(other_spec, other, &f, other_power);
    puts(memcmp(power, other_power, sizeof power) == 0 ? "  the two agree" : "  the two differ");

    free(text);
    gf2n_poly_free(&f);
    gf2n_free(ring);
    gf2n_free(other);
}

int main(void)
{
    experiment("x+1", "table(x+1)");
    experiment("aes", "table(aes)");
    experiment("sparse(16)", "table(sparse(16))");
    return EXIT_SUCCESS;
}
