/* How the rate of exchanges grows from one thread to two, in alternating slices of time. */
#include <pthread.h>
#include <stdio.h>

#include "board.h"

enum {
    MOST_THREADS = 2,
    SLICE_NANOSECONDS = 50000000,
};

typedef struct {
    const contender *job;
    uint64_t deadline;
    size_t calls;
} worker;

static void *work(void *state)
{
    worker *self = state;
    size_t calls = 0;
    for (; race_nanoseconds() < self->deadline; calls++)
        self->job->run(self->job->state);
    self->calls = calls;
    return NULL;
}

static double calls_per_second(const contender *jobs, size_t threads)
{
    const uint64_t start = race_nanoseconds();
    pthread_t ids[MOST_THREADS];
    worker workers[MOST_THREADS];
    size_t calls = 0;
    for (size_t i = 0; i < threads; i++) {
        workers[i] = (worker){&jobs[i], start + SLICE_NANOSECONDS, 0};
        if (pthread_create(&ids[i], NULL, work, &workers[i]) != 0)
            race_fail("cannot start a thread");
    }
    for (size_t i = 0; i < threads; i++) {
        pthread_join(ids[i], NULL);
        calls += workers[i].calls;
    }
    return 1e9 * (double)calls / (double)(race_nanoseconds() - start);
}

void print_thread_scaling(const hqc_params *params, backend cpu, double seconds)
{
    const uint64_t end = race_nanoseconds() + (uint64_t)(seconds * 1e9);
    contender jobs[MOST_THREADS];
    double best[MOST_THREADS] = {0};
    exchanges_in_one_library(jobs, MOST_THREADS, params, cpu);
    do {
        for (size_t i = 0; i < MOST_THREADS; i++) {
            const double rate = calls_per_second(jobs, i + 1);
            best[i] = rate > best[i] ? rate : best[i];
        }
    } while (race_nanoseconds() < end);
    printf("%s on %s: %.0f exchanges a second on one thread, %.0f on two (%.2fx)\n", params->name,
           cpu.name, best[0], best[1], best[1] / best[0]);
}
