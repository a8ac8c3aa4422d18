/* x86-64 machine code, cut into blocks that can run one at a time. */
#ifndef CT_TRACE_BLOCK_H
#define CT_TRACE_BLOCK_H

#include <stdbool.h>
#include <stdint.h>

/* Registers are numbered as instructions encode them, and then come the eight masks. */
enum {
    RCX = 1,
    RSP = 4,
    GENERAL_REGISTERS = 16,
    NO_REGISTER = GENERAL_REGISTERS,
    FIRST_MASK = GENERAL_REGISTERS,
};

typedef enum {
    BLOCK_FALLS_THROUGH,
    BLOCK_BRANCHES,
    BLOCK_JUMPS,
    BLOCK_CALLS,
    BLOCK_RETURNS,
} block_end;

/* base + index·scale + offset, or the word at that address. */
typedef struct {
    uint8_t base, index, scale;
    bool is_in_memory;
    uint64_t offset;
} block_target;

/*
 * A run of instructions with no branch but at its end, in which none takes its address from a
 * register that an earlier one has changed. So the values of `addressing` on entry decide every
 * address that it touches.
 */
typedef struct {
    uint64_t start, next;
    uint32_t addressing; /* a bit for each register */
    const void *copy;    /* of its instructions without the branch, and then a jump to `exit` */
    block_end end;
    uint8_t condition; /* as Jcc encodes it */
    block_target target;
} block;

/* Ends the program at an instruction whose addresses lie in no general or mask register. */
void block_decode(block *out, uint64_t start, void (*exit)(void));

/* As FILE+0xOFFSET, which llvm-symbolizer takes with a space for the plus. */
const char *block_describe_address(uint64_t address);

#endif
