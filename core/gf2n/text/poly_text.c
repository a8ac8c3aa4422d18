/* The calls of gf2n_poly.h that read or write text. */
#include <stdlib.h>

#include "gf2n/poly/ring.h"
#include "gf2n/text/polynomial.h"
#include "gf2n/text/writer.h"

/* A term's text beyond its hex, as in " + {}*x^131072", with some to spare. */
#define TERM_BYTES 24

bool gf2n_poly_from_text_vartime(const gf2n_field *field, gf2n_poly *out, const char *text,
                                 gf2n_error *error)
{
    task work;
    reader in;
    gf2n_poly result = {0};

    if (gf2n_task_begin_in(&work, field, "this polynomial") &&
        is_given(out, "the output", &work.error)) {
        const size_t limit = (GF2N_MAX_POLY_DEGREE + 1) * (2 * gf2n_bytes(field) + TERM_BYTES);
        work.memory_limit = UINT64_MAX;
        if (gf2n_reader_open(&in, &work, "polynomial", text, limit) &&
            gf2n_read_poly_vartime(&in, field, &result) && gf2n_reader_peek(&in) != '\0')
            gf2n_reader_fail(&in, "the end");
    }
    gf2n_poly_free(task_failed(&work) ? &result : out);
    if (!task_failed(&work))
        *out = result;
    return gf2n_task_end(&work, error);
}

char *gf2n_poly_to_text_vartime(const gf2n_field *field, const gf2n_poly *a, gf2n_error *error)
{
    task work;
    poly_ring ring;
    writer out = {.work = &work};

    if (gf2n_ring_begin(&ring, &work, field, RING_PUBLIC) && gf2n_ring_check(&ring, a))
        gf2n_write_polynomial(&out, field, a->coefficients, a->length);
    char *text = task_failed(&work) ? NULL : malloc(out.length + 1);
    if (text != NULL)
        memcpy(text, out.text, out.length + 1);
    else
        (void)task_fail(&work, GF2N_ERROR_MEMORY, "out of memory");
    gf2n_task_end(&work, error);
    return text;
}
