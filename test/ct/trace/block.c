#define _GNU_SOURCE

#include "block.h"

#include <Zydis/Zydis.h>
#include <dlfcn.h>
#include <string.h>
#include <sys/mman.h>

#include "require.h"

/* NOLINTBEGIN(performance-no-int-to-ptr): the traced program's addresses are numbers here */

enum {
    ARENA_BYTES = 16 << 20,
};

typedef struct {
    uint64_t address;
    ZydisDecodedInstruction op;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
} instruction;

typedef struct {
    uint8_t *next, *end;
} arena;

const char *block_describe_address(uint64_t address)
{
    static char text[512];
    Dl_info found;
    REQUIRE(dladdr((void *)address, &found), "%p is in no file", (void *)address);
    snprintf(text, sizeof text, "%s+%#zx", found.dli_fname, address - (size_t)found.dli_fbase);
    return text;
}

static void require_traceable(bool condition, const instruction *in)
{
    REQUIRE(condition, "cannot trace %s at %s", ZydisMnemonicGetString(in->op.mnemonic),
            block_describe_address(in->address));
}

static arena executable_arena(uint8_t *memory)
{
    REQUIRE(mprotect(memory, ARENA_BYTES, PROT_READ | PROT_WRITE | PROT_EXEC) == 0,
            "cannot make memory executable");
    return (arena){memory, memory + ARENA_BYTES};
}

/* A copy must lie within 2 GiB of its constants: beside the program, or beside the libraries. */
static arena *arena_near(uint64_t address)
{
    static _Alignas(4096) uint8_t beside_program[ARENA_BYTES];
    static arena arenas[2];
    if (arenas[0].next == NULL) {
        arenas[0] = executable_arena(beside_program);
        arenas[1] =
            executable_arena(mmap(NULL, ARENA_BYTES, 0, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    }
    return &arenas[llabs((int64_t)(address - (uint64_t)beside_program)) > INT32_MAX];
}

static void append(arena *to, const void *bytes, size_t size)
{
    REQUIRE(size <= (size_t)(to->end - to->next), "there is too much code to trace");
    memcpy(to->next, bytes, size);
    to->next += size;
}

static uint8_t number_of(ZydisRegister name)
{
    const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
    return ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_GPR64 ? (uint8_t)ZydisRegisterGetId(whole)
                                                                : NO_REGISTER;
}

static uint32_t bit_of(ZydisRegister name)
{
    if (name > ZYDIS_REGISTER_K0 && name <= ZYDIS_REGISTER_K7)
        return 1U << (FIRST_MASK + name - ZYDIS_REGISTER_K0);
    return number_of(name) == NO_REGISTER ? 0 : 1U << number_of(name);
}

/* What decides which bytes it touches: bases, indices, a mask, a count or the number of a bit. */
static uint32_t addressing_of(const instruction *in)
{
    uint32_t registers = 0;
    for (size_t i = 0; i < in->op.operand_count; i++) {
        const ZydisDecodedOperand *operand = &in->operands[i];
        if (operand->type != ZYDIS_OPERAND_TYPE_MEMORY || in->op.mnemonic == ZYDIS_MNEMONIC_NOP ||
            operand->mem.type == ZYDIS_MEMOP_TYPE_AGEN)
            continue;
        require_traceable(
            operand->mem.type == ZYDIS_MEMOP_TYPE_MEM && /* no gather or scatter */
                !strstr(ZydisMnemonicGetString(in->op.mnemonic), "maskmov") &&
                !(in->op.attributes & (ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE)),
            in);
        registers |= bit_of(operand->mem.base) | bit_of(operand->mem.index);
        registers |= bit_of(in->op.avx.mask.reg);
        if (in->op.attributes & ZYDIS_ATTRIB_HAS_REP)
            registers |= 1U << RCX;
        if (in->op.meta.category == ZYDIS_CATEGORY_BITBYTE &&
            in->operands[1].type == ZYDIS_OPERAND_TYPE_REGISTER)
            registers |= bit_of(in->operands[1].reg.value);
    }
    return registers;
}

/* A push or a pop moves the stack pointer by a constant, so that does not count. */
static uint32_t changed_by(const instruction *in)
{
    const bool moves_stack =
        in->op.meta.category == ZYDIS_CATEGORY_PUSH || in->op.meta.category == ZYDIS_CATEGORY_POP;
    uint32_t registers = 0;
    for (size_t i = 0; i < (moves_stack ? in->op.operand_count_visible : in->op.operand_count);
         i++) {
        const ZydisDecodedOperand *operand = &in->operands[i];
        if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER &&
            (operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE))
            registers |= bit_of(operand->reg.value);
    }
    return registers;
}

static block_end end_of(const instruction *in)
{
    switch (in->op.meta.category) {
    case ZYDIS_CATEGORY_COND_BR:
        require_traceable(in->op.opcode >> 4 == 7 || in->op.opcode >> 4 == 8, in); /* only Jcc */
        return BLOCK_BRANCHES;
    case ZYDIS_CATEGORY_UNCOND_BR:
        return BLOCK_JUMPS;
    case ZYDIS_CATEGORY_CALL:
        return BLOCK_CALLS;
    case ZYDIS_CATEGORY_RET:
        return BLOCK_RETURNS;
    default:
        return BLOCK_FALLS_THROUGH;
    }
}

static block_target target_of(const instruction *in)
{
    const ZydisDecodedOperand *operand = &in->operands[0];
    const uint64_t next = in->address + in->op.length;
    block_target target = {.base = NO_REGISTER, .index = NO_REGISTER};
    if (in->op.meta.category == ZYDIS_CATEGORY_RET) {
        target.base = RSP;
        target.is_in_memory = true;
    } else if (operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
        target.offset = next + operand->imm.value.u;
    } else if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
        target.base = number_of(operand->reg.value);
    } else {
        const uint64_t origin = operand->mem.base == ZYDIS_REGISTER_RIP ? next : 0;
        target = (block_target){.base = number_of(operand->mem.base),
                                .index = number_of(operand->mem.index),
                                .scale = operand->mem.scale,
                                .is_in_memory = true,
                                .offset = origin + (uint64_t)operand->mem.disp.value};
    }
    return target;
}

