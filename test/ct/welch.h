/* Welch's t-test on two classes of times, after Reparaz, Balasch and Verbauwhede's dudect. */
#ifndef CT_WELCH_H
#define CT_WELCH_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double nanoseconds;
    bool is_second_class;
} timed_run;

/*
 * The largest |t| among tests of the fastest 50, 75, 90 and 99 percent of the runs. Interrupts
 * give times a long tail, whose variance would hide a small difference. Sorts the runs.
 */
double welch_largest_t(timed_run *runs, size_t count);

#endif
