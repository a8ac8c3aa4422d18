#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/err.h>
#include <openssl/objects.h>
#include <openssl/params.h>

#include "base/compiler.h"
#include "errors.h"

typedef struct {
    char key[48];
    const char *value;
} setting;

const char *config_value(const provider_ctx *provider, const char *key)
{
    char *value = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(key, &value, 0), OSSL_PARAM_END};

    return provider->host.get_params(provider->host.handle, params) ? value : NULL;
}

static setting look_up(const provider_ctx *provider, const char *prefix, const char *name)
{
    setting found;

    (void)snprintf(found.key, sizeof found.key, "%s%s", prefix, name);
    found.value = config_value(provider, found.key);
    return found;
}

/* A provider cannot see keys that it does not ask for, so it lists those for tools that can. */
static setting declare(provider_ctx *provider, const char *prefix, const char *name)
{
    const setting found = look_up(provider, prefix, name);
    const size_t used = strlen(provider->config_keys);

    (void)snprintf(provider->config_keys + used, sizeof provider->config_keys - used, "%s%s",
                   used > 0 ? " " : "", found.key);
    return found;
}

static bool refuse(const provider_ctx *provider, const setting *bad, const char *fault,
                   const char *culprit)
{
    return refuse_load(provider, "%s = %.100s: %s%s", bad->key, bad->value, fault, culprit);
}

static bool apply_output_format(provider_ctx *provider)
{
    static const char *const names[] = {
        [FORMAT_SEED_ONLY] = "seed-only",
        [FORMAT_BARE_OCTETS] = "bare-octets",
        [FORMAT_OQS_KEYPAIR] = "oqskeypair",
    };
    const setting format = declare(provider, "", "output_format");

    if (format.value == NULL)
        return true;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(format.value, names[i]) == 0) {
            provider->output_format = (private_format)i;
            return true;
        }
    }
    return refuse(provider, &format, "must be seed-only, bare-octets or oqskeypair", "");
}

/* OpenSSL forgives stray spaces, dots and zeros, but it matches names to the letter. */
static bool apply_oid(provider_ctx *provider, algorithm *alg)
{
    const setting oid = declare(provider, "oid.", alg->name);

    if (oid.value == NULL || strcmp(oid.value, alg->own_oid) == 0)
        return true;
    if (strlen(oid.value) >= sizeof alg->oid)
        return refuse(provider, &oid, "OpenSSL cannot read keys under an OID of over 49 characters",
                      "");

    ERR_set_mark();
    ASN1_OBJECT *object = OBJ_txt2obj(oid.value, 1);
    const bool parsed = object != NULL && OBJ_obj2txt(alg->oid, sizeof alg->oid, object, 1) > 0;
    const int known = OBJ_obj2nid(object);
    ASN1_OBJECT_free(object);
    ERR_pop_to_mark();

    if (!parsed || strcmp(alg->oid, oid.value) != 0)
        return refuse(provider, &oid, "must be an OID in dotted decimal, such as 1.2.3.4", "");
    return known == NID_undef || refuse(provider, &oid, "already the OID of ", OBJ_nid2ln(known));
}

/* Zero unless the whole text is a 16-bit number, in decimal or after 0x. */
static unsigned parse_code_point(const char *text)
{
    const bool hex = strncmp(text, "0x", 2) == 0 || strncmp(text, "0X", 2) == 0;
    const char *digits = hex ? text + 2 : text;

    if (digits[strspn(digits, hex ? "0123456789abcdefABCDEF" : "0123456789")] != '\0')
        return 0;
    const unsigned long value = strtoul(digits, NULL, hex ? 16 : 10);
    return value <= 0xFFFF ? (unsigned)value : 0;
}

/* Who else uses a code point. Other providers may load after us, so they cannot be asked. */
static const char *standard_owner(unsigned code_point)
{
    static const struct {
        unsigned first, last;
        const char *owner;
    } assigned[] = {
        {0x0001, 0x0029, "a standard curve"}, {0x0100, 0x0104, "a standard finite-field group"},
        {0x0200, 0x0202, "ML-KEM"},           {0x11EB, 0x11EE, "a hybrid of ML-KEM"},
        {0xFF01, 0xFF02, "explicit curves"},
    };

    for (size_t i = 0; i < COUNT_OF(assigned); i++)
        if (code_point >= assigned[i].first && code_point <= assigned[i].last)
            return assigned[i].owner;
    if ((code_point & 0x0F0F) == 0x0A0A && code_point >> 8 == (code_point & 0xFF))
        return "GREASE";
    return NULL;
}

static bool apply_code_point(provider_ctx *provider, algorithm *alg)
{
    const setting point = declare(provider, "codepoint.", alg->group);

    if (point.value == NULL)
        return true;
    alg->code_point = parse_code_point(point.value);
    if (alg->code_point == 0)
        return refuse(provider, &point, "must be a number from 0x0001 to 0xFFFF", "");

    const char *owner = standard_owner(alg->code_point);
    return owner == NULL || refuse(provider, &point, "already the code point of ", owner);
}

/* Runs once all keys are applied, so that two groups may swap their code points. */
static bool check_distinct(const provider_ctx *provider, const algorithm *alg)
{
    const setting oid = look_up(provider, "oid.", alg->name);
    const setting point = look_up(provider, "codepoint.", alg->group);

    for (size_t i = 0; i < ALGORITHM_COUNT; i++) {
        const algorithm *other = &provider->algorithms[i];

        if (other != alg && oid.value != NULL && algorithm_reads_oid(other, alg->oid))
            return refuse(provider, &oid, "already the OID of ", other->name);
        if (other != alg && point.value != NULL && other->code_point == alg->code_point)
            return refuse(provider, &point, "already the code point of ", other->group);
    }
    return true;
}

bool config_apply(provider_ctx *provider)
{
    bool ok = apply_output_format(provider);

    for (size_t i = 0; ok && i < HQC_PARAMETER_SETS; i++)
        ok = apply_oid(provider, &provider->algorithms[i]);
    for (size_t i = 0; ok && i < ALGORITHM_COUNT; i++)
        ok = apply_code_point(provider, &provider->algorithms[i]);
    for (size_t i = 0; ok && i < ALGORITHM_COUNT; i++)
        ok = check_distinct(provider, &provider->algorithms[i]);
    return ok;
}
