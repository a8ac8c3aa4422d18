/*
 * A task is one call that can fail. It holds the call's budget, its memory and its first error.
 * Once it has failed, it refuses all work and memory, so only a loop or code that uses the memory
 * has to check. Its end wipes and frees whatever was allocated, so no path needs to clean up.
 *
 * Work is priced in steps, before it is done. A price depends on the input alone: never on the back
 * end, nor on which algorithm is chosen. So tuning changes no answer to "is this accepted?".
 * A choice of algorithm may read prices, but a price must not read a choice.
 */
#ifndef GF2N_SUPPORT_TASK_H
#define GF2N_SUPPORT_TASK_H

#include "base/backend.h"
#include "base/compiler.h"
#include "gf2n.h"

typedef struct allocation allocation;

typedef struct {
    backend cpu;
    const char *what; /* the subject of a message about a limit, such as "finding factors" */
    uint64_t budget, spent;
    uint64_t spent_aside;          /* on optional work, which has an allowance beside the budget */
    uint64_t memory_limit, memory; /* in bytes */
    size_t position; /* of the part of a text that errors are about; 0 if there is none */
    gf2n_error error;
    allocation *newest;
    uint64_t allocations; /* so far */
    uint64_t *scratch;    /* for a field's arithmetic, if the task has asked for it */
} task;

/* Errors */

/* Fills `error`, unless it is NULL, and returns false. A position is added to the message. */
bool gf2n_error_set(gf2n_error *error, gf2n_status status, size_t position, const char *format, ...)
    PRINTF_FORMAT(4, 5);

/* Refuses NULL. `name` is "the field" or the like. */
#define is_given(pointer, name, error) \
    ((pointer) != NULL || (gf2n_error_set(error, GF2N_ERROR_RANGE, 0, "%s is NULL", name), false))

static inline bool task_failed(const task *work)
{
    return work->error.status != GF2N_OK;
}

/* Where a further error goes: nowhere, if there is one already. */
static inline gf2n_error *task_error(task *work)
{
    return task_failed(work) ? NULL : &work->error;
}

#define task_fail(work, status, ...) \
    (gf2n_error_set(task_error(work), status, (work)->position, __VA_ARGS__), false)

/* Beginning and ending */

/* A NULL name means the one in HQC_BACKEND, if any. */
bool gf2n_choose_backend(backend *chosen, const char *name, gf2n_error *error);

/* The limit on memory follows from the budget. UINT64_MAX lifts both. */
void gf2n_task_begin(task *work, backend cpu, uint64_t budget, const char *what);

/* Hands over the error, if there was one, and returns whether there was none. */
bool gf2n_task_end(task *work, gf2n_error *error);

/* The same, but returns `object`, which then owns all memory that was kept; or NULL on failure. */
void *gf2n_task_end_with(task *work, void *object, gf2n_error *error);

/* Wipes and frees such an object, or memory that was detached. NULL does nothing. */
void gf2n_object_free(void *object);

/* The budget. Each of these fails the task if it lacks that many steps. */

bool gf2n_task_can_afford(task *work, uint64_t steps);
bool gf2n_task_spend(task *work, uint64_t steps);

/* a·b, or UINT64_MAX if that is less. */
static inline uint64_t price_times(uint64_t a, uint64_t b)
{
    return __builtin_mul_overflow(a, b, &a) ? UINT64_MAX : a;
}

static inline uint64_t price_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* Memory */

/* Zeroed memory, or NULL and an error, also if it would pass the limit. */
void *gf2n_task_allocate(task *work, size_t count, size_t size);

/* Wipes and frees it before the task's end. NULL does nothing, here and in the next two. */
void gf2n_task_release(task *work, void *memory);

/* Marks it as part of the object that the task is building, and returns it. */
void *gf2n_task_keep(void *memory);

/* Takes it out of the task, as an object of its own, and returns it. */
void *gf2n_task_detach(task *work, void *memory);

/* Releases all memory, kept or not, that dates from when work->allocations was `mark` or later. */
void gf2n_task_release_since(task *work, uint64_t mark);

#endif
