/* Everything that one run of the benchmark times, and the report of it. */
#ifndef BENCH_BOARD_H
#define BENCH_BOARD_H

#include <stdbool.h>

#include "base/backend.h"
#include "hqc/params.h"
#include "race.h"

#define PEER "peer"

typedef struct {
    const char *table;   /* a parameter set, as a rule */
    const char *subject; /* a column: a back end or another implementation */
    const char *operation;
} label;

/* Entries under one label stand for the fastest of them. */
void board_add(label name, void (*run)(void *state), void *state);

void board_race(double seconds);
void board_print_text(void);
void board_print_json(void);

/* The entrants. */
void enter_provider(const hqc_params *params, backend cpu);
void enter_ring_product(const hqc_params *params, backend cpu);
void enter_stages(const hqc_params *params, backend cpu);
void enter_oqs_provider(const hqc_params *params, const char *module);
void enter_for_scale(void);

/* Finds the library's level by itself, and enters it if `level` is that or zero. */
void enter_peer(const char *library, unsigned level);

/* Exchanges that share a library context, for threads to run. */
void exchanges_in_one_library(contender *out, size_t count, const hqc_params *params, backend cpu);

/* Not a part of the race, which stays on one core. */
void print_thread_scaling(const hqc_params *params, backend cpu, double seconds);

#endif
