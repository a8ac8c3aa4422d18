/* What the benchmarks share, on top of the timing loop of provider/cli/bench.h. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"
#include "bench.h"

/* Times the jobs on one core. Each one's best[0] is then the time of a call, in bench_unit. */
void bench_time(bench_job *jobs, size_t count, double seconds);

/* "TSC cycles" on x86, else "nanoseconds". */
extern const char bench_unit[];

const char *bench_cpu_name(void);

/* Zeroed, on a cache line, and kept until the program ends. */
void *bench_memory(size_t size);

/* A positive number of seconds from the command line. */
double bench_parse_seconds(const char *text);

_Noreturn void bench_fail(const char *format, ...) PRINTF_FORMAT(1, 2);

#endif