/* Byte for byte, except that an operand relative to RIP must still reach the same place. */
static void copy_instruction(arena *to, const instruction *in)
{
    uint8_t *copy = to->next;
    append(to, (const void *)in->address, in->op.length);
    if (in->op.attributes & ZYDIS_ATTRIB_IS_RELATIVE) {
        const int64_t distance = in->op.raw.disp.value + (int64_t)(in->address - (uint64_t)copy);
        require_traceable(in->op.raw.disp.size == 32 && distance == (int32_t)distance, in);
        memcpy(copy + in->op.raw.disp.offset, &distance, sizeof(int32_t));
    }
}

void block_decode(block *out, uint64_t start, void (*exit)(void))
{
    static const uint8_t jump_to_next_word[] = {0xff, 0x25, 0, 0, 0, 0};
    arena *copies = arena_near(start);
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);

    *out = (block){.start = start, .next = start, .copy = copies->next};
    for (uint32_t changed = 0; out->end == BLOCK_FALLS_THROUGH;) {
        instruction in = {.address = out->next};
        require_traceable(
            ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, (const void *)in.address,
                                                ZYDIS_MAX_INSTRUCTION_LENGTH, &in.op, in.operands)),
            &in);
        const uint32_t addressing = addressing_of(&in);
        if (addressing & changed)
            break;
        out->addressing |= addressing;
        changed |= changed_by(&in);
        out->next += in.op.length;
        out->end = end_of(&in);
        if (out->end == BLOCK_FALLS_THROUGH) {
            copy_instruction(copies, &in);
        } else {
            out->condition = in.op.opcode & 15;
            out->target = target_of(&in);
        }
    }
    append(copies, jump_to_next_word, sizeof jump_to_next_word);
    append(copies, &exit, sizeof exit);
}

/* NOLINTEND(performance-no-int-to-ptr) */
