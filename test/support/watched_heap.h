/* OpenSSL's allocator, replaced by one that counts, fails on demand and shows what is freed. */
#ifndef TEST_WATCHED_HEAP_H
#define TEST_WATCHED_HEAP_H

#include <stdbool.h>
#include <stddef.h>

/* For one thread at a time. */
typedef struct {
    size_t requests;
    size_t failing_request; /* the value of `requests` that fails; 0 for none */
    const char *only_file;  /* if set, requests from other source files are not counted */
    size_t most_repeats;    /* if set, nor are more than so many in a row from one line */
    size_t live_bytes;
    void (*on_free)(const void *allocation, size_t size);
} watched_heap;

extern watched_heap heap;

/* Must come before any other call of OpenSSL. */
bool watch_heap(void);

void each_live_allocation(void (*visit)(const void *allocation, size_t size));

#endif
