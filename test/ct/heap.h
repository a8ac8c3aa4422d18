/*
 * Between these calls, malloc() and calloc() give the same addresses in every run. Otherwise the
 * allocator's state would differ from run to run, and look like a trace of the secrets.
 */
#ifndef CT_HEAP_H
#define CT_HEAP_H

void heap_enter(void);
void heap_leave(void);

#endif
