#include "ntl_polys.h"

#include <cstdlib>

#include <NTL/GF2EXFactoring.h>
#include <NTL/GF2XFactoring.h>
#include <NTL/version.h>

template <typename polynomial> struct operation {
    polynomial a, b;
    NTL::Vec<NTL::Pair<polynomial, long>> results;
};

struct ntl_polys {
    const gf2n_field *field;
    NTL::GF2EContext modulus;
    operation<NTL::GF2X> binary;
    operation<NTL::GF2EX> extension;
};

static bool is_binary(const ntl_polys *polys)
{
    return gf2n_degree(polys->field) == 1;
}

static NTL::GF2X from_element(const gf2n_field *field, const uint64_t *element)
{
    uint8_t bytes[GF2N_MAX_BYTES];
    if (!gf2n_to_bytes(field, bytes, gf2n_bytes(field), element, GF2N_LITTLE_ENDIAN, nullptr))
        NTL::LogicError("an element does not fit its bytes");
    return NTL::GF2XFromBytes(bytes, static_cast<long>(gf2n_bytes(field)));
}

/* x^n is the modulus's tail. */
static NTL::GF2X modulus_of(const gf2n_field *field)
{
    const size_t n = gf2n_degree(field);
    const uint8_t exponent[] = {static_cast<uint8_t>(n >> 8), static_cast<uint8_t>(n)};
    uint64_t tail[GF2N_MAX_WORDS] = {2};
    gf2n_pow(field, tail, tail, exponent, sizeof exponent);
    NTL::GF2X modulus = from_element(field, tail);
    NTL::SetCoeff(modulus, static_cast<long>(n));
    return modulus;
}

static void load(const ntl_polys *polys, NTL::GF2X &binary, NTL::GF2EX &extension,
                 const gf2n_poly *a)
{
    uint64_t element[GF2N_MAX_WORDS];
    for (size_t i = a->length; i-- > 0;) {
        gf2n_array_get(polys->field, element, a->coefficients, i);
        if (is_binary(polys))
            NTL::SetCoeff(binary, static_cast<long>(i), static_cast<long>(element[0]));
        else
            NTL::SetCoeff(extension, static_cast<long>(i),
                          NTL::to_GF2E(from_element(polys->field, element)));
    }
}

ntl_polys *ntl_polys_open(const gf2n_field *field, const gf2n_poly *a, const gf2n_poly *b)
{
    auto *polys = new ntl_polys{field, {}, {}, {}};
    if (!is_binary(polys))
        polys->modulus = NTL::GF2EContext(modulus_of(field));
    polys->modulus.restore();
    load(polys, polys->binary.a, polys->extension.a, a);
    load(polys, polys->binary.b, polys->extension.b, b);
    return polys;
}

void ntl_polys_close(ntl_polys *polys)
{
    delete polys;
}

/* NTL keeps the field in a global, so each operation first puts its own there. */
template <typename action> static void run(void *state, action act)
{
    auto *polys = static_cast<ntl_polys *>(state);
    polys->modulus.restore();
    if (is_binary(polys))
        act(polys->binary);
    else
        act(polys->extension);
}

template <typename polynomial> static polynomial &only_result(operation<polynomial> &on)
{
    on.results.SetLength(1);
    on.results[0].b = 1;
    return on.results[0].a;
}

void ntl_polys_mul(void *polys)
{
    run(polys, [](auto &on) { NTL::mul(only_result(on), on.a, on.b); });
}

void ntl_polys_remainder(void *polys)
{
    run(polys, [](auto &on) { NTL::rem(only_result(on), on.a, on.b); });
}

void ntl_polys_gcd(void *polys)
{
    run(polys, [](auto &on) { NTL::GCD(only_result(on), on.a, on.b); });
}

void ntl_polys_factor(void *polys)
{
    run(polys, [](auto &on) { NTL::CanZass(on.results, on.a); });
}

size_t ntl_polys_result_count(const ntl_polys *polys)
{
    return static_cast<size_t>(is_binary(polys) ? polys->binary.results.length()
                                                : polys->extension.results.length());
}

static NTL::GF2X coefficient_of(const NTL::GF2X &a, size_t index)
{
    return NTL::to_GF2X(NTL::coeff(a, static_cast<long>(index)));
}

static NTL::GF2X coefficient_of(const NTL::GF2EX &a, size_t index)
{
    return NTL::rep(NTL::coeff(a, static_cast<long>(index)));
}

template <typename polynomial>
static size_t store(const gf2n_field *field, gf2n_poly *out, const NTL::Pair<polynomial, long> &in)
{
    uint8_t bytes[GF2N_MAX_BYTES];
    uint64_t element[GF2N_MAX_WORDS];

    if (!gf2n_poly_from_array(field, out, nullptr, static_cast<size_t>(NTL::deg(in.a) + 1),
                              nullptr))
        std::abort();
    for (size_t i = 0; i < out->length; i++) {
        NTL::BytesFromGF2X(bytes, coefficient_of(in.a, i), static_cast<long>(gf2n_bytes(field)));
        if (!gf2n_from_bytes(field, element, bytes, gf2n_bytes(field), GF2N_LITTLE_ENDIAN, nullptr))
            NTL::LogicError("an element does not fit its bytes");
        gf2n_array_set(field, out->coefficients, i, element);
    }
    return static_cast<size_t>(in.b);
}

size_t ntl_polys_result(const ntl_polys *polys, gf2n_poly *out, size_t index)
{
    const auto at = static_cast<long>(index);
    polys->modulus.restore();
    return is_binary(polys) ? store(polys->field, out, polys->binary.results[at])
                            : store(polys->field, out, polys->extension.results[at]);
}

const char *ntl_polys_build(void)
{
#ifdef NTL_HAVE_PCLMUL
    return NTL_VERSION " with PCLMULQDQ";
#else
    return NTL_VERSION " without PCLMULQDQ";
#endif
}
