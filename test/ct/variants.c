#include "variants.h"

#include <string.h>

#include "base/compiler.h"
#include "require.h"

/* The fields choose their back end by its name, so features must be hidden where they are found. */
cpu_info cpu_detect_all(void);
#define cpu_detect cpu_detect_all
#include "base/cpu.c" /* NOLINT(bugprone-suspicious-include) */
#undef cpu_detect

static unsigned hidden, shown;

cpu_info cpu_detect(void)
{
    cpu_info info = cpu_detect_all();
    info.features = (info.features & ~hidden) | shown;
    return info;
}

static const struct {
    const char *name, *backend;
    unsigned with, without;
} variants[] = {
    {"portable", "portable", .with = 0},
    {"avx2", "avx2", .with = 0},
    {"avx2+golden-cove", "avx2", .with = CPU_GOLDEN_COVE},
    {"avx512", "avx512", .with = 0},
    {"vpclmul", "vpclmul", .without = CPU_GFNI | CPU_AVX512},
    {"vpclmul+gfni", "vpclmul", .with = CPU_GFNI, .without = CPU_AVX512},
    {"vpclmul+gfni+avx512", "vpclmul", .with = CPU_GFNI | CPU_AVX512},
    {"vpclmul512", "vpclmul512", .with = 0},
    {"vpclmul512+golden-cove", "vpclmul512", .with = CPU_GOLDEN_COVE},
    {"neon", "neon", .without = CPU_SHA3},
    {"neon+sha3", "neon", .with = CPU_SHA3},
};

static bool select_variant(backend *cpu, size_t index)
{
    /* The kind of core enables no instruction, so any CPU can pass for either. */
    hidden = variants[index].without | CPU_GOLDEN_COVE;
    shown = variants[index].with & CPU_GOLDEN_COVE;
    return backend_select(cpu, variants[index].backend) == BACKEND_OK &&
           has_all(cpu->features, variants[index].with);
}

backend variant_named(const char *name)
{
    backend cpu;
    size_t index = 0;
    while (index < COUNT_OF(variants) && strcmp(name, variants[index].name) != 0)
        index++;
    REQUIRE(index < COUNT_OF(variants) && select_variant(&cpu, index), "cannot run back end %s",
            name);
    return cpu;
}

void print_variants_that_run(void)
{
    backend cpu;
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        if (select_variant(&cpu, i))
            puts(variants[i].name);
    }
}
