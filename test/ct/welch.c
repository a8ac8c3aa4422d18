#include "welch.h"

#include <math.h>
#include <stdlib.h>

#include "base/compiler.h"

/* Welford's running mean and sum of squared deviations. */
typedef struct {
    double count, mean, squares;
} moments;

static void add(moments *class, double value)
{
    const double deviation = value - class->mean;
    class->count++;
    class->mean += deviation / class->count;
    class->squares += deviation * (value - class->mean);
}

static double variance_of_mean(const moments *class)
{
    return class->squares / (class->count - 1) / class->count;
}

/* Runs that tie with the cut all count: a coarse clock makes many, in no fair order. */
static double t_up_to(double cut, const timed_run *sorted, size_t count)
{
    moments classes[2] = {{0}};
    for (size_t i = 0; i < count && sorted[i].nanoseconds <= cut; i++)
        add(&classes[sorted[i].is_second_class], sorted[i].nanoseconds);
    return fabs(classes[0].mean - classes[1].mean) /
           sqrt(variance_of_mean(&classes[0]) + variance_of_mean(&classes[1]));
}

static int by_time(const void *a, const void *b)
{
    const timed_run *first = a, *second = b;
    return (first->nanoseconds > second->nanoseconds) - (first->nanoseconds < second->nanoseconds);
}

double welch_largest_t(timed_run *runs, size_t count)
{
    static const size_t percentiles[] = {50, 75, 90, 99};
    qsort(runs, count, sizeof *runs, by_time);
    double largest = 0;
    for (size_t i = 0; i < COUNT_OF(percentiles); i++) {
        const double cut = runs[count * percentiles[i] / 100].nanoseconds;
        largest = fmax(largest, t_up_to(cut, runs, count));
    }
    return largest;
}
