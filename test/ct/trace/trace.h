/*
 * The trace of a call: the address of every instruction that it runs, libc's included, and every
 * register from which one of them takes an address. The instructions are the program's own, run by
 * the CPU, so this needs to know nothing of what they compute.
 */
#ifndef CT_TRACE_TRACE_H
#define CT_TRACE_TRACE_H

/* Calls `run`, and keeps its trace. */
void trace_record(void (*run)(void));

/* Calls `run`. NULL if its trace is the one kept, and else says how and where it first differs. */
const char *trace_compare(void (*run)(void));

#endif
