#include "base/backend.h"

#include <stdbool.h>
#include <string.h>

#include "base/compiler.h"

static const struct {
    const char *name;
    unsigned needs;
    unsigned may_use;
} backends[] = {
    {.name = "portable", .may_use = CPU_DIT},
    {.name = "avx2", .needs = CPU_AVX2, .may_use = CPU_GOLDEN_COVE},
    {.name = "avx512", .needs = CPU_AVX2 | CPU_AVX512},
    {.name = "vpclmul",
     .needs = CPU_AVX2 | CPU_VPCLMUL,
     .may_use = CPU_AVX512 | CPU_GFNI | CPU_GOLDEN_COVE},
    {.name = "vpclmul512",
     .needs = CPU_AVX2 | CPU_AVX512 | CPU_VPCLMUL | CPU_GFNI | CPU_ZMM,
     .may_use = CPU_GOLDEN_COVE},
    {.name = "neon", .needs = CPU_NEON, .may_use = CPU_SHA3 | CPU_DIT},
};

const char *backend_name(size_t index)
{
    return index < COUNT_OF(backends) ? backends[index].name : NULL;
}

backend_status backend_select(backend *chosen, const char *name)
{
    const bool by_default = name == NULL || name[0] == '\0';
    const cpu_info present = cpu_detect();
    backend_status status = BACKEND_UNKNOWN;

    for (size_t i = COUNT_OF(backends); i-- > 0;) {
        if (!by_default && strcmp(name, backends[i].name) != 0)
            continue;
        if ((backends[i].needs & ~present.features) == 0) {
            chosen->name = backends[i].name;
            chosen->features = backends[i].needs | (backends[i].may_use & present.features);
            chosen->registers = present.registers;
            return BACKEND_OK;
        }
        status = BACKEND_UNSUPPORTED;
    }
    return status;
}
