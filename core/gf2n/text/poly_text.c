/* The calls of gf2n_poly.h that read or write text. */
#include <stdlib.h>

#include "gf2n/text/operations.h"
#include "gf2n/text/writer.h"

bool gf2n_poly_from_text_vartime(const gf2n_field *field, gf2n_poly *out, const char *text,
                                 gf2n_error *error)
{
    task work;
    calculation c;
    if (gf2n_calculation_begin(&c, &work, field, GF2N_BIG_ENDIAN) &&
        is_given(out, "the output", &work.error)) {
        work.memory_limit = UINT64_MAX; /* so that any polynomial that is printed reads back */
        operand *a = gf2n_operand_new(&c, A_POLYNOMIAL);
        if (a != NULL && gf2n_read_poly_operand_vartime(&c, a, text))
            gf2n_ring_export(&c.ring, &out, gf2n_expand_vartime(&c, a), 1);
    }
    return gf2n_calculation_end(&c, error);
}

char *gf2n_poly_to_text_vartime(const gf2n_field *field, const gf2n_poly *a, gf2n_error *error)
{
    task work;
    poly_ring ring;
    writer out = {.work = &work};

    if (gf2n_ring_begin(&ring, &work, field, RING_PUBLIC) && gf2n_ring_check(&ring, a))
        gf2n_write_polynomial(&out, field, a->coefficients, a->length);
    char *text = task_failed(&work) || out.text == NULL ? NULL : malloc(out.length + 1);
    if (text != NULL)
        memcpy(text, out.text, out.length + 1);
    else
        (void)task_fail(&work, GF2N_ERROR_MEMORY, "out of memory");
    gf2n_task_end(&work, error);
    return text;
}
