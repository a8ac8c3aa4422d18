#define _GNU_SOURCE
#include "race.h"

#include <float.h>
#include <sched.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    BATCH_SAMPLES = 9,
    LEAST_SAMPLE_CYCLES = 10000,
    ALIGNMENT = 64,
};

uint64_t race_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

#ifdef __x86_64__
const char race_unit[] = "TSC cycles";

static uint64_t ticks(void)
{
    __builtin_ia32_lfence();
    return __builtin_ia32_rdtsc();
}
#else
const char race_unit[] = "nanoseconds";

static uint64_t ticks(void)
{
    return race_nanoseconds();
}
#endif

static void pin_to_this_core(void)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)sched_getcpu(), &cores);
    if (sched_setaffinity(0, sizeof cores, &cores) != 0)
        perror("warning: cannot stay on one core");
}

static uint64_t sample(const contender *entrant)
{
    const uint64_t start = ticks();
    for (size_t i = 0; i < entrant->repeats; i++)
        entrant->run(entrant->state);
    return ticks() - start;
}

static double batch_median(const contender *entrant)
{
    uint64_t sorted[BATCH_SAMPLES];
    for (size_t count = 0; count < BATCH_SAMPLES; count++) {
        const uint64_t cycles = sample(entrant);
        size_t place = count;
        for (; place > 0 && sorted[place - 1] > cycles; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = cycles;
    }
    const uint64_t median = sorted[BATCH_SAMPLES / 2];
    return (double)median / (double)entrant->repeats;
}

void race(contender *contenders, size_t count, double seconds)
{
    const uint64_t end = race_nanoseconds() + (uint64_t)(seconds * 1e9);
    pin_to_this_core();
    for (contender *entrant = contenders; entrant < contenders + count; entrant++) {
        entrant->cycles = DBL_MAX;
        entrant->repeats = 1;
        while (batch_median(entrant) * (double)entrant->repeats < LEAST_SAMPLE_CYCLES)
            entrant->repeats *= 2;
    }
    do {
        for (contender *entrant = contenders; entrant < contenders + count; entrant++) {
            const double cycles = batch_median(entrant);
            entrant->cycles = cycles < entrant->cycles ? cycles : entrant->cycles;
        }
    } while (race_nanoseconds() < end);
}

const char *race_cpu_name(void)
{
    static char name[128] = "an unnamed CPU";
    char line[256];
    FILE *info = fopen("/proc/cpuinfo", "r");
    if (info == NULL)
        return name;
    while (fgets(line, sizeof line, info) && sscanf(line, "model name : %127[^\n\"\\]", name) != 1)
        ;
    fclose(info);
    return name;
}

void *race_memory(size_t size)
{
    void *memory = aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT);
    if (memory == NULL)
        race_fail("out of memory");
    return memset(memory, 0, size);
}

double race_parse_seconds(const char *text)
{
    char *end;
    const double seconds = strtod(text, &end);
    if (*end != '\0' || !(seconds > 0 && seconds <= 86400))
        race_fail("'%s' is not a number of seconds above 0 and at most 86400", text);
    return seconds;
}

void race_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "benchmark: ");
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}
