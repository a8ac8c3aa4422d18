/* The field operations, one at a time, for any check to run. */
#ifndef CT_FIELDS_H
#define CT_FIELDS_H

#include "base/backend.h"

typedef struct {
    const char *name;
    void (*draw)(void); /* new secret operands */
    void (*run)(void);
} field_step;

typedef void field_trial(const char *subject, const field_step *step);

void try_every_field_step(backend cpu, field_trial *trial);

/* Parts of that, each in a file of its own. */
void try_every_array_step(backend cpu, field_trial *trial);
void try_every_code_step(backend cpu, field_trial *trial);
void try_every_polynomial_step(backend cpu, field_trial *trial);
void try_every_structure_step(backend cpu, field_trial *trial);

#endif
