#include "bench.h"

#include <float.h>
#include <stdlib.h>
#include <time.h>

/* A sample repeats its call for at least this long, so that reading the clock does not count. */
enum {
    MIN_SAMPLE_TICKS = 10000
};

const bench_method bench_wall_clock = {.clock = bench_nanoseconds, .batch = BENCH_MAX_BATCH};

uint64_t bench_nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

double bench_seconds(void)
{
    return (double)bench_nanoseconds() * 1e-9;
}

static bool take_sample(const bench_method *method, const bench_job *job,
                        double times[BENCH_MAX_PARTS])
{
    if (job->run == NULL)
        return job->run_parts(job->state, times);

    const uint64_t start = method->clock();
    for (size_t i = 0; i < job->repeats; i++)
        job->run(job->state);
    times[0] = (double)(method->clock() - start) / (double)job->repeats;
    return true;
}

static int compare_times(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void bench_sort(double *times, size_t count)
{
    qsort(times, count, sizeof(*times), compare_times);
}

/* Lowers each of the job's best times to this batch's median, where that is less. */
static bool run_batch(const bench_method *method, bench_job *job)
{
    double samples[BENCH_MAX_BATCH][BENCH_MAX_PARTS] = {0}, sorted[BENCH_MAX_BATCH];
    const size_t batch = job->is_long ? 1 : method->batch;

    for (size_t i = 0; i < batch; i++)
        if (!take_sample(method, job, samples[i]))
            return false;
    for (size_t part = 0; part < BENCH_MAX_PARTS; part++) {
        for (size_t i = 0; i < batch; i++)
            sorted[i] = samples[i][part];
        bench_sort(sorted, batch);
        if (sorted[batch / 2] < job->best[part])
            job->best[part] = sorted[batch / 2];
    }
    return true;
}

/* A job's first batch, repeated with twice the calls while its samples are too short. */
static bool calibrate(const bench_method *method, bench_job *job)
{
    for (job->repeats = 1;; job->repeats *= 2) {
        for (size_t part = 0; part < BENCH_MAX_PARTS; part++)
            job->best[part] = DBL_MAX;
        if (!run_batch(method, job))
            return false;
        if (job->run == NULL || job->best[0] * (double)job->repeats >= (double)MIN_SAMPLE_TICKS)
            return true;
    }
}

bool bench_run(const bench_method *method, bench_job *jobs, size_t count, double seconds)
{
    const double end = bench_seconds() + seconds;

    for (size_t i = 0; i < count; i++)
        if (!calibrate(method, &jobs[i]))
            return false;
    while (bench_seconds() < end)
        for (size_t i = 0; i < count; i++)
            if (!run_batch(method, &jobs[i]))
                return false;
    return true;
}
