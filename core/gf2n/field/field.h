/*
 * What every field is inside. A representation supplies the operations below, and all else is
 * written once, over those. It keeps its own data in a larger struct that starts with this one.
 */
#ifndef GF2N_FIELD_FIELD_H
#define GF2N_FIELD_FIELD_H

#include "gf2n/linear/bit_matrix.h"
#include "gf2n/support/integer.h"
#include "gf2n/support/wipe.h"

/*
 * Scratch has at most two parts: what a field's own operations ask for, and ten elements for the
 * operations over those. The first limit is what keeps every call within a 64 KiB stack.
 */
#define FIELD_SCRATCH_WORDS 3840
#define EXTRA_SCRATCH_WORDS (10 * GF2N_MAX_WORDS)
#define SCRATCH_WORDS (FIELD_SCRATCH_WORDS + EXTRA_SCRATCH_WORDS)

/* Above this degree a bit matrix outgrows the caches. Prices read it, so it cannot be tuned. */
#define MAX_MATRIX_DEGREE 2048

typedef enum {
    FIELD_FLAT,
    FIELD_TOWER,
    FIELD_TABLE,
    FIELD_NORMAL,
} field_kind;

typedef uint64_t element[GF2N_MAX_WORDS];

/* The letter that each extension's modulus was written in, lowest first, or 0 (text/letters.c). */
#define MAX_EXTENSIONS 13 /* of degree two or more */
typedef uint32_t letter;
typedef struct {
    size_t count;
    letter of[MAX_EXTENSIONS];
} field_letters;

typedef void unary_operation(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                             uint64_t *scratch);

/* An isomorphic field to compute in: a flat copy, or the field inside a normal basis. */
typedef struct {
    const gf2n_field *field; /* NULL if there is none */
    bit_matrix there, back;
} change_of_basis;

struct gf2n_field {
    /*
     * The result may replace an operand, and the inverse of zero is zero. Each operation takes what
     * it needs from the front of `scratch`, and hands the rest to those that it calls.
     */
    void (*mul)(const gf2n_field *field, uint64_t *out, const uint64_t *a, const uint64_t *b,
                uint64_t *scratch);
    unary_operation *sqr, *sqrt, *inv;
    /* Either root of r² + r = a, if there is one. It takes SOLVE_EXTRA_ELEMENTS more scratch. */
    unary_operation *solve;
    uint64_t (*trace)(const gf2n_field *field, const uint64_t *a, uint64_t *scratch);

    /* out[i] += factor·in[i] by tables; NULL if the field has none. */
    void (*mul_add_vartime)(const gf2n_field *field, void *out, uint64_t factor, const void *in,
                            size_t count);

    field_kind kind;
    size_t degree, words;
    size_t mul_scratch_words; /* for mul and sqr */
    size_t scratch_words;     /* for the others too */
    wipe_depth mul_depth;     /* of mul and sqr, which take no scratch if it is WIPE_LEAF */
    wipe_depth depth;         /* of those, inv and sqrt */
    bool tabulated;           /* here or below */
    uint64_t mul_price, sqr_price;
    backend cpu;
    uint64_t budget;
    const gf2n_field *below; /* a tower's base or the field inside a wrapper */
    const char *spec;

    change_of_basis change;
    bit_matrix roots; /* of r² + r = a, where `solve` is by a matrix */
    element one, of_trace_one;
    element trace_mask; /* bit i is the trace of bit i, where `trace` is by a mask */
    small_field small;  /* up to SMALL_DEGREE, in any representation */
    field_letters letters;
};

/* Begins a task on the field's back end and budget, and fails it if the field is NULL. */
bool gf2n_task_begin_in(task *work, const gf2n_field *field, const char *what);

/* Gives the task SCRATCH_WORDS of scratch, which the functions that take a task then use. */
bool gf2n_task_add_scratch(task *work);

/*
 * Building a field. All its memory is the task's, and is kept. NULL means that the task has failed.
 */

/* Allocates a representation's `size` bytes. */
void *gf2n_field_new(task *work, size_t size, field_kind kind, size_t degree,
                     const gf2n_field *below);

/* Fails `work` if the field asks for more than FIELD_SCRATCH_WORDS. */
bool gf2n_field_fits_scratch(task *work, const gf2n_field *field);

/* Works out what all representations share. */
gf2n_field *gf2n_field_finish_vartime(task *work, gf2n_field *field);

/* Stores what makes a finished field faster, and changes no result. It passes NULL on. */
gf2n_field *gf2n_field_precompute_vartime(task *work, gf2n_field *field);

/* Gives a tower or a normal basis a flat copy, and computes there what is then faster. */
void gf2n_add_flat_copy_vartime(task *work, gf2n_field *field);

/* Operations that several representations share */

/* For a field that has its change of basis. */
void gf2n_mul_in_other_basis(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                             const uint64_t *b, uint64_t *scratch);
void gf2n_inv_in_other_basis(const gf2n_field *field, uint64_t *out, const uint64_t *a,
                             uint64_t *scratch);

static inline uint64_t change_of_basis_price(const gf2n_field *field)
{
    return 4 + (11 * field->degree * (field->words + 2) >> 7);
}

/* The trace of a field that has its trace_mask. */
uint64_t gf2n_field_trace_by_mask(const gf2n_field *field, const uint64_t *a, uint64_t *scratch);

/*
 * The change of basis if it leads to a flat field, or NULL. Every tower and normal basis of up to
 * 128 bits has one, and so do most up to MAX_MATRIX_DEGREE. The flat modulus may be dense.
 */
static inline const change_of_basis *field_flat_copy(const gf2n_field *field)
{
    const gf2n_field *other = field->change.field;
    return other != NULL && other->kind == FIELD_FLAT ? &field->change : NULL;
}

/* The outermost field with other bits, or another modulus: tables change neither. */
static inline const gf2n_field *field_without_tables(const gf2n_field *field)
{
    while (field->kind == FIELD_TABLE)
        field = field->below;
    return field;
}

/* The outermost field that is no wrapper. */
static inline const gf2n_field *field_top_extension(const gf2n_field *field)
{
    while (field->kind == FIELD_TABLE || field->kind == FIELD_NORMAL)
        field = field->below;
    return field;
}

static inline bool field_is_zero_vartime(const gf2n_field *field, const uint64_t *a)
{
    return gf2n_bits_length_vartime(a, field->words) == 0;
}

static inline bool field_equal_vartime(const gf2n_field *field, const uint64_t *a,
                                       const uint64_t *b)
{
    return words_mask_equal(a, b, field->words) != 0;
}

#endif
