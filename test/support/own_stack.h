/* Calling a function on a stack that the test owns, and so can paint, shorten or misalign. */
#ifndef SUPPORT_OWN_STACK_H
#define SUPPORT_OWN_STACK_H

#include <stddef.h>

/*
 * The end of the stack is aligned to 16 bytes. Every call starts with the same values in the
 * registers that `run` must preserve, and so may write to the stack.
 */
void run_on_stack(void *stack, size_t size, void (*run)(void));

#endif
