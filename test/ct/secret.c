#include "secret.h"

#include "base/ct.h"
#include "require.h"
#include "seeded.h"

void *draw_secret(void *out, size_t size)
{
    static uint64_t generator;
    seeded_bytes(&generator, out, size);
    CT_SECRET(out, size);
    return out;
}

static bool is_secret(const uint8_t *byte)
{
#if defined(HQC_CT_VALGRIND)
    uint8_t undefined_bits = 0;
    return VALGRIND_GET_VBITS(byte, &undefined_bits, 1) == 1 && undefined_bits != 0;
#elif defined(HQC_CT_MSAN)
    return __msan_test_shadow(byte, 1) == 0;
#else
    (void)byte;
    return false;
#endif
}

void require_secret(const void *bytes, size_t size, const char *name)
{
    for (size_t i = 0; i < size; i++)
        REQUIRE(is_secret((const uint8_t *)bytes + i), "no checker is following %s", name);
}
