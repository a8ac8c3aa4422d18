#include "ntl.h"

#include <vector>

#include <NTL/GF2XFactoring.h>
#include <NTL/version.h>

struct operands {
    NTL::GF2X a, b;
};

/* GF2E's own operations are the calls below, on a modulus that it keeps in a global. */
struct ntl_field {
    NTL::GF2XModulus modulus;
    std::vector<operands> pairs;
    size_t turn;
    NTL::GF2X result;
};

static const operands &next_pair(ntl_field *field)
{
    const size_t now = field->turn;
    field->turn = now + 1 == field->pairs.size() ? 0 : now + 1;
    return field->pairs[now];
}

static NTL::GF2X from_bytes(const uint8_t *bytes, size_t size)
{
    return NTL::GF2XFromBytes(bytes, static_cast<long>(size));
}

ntl_field *ntl_open(const uint8_t *modulus, size_t size)
{
    return new ntl_field{NTL::GF2XModulus(from_bytes(modulus, size)), {}, 0, {}};
}

void ntl_close(ntl_field *field)
{
    delete field;
}

void ntl_load(ntl_field *field, const uint8_t *a, const uint8_t *b, size_t size)
{
    field->pairs.push_back({from_bytes(a, size), from_bytes(b, size)});
}

void ntl_result(const ntl_field *field, uint8_t *out, size_t size)
{
    NTL::BytesFromGF2X(out, field->result, static_cast<long>(size));
}

void ntl_mul(void *field)
{
    auto *f = static_cast<ntl_field *>(field);
    const operands &pair = next_pair(f);
    NTL::MulMod(f->result, pair.a, pair.b, f->modulus);
}

void ntl_sqr(void *field)
{
    auto *f = static_cast<ntl_field *>(field);
    NTL::SqrMod(f->result, next_pair(f).a, f->modulus);
}

void ntl_inv(void *field)
{
    auto *f = static_cast<ntl_field *>(field);
    NTL::InvMod(f->result, next_pair(f).a, f->modulus.val());
}

unsigned ntl_trace(const ntl_field *field)
{
    return static_cast<unsigned>(NTL::rep(NTL::TraceMod(field->pairs[0].a, field->modulus)));
}

bool ntl_is_irreducible(const uint8_t *polynomial, size_t size)
{
    return NTL::IterIrredTest(from_bytes(polynomial, size)) != 0;
}

const char *ntl_version(void)
{
    return NTL_VERSION;
}

bool ntl_uses_pclmul(void)
{
#ifdef NTL_HAVE_PCLMUL
    return true;
#else
    return false;
#endif
}
