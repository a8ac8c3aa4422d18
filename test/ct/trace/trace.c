/*
 * Runs a call block by block. Its vector and mask registers stay in the CPU meanwhile, so this file
 * is compiled to use only general registers, and saves the others around any call out of it.
 */
#include "trace.h"

#include <stddef.h>

#include "../heap.h"
#include "base/compiler.h"
#include "block.h"
#include "require.h"

/* NOLINTBEGIN(performance-no-int-to-ptr): the traced program's addresses are numbers here */

enum {
    TABLE_SLOTS = 1 << 18,
    MOST_TRACE_WORDS = 1 << 25,
    STACK_WORDS = 1 << 15,
    XSAVE_UP_TO_AVX512 = 0xe7,
};

/* The call's own, between blocks. */
__attribute__((used)) static struct {
    uint64_t registers[GENERAL_REGISTERS], flags;
} traced;

void enter_block(const void *copy);
void leave_block(void);

/* clang-format off */
#define FOR_EACH_REGISTER(instruction)                                                        \
    ".set offset, 0\n"                                                                        \
    ".irp r, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15\n"  \
    instruction "\n"                                                                          \
    ".set offset, offset + 8\n"                                                               \
    ".endr\n"
__asm__(".lcomm own_stack, 8\n"
        ".lcomm entry, 8\n"
        ".text\n"
        "enter_block:\n"
        ".irp r, rbx, rbp, r12, r13, r14, r15\n" "push %\\r\n" ".endr\n"
        "mov %rsp, own_stack(%rip)\n"
        "mov %rdi, entry(%rip)\n"
        "pushq traced + 128(%rip)\n"
        "popfq\n"
        FOR_EACH_REGISTER("mov traced + offset(%rip), %\\r")
        "jmp *entry(%rip)\n"

        "leave_block:\n"
        FOR_EACH_REGISTER("mov %\\r, traced + offset(%rip)")
        "mov own_stack(%rip), %rsp\n"
        "pushfq\n"
        "popq traced + 128(%rip)\n"
        ".irp r, r15, r14, r13, r12, rbp, rbx\n" "pop %\\r\n" ".endr\n"
        "ret\n");
/* clang-format on */

static NEVER_INLINE void decode(block *out, uint64_t start)
{
    static _Alignas(64) uint8_t saved[4096];
    static size_t decoded;
    __asm__ volatile("xsave %0" : "+m"(saved) : "a"(XSAVE_UP_TO_AVX512), "d"(0) : "memory");
    REQUIRE(++decoded < TABLE_SLOTS, "there are too many blocks to trace");
    block_decode(out, start, leave_block);
    __asm__ volatile("xrstor %0" : : "m"(saved), "a"(XSAVE_UP_TO_AVX512), "d"(0) : "memory");
}

static const block *block_at(uint64_t start)
{
    static block table[TABLE_SLOTS];
    size_t slot = start % TABLE_SLOTS;
    while (table[slot].start != start && table[slot].start != 0)
        slot = (slot + 1) % TABLE_SLOTS;
    if (table[slot].start == 0)
        decode(&table[slot], start);
    return &table[slot];
}

static uint64_t value_of(unsigned number)
{
    uint64_t value = 0;
    if (number < GENERAL_REGISTERS)
        return traced.registers[number];
#define MASK(k)                     \
    if (number == FIRST_MASK + (k)) \
    __asm__ volatile("kmovq %%k" #k ", %0" : "=r"(value))
    MASK(1);
    MASK(2);
    MASK(3);
    MASK(4);
    MASK(5);
    MASK(6);
    MASK(7);
    return value;
}

/* The conditions of Jcc come in pairs, of which the second is the negation. */
static bool holds(uint8_t condition)
{
    const uint64_t flags = traced.flags;
    const uint64_t carry = flags & 1, parity = flags >> 2 & 1, zero = flags >> 6 & 1,
                   sign = flags >> 7 & 1, overflow = flags >> 11 & 1, less = sign ^ overflow;
    const uint64_t all = overflow | carry << 1 | zero << 2 | (carry | zero) << 3 | sign << 4 |
                         parity << 5 | less << 6 | (less | zero) << 7;
    return (all >> condition / 2 ^ condition) & 1;
}

/* Does what the block's last instruction would, and returns where that leads. */
static uint64_t follow(const block *b)
{
    if (b->end == BLOCK_FALLS_THROUGH || (b->end == BLOCK_BRANCHES && !holds(b->condition)))
        return b->next;
    uint64_t target = b->target.offset;
    if (b->target.base != NO_REGISTER)
        target += traced.registers[b->target.base];
    if (b->target.index != NO_REGISTER)
        target += traced.registers[b->target.index] * b->target.scale;
    if (b->target.is_in_memory)
        target = *(const uint64_t *)target;
    if (b->end == BLOCK_CALLS)
        *(uint64_t *)(traced.registers[RSP] -= 8) = b->next;
    if (b->end == BLOCK_RETURNS)
        traced.registers[RSP] += 8;
    return target;
}

typedef struct {
    bool is_recording;
    size_t length;
    const char *difference; /* the first, if any */
    uint64_t where;
} pass;

static ALWAYS_INLINE void note(pass *p, uint64_t word, const char *kind, uint64_t where)
{
    static uint64_t kept[MOST_TRACE_WORDS];
    REQUIRE(p->length < MOST_TRACE_WORDS, "the trace is too long");
    if (p->is_recording) {
        kept[p->length] = word;
    } else if (kept[p->length] != word && p->difference == NULL) {
        p->difference = kind;
        p->where = where;
    }
    p->length++;
}

/* The call returns to address zero, which ends every trace, so none is the start of another. */
static pass run_in_blocks(void (*run)(void), bool is_recording)
{
    static _Alignas(64) uint64_t stack[STACK_WORDS];
    pass p = {.is_recording = is_recording};
    traced.registers[RSP] = (uint64_t)&stack[STACK_WORDS - 1];
    heap_enter();
    for (uint64_t at = (uint64_t)run; at != 0;) {
        const block *b = block_at(at);
        for (uint32_t rest = b->addressing; rest != 0; rest &= rest - 1)
            note(&p, value_of((unsigned)__builtin_ctz(rest)), "an address differs from", at);
        enter_block(b->copy);
        at = follow(b);
        note(&p, at, "a branch differs at", b->next - 1);
    }
    heap_leave();
    return p;
}

void trace_record(void (*run)(void))
{
    run_in_blocks(run, true);
}

const char *trace_compare(void (*run)(void))
{
    static char text[640];
    const pass p = run_in_blocks(run, false);
    if (p.difference == NULL)
        return NULL;
    snprintf(text, sizeof text, "%s %s", p.difference, block_describe_address(p.where));
    return text;
}

/* NOLINTEND(performance-no-int-to-ptr) */
