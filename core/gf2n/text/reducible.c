/* Saying why a modulus is reducible. */
#include <stdio.h>

#include "gf2n/text/grammar.h"
#include "gf2n/text/writer.h"

/* Cut at the end of the message, which "..." then shows. */
static void append(gf2n_error *error, const char *text)
{
    const size_t used = strlen(error->message), room = sizeof error->message - used;
    if ((size_t)snprintf(error->message + used, room, "%s", text) >= room)
        memcpy(error->message + sizeof error->message - sizeof "...", "...", sizeof "...");
}

/* Over GF(2), a factor whose terms do not fit may still fit as a number. */
static const char *text_of(poly_ring *ring, const poly *factor, size_t room)
{
    writer out = {.work = ring->work};
    element packed;

    gf2n_write_polynomial(&out, ring->outer, factor->words, factor->length);
    if (out.length > room && ring->packed && strlen("0x") + ((factor->length + 3) >> 2) <= room) {
        items_pack(ring->outer, packed, factor->words, factor->length);
        out.length = 0;
        gf2n_write_text(&out, "0x");
        gf2n_write_hex(&out, packed, words_for(factor->length));
    }
    return ring_ok(ring) ? out.text : NULL;
}

void gf2n_explain_reducible_vartime(task *work, const modulus *f, polynomial_form form)
{
    static const char opening[] = ": it has the factor ";
    gf2n_error error = work->error;
    const size_t room = sizeof error.message - sizeof opening - strlen(error.message);
    found_factors found = {0};
    poly_ring ring;
    poly whole = {0};

    work->error.status = GF2N_OK;
    gf2n_ring_init(&ring, work, f->base, RING_PUBLIC);
    gf2n_ring_import_modulus(&ring, &whole, f);
    gf2n_find_least_factors_vartime(&ring, &found, &whole);
    const char *factor = gf2n_sort_factors_vartime(&ring, &found)
                             ? text_of(&ring, &found.entries->factor, room)
                             : NULL;
    if (factor != NULL) {
        append(&error, opening);
        append(&error, factor);
        /* An irreducible polynomial without its top term has the root 1, and without its last 0. */
        if (form == WRITTEN_AS_NUMBER && strlen(factor) <= strlen("x+1"))
            append(&error,
                   "; a number is the whole modulus, top bit and all, as 0x11b is x^8+x^4+x^3+x+1");
        if (form == WRITTEN_AS_EXPONENTS && strcmp(factor, "x") == 0)
            append(&error, "; a list has every exponent, down to the 0");
    }
    work->error = error;
}
