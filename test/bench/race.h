/*
 * Timing on a noisy machine. The contenders take turns in short batches on one core, and each is
 * judged by its best batch median. Only ratios from one race carry to another machine.
 */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    void (*run)(void *state);
    void *state;
    double cycles;  /* the result, for one call */
    size_t repeats; /* calls in one sample, so that reading the clock does not count */
} contender;

void race(contender *contenders, size_t count, double seconds);

/* "TSC cycles" on x86, else "nanoseconds". */
extern const char race_unit[];

uint64_t race_nanoseconds(void);
const char *race_cpu_name(void);

/* Zeroed, on a cache line, and kept until the program ends. */
void *race_memory(size_t size);

/* A positive number of seconds from the command line. */
double race_parse_seconds(const char *text);

_Noreturn void race_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
