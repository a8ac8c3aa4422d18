#define _GNU_SOURCE /* for trusted_getenv */
#include "gf2n/support/task.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/environment.h"
#include "base/wipe.h"

/* It stands before the memory, and links a task's or an object's allocations, newest first. */
struct allocation {
    _Alignas(max_align_t) allocation *older;
    allocation *newer;
    size_t size;
    uint64_t number;
    bool is_kept;
};

bool gf2n_error_set(gf2n_error *error, gf2n_status status, size_t position, const char *format, ...)
{
    if (error == NULL)
        return false;
    int used = 0;
    if (position > 0)
        used = snprintf(error->message, sizeof error->message, "at position %zu: ", position);

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - (size_t)used, format, arguments);
    va_end(arguments);
    error->status = status;
    error->position = position;
    return false;
}

bool gf2n_choose_backend(backend *chosen, const char *name, gf2n_error *error)
{
    if (name == NULL)
        name = trusted_getenv("HQC_BACKEND");
    const backend_status status = backend_select(chosen, name);
    if (status == BACKEND_OK)
        return true;
    return gf2n_error_set(error, GF2N_ERROR_BACKEND, 0, "the back end \"%.40s\" %s", name,
                          status == BACKEND_UNKNOWN ? "does not exist" : "cannot run on this CPU");
}

void gf2n_task_begin(task *work, backend cpu, uint64_t budget, const char *what)
{
    const uint64_t share = budget / GF2N_STEPS_PER_BYTE;
    *work = (task){.cpu = cpu, .what = what, .budget = budget};
    work->memory_limit = share > GF2N_MAX_MEMORY ? share : GF2N_MAX_MEMORY;
}

/* The budget */

bool gf2n_task_can_afford(task *work, uint64_t steps)
{
    if (steps <= work->budget - work->spent)
        return !task_failed(work);
    return task_fail(work, GF2N_ERROR_BUDGET, "%s takes more than the budget of %" PRIu64 " steps",
                     work->what, work->budget);
}

bool gf2n_task_spend(task *work, uint64_t steps)
{
    if (!gf2n_task_can_afford(work, steps))
        return false;
    work->spent += steps;
    return true;
}

/* Memory */

void *gf2n_task_allocate(task *work, size_t count, size_t size)
{
    const uint64_t bytes = price_times(count, size);
    if (bytes > work->memory_limit - work->memory)
        (void)task_fail(work, GF2N_ERROR_LIMIT,
                        "%s takes more than the limit of %" PRIu64 " MiB of memory", work->what,
                        work->memory_limit >> 20);
    if (task_failed(work))
        return NULL;
    allocation *block = bytes < PTRDIFF_MAX ? calloc(1, sizeof *block + (size_t)bytes) : NULL;
    if (block == NULL) {
        gf2n_error_set(&work->error, GF2N_ERROR_MEMORY, 0, "out of memory");
        return NULL;
    }
    *block =
        (allocation){.older = work->newest, .size = (size_t)bytes, .number = work->allocations++};
    if (block->older != NULL)
        block->older->newer = block;
    work->newest = block;
    work->memory += bytes;
    return block + 1;
}

static allocation *allocation_of(void *memory)
{
    return memory == NULL ? NULL : (allocation *)memory - 1;
}

void *gf2n_task_keep(void *memory)
{
    if (memory != NULL)
        allocation_of(memory)->is_kept = true;
    return memory;
}

void *gf2n_task_detach(task *work, void *memory)
{
    allocation *block = allocation_of(memory);
    if (block == NULL)
        return NULL;
    *(block->newer != NULL ? &block->newer->older : &work->newest) = block->older;
    if (block->older != NULL)
        block->older->newer = block->newer;
    block->older = block->newer = NULL;
    work->memory -= block->size;
    return memory;
}

void gf2n_object_free(void *object)
{
    for (allocation *block = allocation_of(object), *older; block != NULL; block = older) {
        older = block->older;
        wipe(block, sizeof *block + block->size);
        free(block);
    }
}

void gf2n_task_release(task *work, void *memory)
{
    gf2n_object_free(gf2n_task_detach(work, memory));
}

void gf2n_task_release_since(task *work, uint64_t mark)
{
    for (allocation *block = work->newest, *older; block != NULL && block->number >= mark;
         block = older) {
        older = block->older;
        gf2n_task_release(work, block + 1);
    }
}

bool gf2n_task_end(task *work, gf2n_error *error)
{
    gf2n_task_release_since(work, 0);
    if (task_failed(work) && error != NULL)
        *error = work->error;
    return !task_failed(work);
}

void *gf2n_task_end_with(task *work, void *object, gf2n_error *error)
{
    if (task_failed(work)) {
        gf2n_task_end(work, error);
        return NULL;
    }
    allocation *last = allocation_of(gf2n_task_detach(work, object));
    for (allocation *block = work->newest, *older; block != NULL; block = older) {
        older = block->older;
        gf2n_task_detach(work, block + 1);
        if (block->is_kept)
            last = last->older = block;
        else
            gf2n_object_free(block + 1);
    }
    return object;
}
