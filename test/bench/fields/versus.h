/* Rows that set one of our calls beside a peer's. */
#ifndef BENCH_VERSUS_H
#define BENCH_VERSUS_H

#include "bench_field.h"

/* Reads "--seconds N", which that many rows share, and prints the table's head. */
void begin_table(int argc, char **argv, const char *title, size_t rows);

/* The first job is ours, and the fastest of the others is the peer's. A target of 0 is none. */
void report(const char *row, const char *peer, bench_job *jobs, size_t count, double target);

/* Seeded bytes, kept until the program ends. */
void *draw(size_t size);
void *draw_items(const gf2n_field *field, size_t count);

void require_same(const void *ours, const void *peers, size_t size, const char *row);

#endif
